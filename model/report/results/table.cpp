#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "report/results/formats.h"
#include "report/results/text_table.h"

namespace spinlab {
namespace {

using Align = TextTable::Align;

std::string unless_zero(double value) {
  return value > 0 ? short_number(value) : "";
}

struct MetricColumn {
  const char* heading;
  std::string (*cell)(const Metrics&);
  int dropped_at;  // when the table is too wide, 1 goes first; 0 always stays
};

constexpr int last_drop = 6;
constexpr std::array<MetricColumn, 9> metric_columns{{
    {"ops/s", [](const Metrics& m) { return short_number(m.ops_per_s); }, 0},
    {"+-95%", [](const Metrics& m) { return percentage(m.ops_per_s_ci95 / m.ops_per_s); }, 0},
    {"speedup", [](const Metrics& m) { return std::isnan(m.speedup) ? "" : short_number(m.speedup) + "x"; },
     0},
    {"requests/op", [](const Metrics& m) { return short_number(m.requests_per_op); }, 5},
    {"hold", [](const Metrics& m) { return short_time(m.hold_mean_ns); }, 4},
    {"wait p99", [](const Metrics& m) { return short_time(m.wait_p99_ns); }, 3},
    {"spinning", [](const Metrics& m) { return std::isnan(m.wait_max_ns) ? "" : percentage(m.spin_share); },
     2},
    {"fairness",
     [](const Metrics& m) { return std::isnan(m.fairness) ? "" : fmt::format("{:.2f}", m.fairness); }, 1},
    {"preempted/op", [](const Metrics& m) { return unless_zero(m.holder_preemptions_per_op); }, last_drop},
}};

std::string note_on(const Summary& point) {
  if (point.status != RunStatus::ok) return name_of(point.status);
  if (point.regime == Regime::bistable) return "bistable: calm " + short_number(point.metrics.ops_per_s_calm);
  return point.regime == Regime::unsettled ? "unsettled" : "";
}

std::string footnote_on(const Summary& point) {
  if (point.status != RunStatus::ok) return fmt::format("{}: {}", name_of(point.status), point.reason);
  if (point.regime == Regime::bistable)
    return "bistable: the starts disagree. The row is the stampede's, and the note has the calm ops/s.";
  return point.regime == Regime::unsettled
             ? "unsettled: throughput was still drifting. Lengthen `warmup` or `duration`."
             : "";
}

TextTable::Row param_cells(const std::vector<PointParam>& params) {
  TextTable::Row row;
  for (const PointParam& param : params) row.push_back(param.text.empty() ? "-" : param.text);
  return row;
}

TextTable::Row row_of(const Summary& point) {
  TextTable::Row row = param_cells(point.params);
  for (const MetricColumn& column : metric_columns) row.push_back(column.cell(point.metrics));
  row.push_back(note_on(point));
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

void fit_to_page(TextTable& table, std::size_t first_metric) {
  for (std::size_t column = first_metric + 1; column <= first_metric + metric_columns.size(); ++column) {
    if (table.is_empty(column)) table.hide(column);
  }
  for (int drop = 1; drop <= last_drop && table.width() > page_width; ++drop) {
    for (std::size_t i = 0; i < metric_columns.size(); ++i) {
      if (metric_columns[i].dropped_at == drop) table.hide(first_metric + i);
    }
  }
}

}  // namespace

void write_table(const Results& results, const Sink& out) {
  constexpr std::size_t most_footnotes = 20;
  const Experiment& experiment = results.experiment;
  TextTable table = table_of_params(experiment);
  for (const MetricColumn& column : metric_columns) table.add_column(column.heading, Align::right);
  table.add_column("note", Align::left);
  std::set<std::string> footnotes;
  results.for_each([&](const Summary& point) {
    table.measure(row_of(point));
    const std::string footnote = footnote_on(point);
    if (!footnote.empty() && footnotes.size() < most_footnotes) footnotes.insert(footnote);
  });
  fit_to_page(table, experiment.columns().size());

  write_heading(experiment, results.shard, out);
  out(table.heading());
  results.for_each([&](const Summary& point) { out(table.format(row_of(point))); });
  if (!footnotes.empty()) out("\n");
  for (const std::string& footnote : footnotes) out(wrapped(footnote));
  if (!experiment.description().empty()) out("\n" + wrapped(experiment.description()));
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
