#include "fit/families/curve_bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/transformed.h"
#include "experiment/version.h"
#include "kernel/kernel_keys.h"
#include "machine/cost_keys.h"
#include "machine/idle_keys.h"
#include "program/opcodes.h"

namespace spinlab {
namespace {

bool calls_kernel(const Point& point) {
  return std::ranges::any_of(point.shared.program->code, [](const Instruction& instruction) {
    return kind_of(instruction.op) == OpKind::kernel_call;
  });
}

}  // namespace

std::vector<Curve> curves_of(const std::vector<Study>& studies) {
  std::vector<Curve> curves;
  for (const Study& study : studies) {
    const Row* last = nullptr;
    for (const Row& row : study.rows) {
      if (!row.seen || row.lock.empty() || !row.reading.point) continue;
      const PublishedPoint& point = *row.reading.point;
      if (!point.sets.contains("machine"))
        throw InputError(point.place, "a row with a `lock` needs `machine` in its `run`");
      const std::string& machine = point.sets.at("machine");
      if (last == nullptr || last->curve != row.curve || curves.back().machine != machine)
        curves.push_back({study.name, row.host.empty() ? machine : row.host, machine, row.lock});
      curves.back().rows.emplace_back(row).rivals += " of " + study.name + " on " + curves.back().host;
      last = &row;
    }
  }
  return curves;
}

std::set<std::string> values_of(const std::vector<Curve>& curves, std::string Curve::* label) {
  std::set<std::string> values;
  for (const Curve& curve : curves) values.insert(curve.*label);
  return values;
}

CurveBench::CurveBench(const Curve& curve, const FamilyPlan& plan, const ProjectFiles& files,
                       ResultCache& cache, int jobs)
    : curve_(curve),
      plan_(plan),
      family_(plan.family_of(curve.machine)),
      cache_(cache),
      jobs_(jobs),
      fingerprint_(model_version()) {
  for (const Row& row : curve.rows) {
    batch_.add(row.reading, files);
    fingerprint_ += fmt::format(" {} {}", row.reading.figure, row.reading.scale);
  }
  // With every key at its start, so that what an earlier fit wrote leaves no trace.
  const Node file = batch_.part(0, PartKind::machine).body();
  std::vector<Node::Entry> changes;
  for (std::size_t axis = 0; axis < plan.keys.size(); ++axis) {
    const FittedKey& key = plan.keys[axis];
    chosen_.push_back(key.of_kernel || plan.chooses(axis, family_, file));
    if (chosen_.back())
      changes.push_back({(key.of_kernel ? "kernel." : "machine.") + key.name, key.values[key.start]});
  }
  const std::vector<Point> published = batch_.points(changes);
  if (const auto shorter = plan.shorter.find(curve.study); shorter != plan.shorter.end())
    changes.insert(changes.end(), shorter->second.begin(), shorter->second.end());
  const std::vector<Point> shortened = batch_.points(changes);
  for (std::size_t i = 0; i < published.size(); ++i) {
    const Node machine = batch_.part(i, PartKind::machine).body();
    points_.push_back(
        {shortened[i], published[i],
         Node::map({{"coherence", *machine.find("coherence")}, {"core_types", *machine.find("core_types")}}),
         batch_.part(i, PartKind::kernel).body()});
  }

  const bool uses_kernel = std::ranges::any_of(published, calls_kernel);
  const Machine& machine = *published.front().shared.machine;
  for (std::size_t axis = 0; axis < plan.keys.size(); ++axis) {
    const FittedKey& key = plan.keys[axis];
    active_.push_back(key.of_kernel
                          ? uses_kernel
                          : chosen_[axis] && why_key_has_no_effect(machine, file, key.name).empty());
  }
}

Point CurveBench::point_at(const Loaded& loaded, const Steps& position, Length length) const {
  Node maps = loaded.machine;
  Node kernel = loaded.kernel;
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    const FittedKey& key = plan_.keys[axis];
    if (chosen_[axis])
      set_key(key.of_kernel ? kernel : maps, key.name,
              key.values[active_[axis] ? position[axis] : key.start]);
  }
  Point point = length == Length::shortened ? loaded.shortened : loaded.published;
  Machine machine = *point.shared.machine;
  for (CoreType& type : machine.core_types)
    core_type_keys().read_into(type, *maps.find("core_types")->find(type.name));
  machine.coherence = coherence_keys().read(*maps.find("coherence"), machine.core_types.front().gigahertz);
  point.shared.machine = std::make_shared<const Machine>(std::move(machine));
  point.shared.kernel = read_kernel(kernel);
  return point;
}

std::vector<Simulated> CurveBench::simulate(const Steps& position, Length length, std::uint64_t seed) const {
  std::string text = fmt::format("{} {}", fingerprint_, seed);
  for (const Loaded& loaded : points_)
    text += (length == Length::shortened ? loaded.shortened : loaded.published).digest;
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    if (active_[axis])
      text += fmt::format("\n{}={}", plan_.keys[axis].name, plan_.keys[axis].values[position[axis]]);
  }
  const std::size_t key = std::hash<std::string>()(text);
  if (!cache_.results.contains(key)) {
    auto points =
        transformed(points_, [&](const Loaded& loaded) { return point_at(loaded, position, length); });
    for (Point& point : points) point.shared.seed = seed;
    std::vector<Summary> summaries(points.size());
    run_points(
        points.size(), [&](std::size_t index) { return points[index]; }, {.jobs = jobs_},
        [&](const Summary& summary) { summaries[summary.index] = summary; });
    cache_.results[key] =
        transformed(curve_.rows, [&](const Row& row) { return batch_.read(row.reading, points, summaries); });
    if (cache_.on_added) cache_.on_added(key, cache_.results[key]);
  }
  return cache_.results[key];
}

}  // namespace spinlab
