#include "commands/teach/curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/teach/placeholders.h"
#include "commands/teach/wording.h"
#include "engine/transformed.h"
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
  const bool is_whole = value == std::floor(value) && !curve.is_time();
  return is_whole ? spell_whole(static_cast<std::int64_t>(value)) : curve.spell(value);
}

// The last swept value up to which the outer two series stay within a tenth of each other, or else the first.
const PointParam& last_level(const Curve& curve) {
  const auto is_level = [&](std::size_t x) {
    return are_level(curve.value(curve.series.front().points[x]), curve.value(curve.series.back().points[x]));
  };
  std::size_t x = 0;
  while (x + 1 < curve.xs.size() && is_level(x) && is_level(x + 1)) ++x;
  return curve.xs[x];
}

Facts facts_of(const Curve& curve) {
  Facts facts{{"at", curve.xs[curve.at].text}, {"level", last_level(curve).text}};
  for (const Curve::Series& one : curve.series) {
    const double value = curve.value(one.points[curve.at]);
    facts[one.name] = curve.spell(value);
    facts[one.name + ".first"] = curve.spell(curve.value(one.points.front()));
    if (!std::isnan(one.published)) facts["published." + one.name] = spell_published(curve, one.published);
    for (const Curve::Series& other : curve.series) {
      if (&one == &other) continue;
      const std::string ratio = one.name + "/" + other.name;
      facts[ratio] = spell_ratio(value, curve.value(other.points[curve.at]));
      if (!std::isnan(one.published + other.published))
        facts["published." + ratio] = spell_ratio(one.published, other.published);
    }
  }
  return facts;
}

// Gives each point of the experiment its place in a series, with no figures yet.
void lay_out(Curve& curve) {
  const auto refuse = [&] {
    throw InputError(
        curve.plan.experiment.place_of("sweep"),
        fmt::format("a curve's experiment must sweep one key over numbers or times, in at most {} points",
                    most_curve_points));
  };
  const Node* sweep = curve.plan.experiment.find("sweep");
  if (sweep == nullptr || sweep->entries().size() != 1 || curve.experiment.size() > most_curve_points)
    refuse();
  curve.x_label = sweep->entries().front().key;
  for (std::size_t index = 0; index < curve.experiment.size(); ++index) {
    std::string name = "simulated";
    PointParam x;
    for (const PointParam& param : curve.experiment.point(index).params) {
      if (param.key == case_key) name = param.text;
      if (param.key == curve.x_label) x = param;
    }
    if (!as_real(x.literal)) refuse();
    auto series = std::ranges::find(curve.series, name, &Curve::Series::name);
    if (series == curve.series.end()) series = curve.series.insert(series, {name});
    series->points.push_back({.index = index});
    if (series == curve.series.begin()) curve.xs.push_back(x);
  }
}

}  // namespace

bool are_level(double a, double b) {
  return std::max(a, b) <= 1.1 * std::min(a, b);
}

std::string note_on(const Summary& point) {
  if (point.status != RunStatus::ok) return point.reason;
  if (!point.notes.empty()) return point.notes.front().text;
  if (point.is_drifting()) return "still drifting";
  return point.regime == Regime::bistable ? "bistable: the other start is faster" : "";
}

Curve::Curve(CurvePlan written)
    : plan(std::move(written)), experiment(Experiment::from_node(plan.experiment)) {
  lay_out(*this);
  at = plan.at ? read_choice({tidy(plan.at->text()), plan.at->place()}, transformed(xs, &PointParam::text))
               : xs.size() - 1;
  for (const auto& [name, figure] : plan.published.values)
    series[read_choice({name, plan.published.place}, transformed(series, &Series::name))].published = figure;
  fill(plan.text, facts_of(*this));
}

std::size_t Curve::run_count() const {
  return experiment.size() + plan.draws * std::min<std::size_t>(series.size(), 2);
}

void Curve::run(const OnProgress& on_progress) {
  std::string first_failure;
  const std::vector<Summary> points = run_all(experiment, {.on_progress = on_progress});
  for (const Summary& point : points) {
    if (point.status == RunStatus::program_error) throw InputError({}, point.reason);
    if (point.status == RunStatus::broken) breaks_a_lock = true;
    if (point.status != RunStatus::ok && first_failure.empty())
      first_failure = fmt::format(" There is no result at {} ({}).", label_of(point.params), point.reason);
  }
  for (Series& one : series) {
    for (Summary& point : one.points) point = points[point.index];
  }
  text = fill(plan.text, facts_of(*this)) + first_failure;
  const auto on_draws = [&](double done) { on_progress(static_cast<double>(points.size()) + done); };
  if (plan.draws > 0 && first_failure.empty()) range = range_of_claim(*this, {.on_progress = on_draws});
  has_run = true;
}

std::string Curve::spell(double figure) const {
  if (!std::isfinite(figure)) return unknown;
  return is_time() ? spell_duration(static_cast<Picoseconds>(figure * nanosecond)) : in_digits(figure);
}

std::pair<const Curve::Series*, const Curve::Series*> Curve::outer_series() const {
  if (value(series.back().points[at]) >= value(series.front().points[at]))
    return {&series.back(), &series.front()};
  return {&series.front(), &series.back()};
}

std::vector<std::vector<std::string>> Curve::comparison() const {
  std::vector<std::vector<std::string>> rows{
      {fmt::format("At {} {}", xs[at].text, x_label)}, {"Simulated"}, {"Published"}};
  for (const Series& one : series) {
    rows[0].push_back(one.name);
    rows[1].push_back(spell(value(one.points[at])));
    rows[2].push_back(spell_published(*this, one.published));
  }
  if (const auto [above, below] = outer_series(); above != below) {
    rows[0].push_back(above->name + " ÷ " + below->name);
    rows[1].push_back(spell_ratio(value(above->points[at]), value(below->points[at])));
    rows[2].push_back(spell_ratio(above->published, below->published));
  }
  if (plan.published.source.empty()) rows.pop_back();
  return rows;
}

}  // namespace spinlab::teach
