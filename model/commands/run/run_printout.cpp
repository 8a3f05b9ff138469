#include "commands/run/run_printout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>

#include "commands/run/columns.h"
#include "experiment/metric_names.h"
#include "output/figures.h"
#include "output/note_tally.h"
#include "output/page/page.h"
#include "output/point_json.h"
#include "settings/units.h"

namespace spinlab {
namespace {

std::string note_on(const Summary& point) {
  if (point.status != RunStatus::ok) return name_of(point.status);
  std::vector<std::string> notes;
  if (point.regime == Regime::bistable) {
    notes.push_back(point.slower_start() == Start::stampede
                        ? "bistable: calm " + short_number(point.metrics.ops_per_s_calm)
                        : "bistable: stampede " + short_number(point.metrics.ops_per_s_stampede));
  }
  if (point.is_drifting()) notes.emplace_back("unsettled");
  for (const PointNote& note : point.notes) {
    // The ">" before the figure marks that one.
    if (note.kind != cut_off_note) notes.push_back(note.kind);
  }
  return fmt::format("{}", fmt::join(notes, ", "));
}

std::string footnote_on(const Summary& point) {
  if (point.status != RunStatus::ok) return fmt::format("{}: {}", name_of(point.status), point.reason);
  if (point.regime == Regime::bistable)
    return "bistable: the starts disagree. The row is the slower start's, and the note has the other's "
           "ops/s.";
  return point.is_drifting() ? "unsettled: throughput was still drifting. Lengthen `warmup` or `duration`."
                             : "";
}

// What the printers need to know of all the points before they print the first.
struct Contents {
  explicit Contents(const Results& results) : is_time(results.experiment.columns().size()) {
    for (const MetricInfo& metric : point_metrics(results.experiment)) metrics.emplace_back(metric.name);
    results.for_each([this](const Summary& point) { add(point); });
  }

  void add(const Summary& point) {
    constexpr std::size_t most_footnotes = 20;
    if (footnotes.size() < most_footnotes) footnotes.insert(footnote_on(point));
    notes.add(point);
    if (point.metrics.ops_per_s > 0 && !point.has_short_window()) {
      has_bands |= point.metrics.ops_per_s_low > 0;
      if (!first_without_band && !(point.metrics.ops_per_s_low > 0)) first_without_band = point.index;
    }
    for (std::size_t i = 0; i < std::min(point.params.size(), is_time.size()); ++i) {
      const PointParam& param = point.params[i];
      if (as_real(param.literal) && !as_real(param.text) && !as_integer(param.text)) is_time[i] = true;
    }
    for (const LockSummary& lock : point.locks) {
      for (const MetricInfo& metric : metric_table()) {
        // A lone lock's metrics are already the point's own.
        if (metric.of_lock && point.locks.size() > 1) add_metric(name_of_lock_metric(lock.name, metric.name));
      }
    }
    for (const OwnMetric& metric : point.own_metrics) add_metric(metric.full_name());
  }

  void add_metric(const std::string& name) {
    if (std::ranges::count(metrics, name) == 0) metrics.push_back(name);
  }

  std::set<std::string> footnotes;
  NoteTally notes;
  bool has_bands = false;
  std::optional<std::size_t> first_without_band;
  std::vector<bool> is_time;  // for each param
  std::vector<std::string> metrics;
};

// Empty if every measured rate has its band.
std::string note_on_bands(const Experiment& experiment, const Contents& contents) {
  if (!contents.first_without_band) return "";
  const Point point = experiment.point(*contents.first_without_band);
  const std::string why = why_no_band(point);
  if (why.empty()) return "";  // an earlier model saved it
  return fmt::format("no band for the real machine{}: {}.",
                     contents.has_bands ? " at " + label_of(point.params) : "", why);
}

Table table_for_people(const Results& results, const std::vector<MetricColumn>& columns) {
  Table table = Table().add(results.experiment.columns());
  for (const MetricColumn& metric : columns) table.columns.push_back(metric.column);
  table.add({"note"}).stream = [results, columns](const Table::Visit& visit) {
    results.for_each([&](const Summary& point) {
      Table::Row row = param_cells(point.params);
      for (const MetricColumn& column : columns) row.push_back(column.cell(point));
      row.emplace_back(note_on(point));
      visit(row);
    });
  };
  return table;
}

Table table_for_programs(const Results& results, const std::vector<std::string>& metrics,
                         const std::vector<bool>& is_time) {
  const std::vector<std::string>& keys = results.experiment.columns();
  Table table = Table().add(keys).add({"status", "reason", "regime"}).add(metrics).add({"notes", "model"});
  Table::Row constants{results.saved.heading().model};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!is_time[i]) continue;
    table.add({keys[i] + "_unit"});
    constants.emplace_back("ns");
  }
  table.stream = [results, metrics, constants](const Table::Visit& visit) {
    results.for_each([&](const Summary& point) {
      Table::Row row = param_cells(point.params);
      row.insert(row.end(), {name_of(point.status), point.reason,
                             point.status == RunStatus::ok ? name_of(point.regime) : ""});
      for (const std::string& metric : metrics) row.push_back(figure_cell(metric_named(point, metric)));
      std::string& kinds = row.emplace_back().text;
      for (const PointNote& note : point.notes) kinds += (kinds.empty() ? "" : " ") + note.kind;
      row.insert(row.end(), constants.begin(), constants.end());
      visit(row);
    });
  };
  return table;
}

// One point on each line.
void write_points(const Experiment& experiment, std::string_view model, const Shard& shard, const Sink& out,
                  const std::function<Json(std::size_t)>& point_at) {
  const auto dump = [](const Json& json) { return escape_json(json_text(json)); };
  std::string heading = dump(json_heading(experiment, model));
  heading.pop_back();  // its closing brace
  out(heading + ",\n\"experiment\":" + dump(json_of_experiment(experiment)) + ",\n");
  if (shard.count > 1) out(R"("shard":")" + shard.name() + "\",\n");
  out("\"points\":[");
  for (const std::size_t index : points_of(shard, experiment.size()))
    out((index == shard.index ? "\n" : ",\n") + dump(point_at(index)));
  out("\n]}\n");
}

Printout introduction(const Experiment& experiment, const Shard& shard) {
  std::vector<PointParam> more;
  if (shard.count > 1) more.push_back({"shard", shard.name()});
  return Printout().introduce(experiment, more);
}

}  // namespace

Printout run_printout(const Results& results, const std::vector<std::string>& metrics) {
  const Contents contents(results);
  std::vector<std::string> notes = contents.notes.sentences();
  notes.insert(notes.begin(), contents.footnotes.begin(), contents.footnotes.end());
  notes.push_back(note_on_bands(results.experiment, contents));
  Printout printout = introduction(results.experiment, results.shard);
  printout
      .table(table_for_people(results, metrics.empty() ? usual_columns(results) : chosen_columns(metrics)))
      .notes(notes)
      .paragraph(results.experiment.description());
  if (std::optional<Printout> advice = metrics.empty() ? advice_printout(results) : std::nullopt)
    printout = std::move(*advice);
  printout.data = table_for_programs(results, metrics.empty() ? contents.metrics : metrics, contents.is_time);
  printout.json = [results](const Sink& out) {
    const std::vector<MetricInfo> all = point_metrics(results.experiment);
    write_points(results.experiment, results.saved.heading().model, results.shard, out,
                 [&](std::size_t index) { return json_of_point(results.at(index), all); });
  };
  return printout;
}

Printout plan_printout(const Experiment& experiment, const Shard& shard) {
  Printout printout = introduction(experiment, shard);
  printout.data.add(experiment.columns()).stream = [experiment, shard](const Table::Visit& visit) {
    for (const std::size_t index : points_of(shard, experiment.size()))
      visit(param_cells(experiment.point(index).params));
  };
  printout.json = [experiment, shard](const Sink& out) {
    write_points(experiment, model_version(), shard, out, [&](std::size_t index) {
      return Json{{"params", json_of_params(experiment.point(index).params)}};
    });
  };
  return printout.table(printout.data);
}

void save_results(ResultFolder& folder, const Printout& printout, const ResultFolder::Writer& page) {
  const FolderLayout& layout = folder.layout();
  folder.write(layout.json, [&](const Sink& out) { write_printout(printout, "json", out); });
  folder.write(layout.csv, [&](const Sink& out) { write_printout(printout, "csv", out); });
  if (page) folder.write(layout.extra, page);
}

}  // namespace spinlab
