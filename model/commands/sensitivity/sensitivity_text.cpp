#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "commands/sensitivity/sensitivity_formats.h"
#include "commands/validate/accuracy.h"
#include "experiment/metric_test.h"
#include "output/figures.h"
#include "output/note_tally.h"

namespace spinlab {
namespace {

// The values by which one point differs from another: "ttas", or where that would say little, "threads=8".
std::string name_against(const Summary& point, const Summary& other, std::size_t axes) {
  std::vector<std::string> names;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const PointParam& param = point.params[axis];
    if (param != other.params[axis]) names.push_back(param.literal.empty() ? param.text : label_of({param}));
  }
  return fmt::format("{}", fmt::join(names, " "));
}

// A key's line is worth printing if it reverses the answer, or is among the first few and moves it visibly.
std::vector<Table::Row> key_rows(const PointSensitivity& point) {
  constexpr std::size_t most_keys = 3;
  const char* unit = point.answer_is_speedup ? "x" : "";
  const auto where = [](const std::string& value) { return value.empty() ? "as it is" : "at " + value; };
  std::vector<Table::Row> rows;
  for (const KeyEffect& key : point.keys) {
    if (!key.reverses && (rows.size() >= most_keys || key.answer.high < key.answer.low * (1 + tie_margin)))
      continue;
    rows.push_back({"  " + key.key, short_figure(key.answer.low, unit), where(key.low_at),
                    short_figure(key.answer.high, unit), where(key.high_at),
                    key.reverses ? "reverses it" : ""});
  }
  return rows;
}

void add_keys(const SensitivityReport& report, Printout& printout) {
  constexpr std::size_t most_points_shown = 20;
  std::vector<const PointSensitivity*> shown;
  for (const PointSensitivity& point : report.points) {
    if ((point.answer_is_speedup || !point.speedup) && !key_rows(point).empty()) shown.push_back(&point);
  }
  if (shown.empty()) return;
  std::ranges::stable_sort(shown, {},
                           [](const PointSensitivity* point) { return !point->winners.is_fragile(); });
  const std::size_t hidden = shown.size() - std::min(shown.size(), most_points_shown);
  shown.resize(shown.size() - hidden);

  Table table =
      Table().add({"key"}).add({"least"}, Table::right).add({""}).add({"most"}, Table::right).add({"", ""});
  for (const PointSensitivity* point : shown) {
    const std::string label = label_of(point->nominal.params);
    table.rows.push_back(
        {(point->answer_is_speedup ? " speedup" : " ops/s") + (label.empty() ? "" : " at " + label)});
    for (Table::Row& row : key_rows(*point)) table.rows.push_back(std::move(row));
  }
  printout.heading("The keys that move each answer most, when moved alone:").table(table);
  if (hidden > 0) printout.paragraph(fmt::format("The JSON has {} more points.", hidden));
}

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t most_named = 4;
  if (names.size() > most_named + 1) {
    names[most_named] = fmt::format("and {} more", names.size() - most_named);
    names.resize(most_named + 1);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

std::string SensitivityReport::verdict_on(std::size_t point) const {
  const PointSensitivity& own = points[point];
  if (!own.answer_is_speedup) return "";
  if (own.verdict() != "holds") return own.verdict().empty() ? "no verdict" : own.verdict();
  if (!own.winners.point && !own.winners.baseline) return "holds: a tie";
  const Summary& baseline = points[*plan.experiment().baseline_of(point)].nominal;
  const std::size_t axes = plan.experiment().axis_sizes().size();
  return fmt::format("holds: {} {}",
                     own.winners.point ? name_against(own.nominal, baseline, axes)
                                       : name_against(baseline, own.nominal, axes),
                     own.winners.tie ? "is slightly ahead" : "wins");
}

std::vector<std::string> SensitivityReport::notes() const {
  const std::vector<UncertainKey>& keys = plan.all_keys();
  std::vector<std::string> notes{
      fmt::format("Each range covers {}, moved alone and in {} joint draws. Rates within {:.0f}% are a tie.",
                  counted(keys.size(), "estimated or fitted key"), plan.request().draws, 100 * tie_margin)};
  if (keys.empty()) {
    notes[0] =
        "No key has a range to move in, so these figures are those of `run`. Mark a part's estimates in its "
        "`sources`.";
  }
  std::vector<std::string> defaulted;
  for (const UncertainKey& key : keys) {
    if (key.has_default_range) defaulted.push_back(key.name);
  }
  if (!defaulted.empty()) {
    notes.push_back(
        fmt::format("With no entry in `ranges`, these took the default, which is {} or every word for an "
                    "estimate, and {} for a fit: {}.",
                    range_of_an_estimate, range_of_a_fit, some_of(defaulted)));
  }
  if (!plan.unmoved().empty())
    notes.push_back("These are in doubt, but need an entry in `ranges` to move: " + some_of(plan.unmoved()) +
                    ".");

  int failed = 0;
  int left_out = 0;
  bool is_noisy = false;
  std::vector<std::string> doubts;
  NoteTally of_run;
  for (const PointSensitivity& point : points) {
    if (!point.doubt.empty()) doubts.push_back(at_point(point.nominal) + point.doubt);
    of_run.add(point.nominal);
    failed += point.failed;
    left_out += point.left_out;
    const Metrics& own = point.nominal.metrics;
    if (point.winners.is_fragile() && point.speedup->high - point.speedup->low < 4 * own.speedup_ci95)
      is_noisy = true;
  }
  if (!doubts.empty())
    notes.push_back("The figures of " + counted(doubts.size(), "point") + " settle nothing: " + doubts[0]);
  std::ranges::move(of_run.sentences(), std::back_inserter(notes));
  if (failed > 0)
    notes.push_back(
        fmt::format("The lock broke or panicked in {} of the runs, which count as 0 ops/s.", failed));
  if (left_out > 0)
    notes.push_back(fmt::format("{} of the variations could not run, and are left out.", left_out));
  if (is_noisy)
    notes.emplace_back("Noise alone could explain a `fragile` here. Raise `replicas` or `duration`.");
  notes.push_back("The model's own error comes on top of that. " + accuracy_sentence());
  return notes;
}

Table sensitivity_table(const SensitivityReport& report) {
  Table table = Table()
                    .add(report.plan.experiment().columns())
                    .add({"ops/s", "range", "speedup", "range"}, Table::right)
                    .add({"verdict"});
  for (const PointSensitivity& point : report.points) {
    const Summary& nominal = point.nominal;
    const FigureSpread speedup = point.answer_is_speedup ? *point.speedup : FigureSpread();
    Table::Row& row = table.rows.emplace_back(param_cells(nominal.params));
    row.insert(row.end(), {short_number(point.ops_per_s.nominal), range_text(point.ops_per_s, ""),
                           short_figure(speedup.nominal, "x"), range_text(speedup, "x"),
                           nominal.status == RunStatus::ok ? report.verdict_on(nominal.index)
                                                           : name_of(nominal.status)});
  }
  return table;
}

Printout sensitivity_printout(const SensitivityReport& report) {
  Printout printout{.data = sensitivity_data(report),
                    .json = [&report](const Sink& out) { out(json_in_lines(sensitivity_json(report))); }};
  add_keys(report, printout.introduce(report.plan.experiment()).table(sensitivity_table(report)));
  return printout.notes(report.notes());
}

}  // namespace spinlab
