#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "output/columns.h"
#include "output/formats.h"
#include "output/note_tally.h"
#include "output/text_table.h"

namespace spinlab {
namespace {

using Align = TextTable::Align;

using Columns = std::vector<MetricColumn>;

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

TextTable::Row row_of(const Summary& point, const Columns& columns) {
  TextTable::Row row = param_cells(point.params);
  for (const MetricColumn& column : columns) row.push_back(column.cell(point));
  row.push_back(note_on(point));
  return row;
}

// Returns the names of the metrics that had figures and did not fit.
std::vector<std::string> fit_to_page(TextTable& table, const Columns& columns, std::size_t first_metric) {
  std::vector<std::size_t> droppable;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i > 0 && !columns[i].is_chosen && table.is_empty(first_metric + i)) {
      table.hide(first_metric + i);
    } else if (columns[i].dropped_at > 0) {
      droppable.push_back(i);
    }
  }
  if (table.is_empty(first_metric + columns.size())) table.hide(first_metric + columns.size());
  std::ranges::stable_sort(droppable, {}, [&](std::size_t i) { return columns[i].dropped_at; });
  std::vector<std::string> dropped;
  for (const std::size_t i : droppable) {
    if (table.width() <= page_width) break;
    table.hide(first_metric + i);
    dropped.push_back(columns[i].name);
  }
  return dropped;
}

void write_columns(const Results& results, const Columns& columns, const Sink& out) {
  constexpr std::size_t most_footnotes = 20;
  const Experiment& experiment = results.experiment;
  TextTable table = table_of_params(experiment);
  for (const MetricColumn& column : columns) table.add_column(column.heading, Align::right);
  table.add_column("note", Align::left);
  std::set<std::string> remarks;
  NoteTally notes;
  results.for_each([&](const Summary& point) {
    table.measure(row_of(point, columns));
    notes.add(point);
    const std::string footnote = footnote_on(point);
    if (!footnote.empty() && remarks.size() < most_footnotes) remarks.insert(footnote);
  });
  std::vector<std::string> footnotes = notes.sentences();
  footnotes.insert(footnotes.begin(), remarks.begin(), remarks.end());
  if (const auto dropped = fit_to_page(table, columns, experiment.columns().size()); !dropped.empty())
    footnotes.push_back(
        fmt::format("Left out to fit the page: {}. Choose with --columns.", fmt::join(dropped, ", ")));

  write_heading(experiment, results.shard, out);
  out(table.heading());
  results.for_each([&](const Summary& point) { out(table.format(row_of(point, columns))); });
  if (!footnotes.empty()) out("\n");
  for (const std::string& footnote : footnotes) out(wrapped(footnote));
  if (!experiment.description().empty()) out("\n" + wrapped(experiment.description()));
}

}  // namespace

TextTable::Row param_cells(const std::vector<PointParam>& params) {
  TextTable::Row row;
  for (const PointParam& param : params) row.push_back(param.text.empty() ? "-" : param.text);
  return row;
}

TextTable table_of_params(const Experiment& experiment) {
  TextTable table;
  for (const std::string& key : experiment.columns()) table.add_column(key, Align::left);
  return table;
}

void write_heading(const Experiment& experiment, const Shard& shard, const Sink& out) {
  std::vector<PointParam> shown = experiment.constants();
  std::erase_if(shown, [](const PointParam& param) {
    return param.text == "all" || param.text == "both" || (param.key == "seed" && param.text == "1");
  });
  if (shard.count > 1) shown.push_back({"shard", shard.name()});
  out(wrapped(experiment.title()) + wrapped(label_of(shown)) + "\n");
}

void write_table(const Results& results, const Sink& out) {
  write_columns(results, usual_columns(results), out);
}

void write_chosen_table(const Results& results, const std::vector<std::string>& metrics, const Sink& out) {
  Columns columns;
  for (const std::string& name : metrics)
    columns.push_back({.name = name, .heading = name, .is_chosen = true});
  write_columns(results, columns, out);
}

void write_plan_table(const Experiment& experiment, const Shard& shard, const Sink& out) {
  const std::vector<std::size_t> indices = points_of(shard, experiment.size());
  TextTable table = table_of_params(experiment);
  for (const std::size_t index : indices) table.measure(param_cells(experiment.point(index).params));
  write_heading(experiment, shard, out);
  if (experiment.columns().empty()) return;
  out(table.heading());
  for (const std::size_t index : indices) out(table.format(param_cells(experiment.point(index).params)));
}

}  // namespace spinlab
