#include "commands/teach/curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/teach/curve_range.h"
#include "commands/teach/wording.h"
#include "experiment/metric_names.h"
#include "experiment/runner.h"
#include "output/figures.h"
#include "settings/units.h"

namespace spinlab::teach {
namespace {

constexpr std::size_t most_curve_points = 200;
constexpr const char* unknown = "n/a";

std::string spell_ratio(double above, double below) {
  return std::isfinite(above / below) ? in_digits(above / below) + "×" : unknown;
}

std::string spell_published(const Curve& curve, double value) {
  const bool is_whole = value == std::floor(value) && *curve.metric.unit == '\0';
  return is_whole ? spell_whole(static_cast<std::int64_t>(value)) : curve.spell(value);
}

// The last swept value up to which the outer two series stay within a tenth of each other, or else the first.
const PointParam& last_level(const Curve& curve) {
  const auto is_level = [&](std::size_t x) {
    return are_level(curve.series.front().points[x].value, curve.series.back().points[x].value);
  };
  std::size_t x = 0;
  while (x + 1 < curve.xs.size() && is_level(x) && is_level(x + 1)) ++x;
  return curve.xs[x];
}

Facts facts_of(const Curve& curve) {
  Facts facts{{"at", curve.xs[curve.at].text}, {"level", last_level(curve).text}};
  for (const CurveSeries& one : curve.series) {
    facts[one.name] = curve.spell(one.points[curve.at].value);
    facts[one.name + ".first"] = curve.spell(one.points.front().value);
    if (!std::isnan(one.published)) facts["published." + one.name] = spell_published(curve, one.published);
    for (const CurveSeries& other : curve.series) {
      if (&one == &other) continue;
      const std::string ratio = one.name + "/" + other.name;
      facts[ratio] = spell_ratio(one.points[curve.at].value, other.points[curve.at].value);
      if (!std::isnan(one.published + other.published))
        facts["published." + ratio] = spell_ratio(one.published, other.published);
    }
  }
  return facts;
}

template <class Item>
std::size_t index_in(std::vector<Item>& items, const Item& item) {
  const auto found = std::find(items.begin(), items.end(), item);
  if (found != items.end()) return found - items.begin();
  items.push_back(item);
  return items.size() - 1;
}

CurvePoint point_of(const Summary& summary, const CurveMetric& metric) {
  if (summary.status != RunStatus::ok) return {.note = summary.reason};
  CurvePoint point{summary.metrics.*metric.value,
                   metric.interval != nullptr ? summary.metrics.*metric.interval : no_value};
  const std::string name = metric_info(metric.value).name;
  point.low = metric_named(summary, name + "_low");
  point.high = metric_named(summary, name + "_high");
  if (summary.regime == Regime::bistable) point.note = "bistable: the other start is faster";
  if (summary.is_drifting()) point.note = "still drifting";
  if (!summary.notes.empty()) point.note = summary.notes.front().text;
  return point;
}

}  // namespace

bool are_level(double a, double b) {
  return std::max(a, b) <= 1.1 * std::min(a, b);
}

std::string Curve::spell(double value) const {
  if (!std::isfinite(value)) return unknown;
  return *metric.unit == '\0' ? in_digits(value)
                              : spell_duration(static_cast<Picoseconds>(value * nanosecond));
}

std::vector<std::vector<std::string>> Curve::comparison() const {
  std::vector<std::vector<std::string>> rows{
      {fmt::format("At {} {}", xs[at].text, x_label)}, {"Simulated"}, {"Published"}};
  for (const CurveSeries& one : series) {
    rows[0].push_back(one.name);
    rows[1].push_back(spell(one.points[at].value));
    rows[2].push_back(spell_published(*this, one.published));
  }
  if (series.size() > 1) {
    const bool rises = series.back().points[at].value >= series.front().points[at].value;
    const CurveSeries& above = rises ? series.back() : series.front();
    const CurveSeries& below = rises ? series.front() : series.back();
    rows[0].push_back(above.name + " ÷ " + below.name);
    rows[1].push_back(spell_ratio(above.points[at].value, below.points[at].value));
    rows[2].push_back(spell_ratio(above.published, below.published));
  }
  if (source.empty()) rows.pop_back();
  return rows;
}

CurveStudy::CurveStudy(const CurvePlan& plan)
    : plan_(plan),
      experiment_(Experiment::from_node(plan.experiment)),
      blank_{.title = plan.title, .metric = plan.metric} {
  lay_out();
  blank_.at = blank_.xs.size() - 1;
  if (plan.at) {
    std::vector<std::string> swept;
    swept.reserve(blank_.xs.size());
    for (const PointParam& x : blank_.xs) swept.push_back(x.text);
    blank_.at = read_choice({tidy(plan.at->text()), plan.at->place()}, swept);
  }
  if (plan.published) place_published();
  blank_.method = experiment_.title();
  fill(plan.text, facts_of(blank_));
}

void CurveStudy::lay_out() {
  const Node* sweep = plan_.experiment.find("sweep");
  const auto refuse = [&] {
    throw InputError(
        plan_.experiment.place_of("sweep"),
        fmt::format("a curve's experiment must sweep one key over numbers or times, in at most {} points",
                    most_curve_points));
  };
  if (sweep == nullptr || sweep->entries().size() != 1 || experiment_.size() > most_curve_points) refuse();
  blank_.x_label = sweep->entries().front().key;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < experiment_.size(); ++index) {
    std::string name = "simulated";
    PointParam x;
    for (const PointParam& param : experiment_.point(index).params) {
      if (param.key == case_key) name = param.text;
      if (param.key == blank_.x_label) x = param;
    }
    if (!as_real(x.literal)) refuse();
    slots_.push_back({index_in(names, name), index_in(blank_.xs, x)});
  }
  for (const std::string& name : names)
    blank_.series.push_back({name, std::vector<CurvePoint>(blank_.xs.size())});
}

void CurveStudy::place_published() {
  std::vector<std::string> names;
  names.reserve(blank_.series.size());
  for (const CurveSeries& series : blank_.series) names.push_back(series.name);
  for (const auto& [name, value] : plan_.published->values) {
    blank_.series[read_choice({name, plan_.published->place}, names)].published = value;
  }
  blank_.source = plan_.published->source;
}

Curve CurveStudy::run(const Progress& on_progress) const {
  RunOptions options;
  const std::size_t runs = slots_.size() + plan_.draws * blank_.series.size();
  double earlier = 0;
  if (on_progress) options.on_progress = [&](double done) { on_progress(earlier + done, runs); };
  Curve curve = blank_;
  std::string first_failure;
  for (const Summary& summary : run_all(experiment_, options)) {
    if (summary.status == RunStatus::program_error) throw InputError({}, summary.reason);
    if (summary.status == RunStatus::broken) curve.breaks_a_lock = true;
    if (summary.status != RunStatus::ok && first_failure.empty())
      first_failure =
          fmt::format(" There is no result at {} ({}).", label_of(summary.params), summary.reason);
    const Slot slot = slots_[summary.index];
    curve.series[slot.series].points[slot.x] = point_of(summary, curve.metric);
  }
  curve.text = fill(plan_.text, facts_of(curve)) + first_failure;
  if (plan_.draws > 0 && first_failure.empty()) {
    const Overrides at{.sets = {curve.x_label + "=" + curve.xs[curve.at].text}};
    earlier = static_cast<double>(slots_.size());
    curve.range = range_of_claim(curve, Experiment::from_node(plan_.experiment, at), plan_.draws, options);
  }
  return curve;
}

}  // namespace spinlab::teach
