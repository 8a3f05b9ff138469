#include "commands/explain/contest.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace spinlab {
namespace {

constexpr double least_told_ratio = 1.01;
// Few replicas give wide intervals. A gap of this size is not put down to noise for that alone.
constexpr double large_ratio = 1.25;

int preference_for(const PointParam& param) {
  if (param.key == "lock") return 0;
  if (param.key == case_key) return 1;
  if (param.key.starts_with("lock.")) return 2;
  if (!is_number(param)) return 3;
  return param.key == "threads" ? 5 : 4;
}

// The axis whose values compete with each other, while the other axes only set the scene. In order of
// preference it is the lock, the case, a key of the lock, any other word, any other number, or `threads`.
// Empty unless some axis has two values.
std::optional<std::size_t> contested_axis(const Experiment& experiment) {
  const std::vector<std::size_t> sizes = experiment.axis_sizes();
  const std::vector<PointParam> params = experiment.point(0).params;
  std::optional<std::size_t> best;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis] > 1 && (!best || preference_for(params[axis]) < preference_for(params[*best])))
      best = axis;
  }
  return best;
}

bool is_real(const RateGap& gap) {
  return gap.evidence() != RateGap::Evidence::noise;
}

void keep_wider(std::optional<RateGap>& widest, const RateGap& gap) {
  if (!widest || std::pair(is_real(gap), gap.ratio()) > std::pair(is_real(*widest), widest->ratio()))
    widest = gap;
}

std::vector<PointRate> fastest_first(std::vector<PointRate> rates) {
  std::ranges::stable_sort(rates, {}, [](const PointRate& rate) { return -rate.mean; });
  return rates;
}

std::optional<Contest> against_baselines(const Experiment& experiment, const std::vector<PointRate>& rates) {
  std::optional<RateGap> gain;
  std::optional<RateGap> loss;
  std::size_t comparisons = 0;
  for (const PointRate& rate : rates) {
    const std::size_t index = experiment.baseline_of(rate.index).value_or(rate.index);
    const auto baseline = std::ranges::lower_bound(rates, index, {}, &PointRate::index);
    if (index == rate.index || baseline == rates.end() || baseline->index != index) continue;
    ++comparisons;
    if (rate.mean > baseline->mean) {
      keep_wider(gain, {*baseline, rate});
    } else {
      keep_wider(loss, {rate, *baseline});
    }
  }
  std::optional<RateGap> widest = gain;
  if (loss) keep_wider(widest, *loss);
  if (!widest) return std::nullopt;

  const bool is_gain = experiment.baseline_of(widest->fast.index) != widest->fast.index;
  Contest contest{*widest, is_gain ? loss : gain, true, comparisons};
  for (const PointRate& rate : rates) {
    if (experiment.baseline_of(rate.index) == experiment.baseline_of(widest->slow.index))
      contest.field.push_back(rate);
  }
  contest.field = fastest_first(contest.field);
  return contest;
}

std::optional<Contest> along_axis(const Experiment& experiment, std::size_t axis,
                                  const std::vector<PointRate>& rates) {
  const std::vector<std::size_t> sizes = experiment.axis_sizes();
  std::size_t stride = 1;
  for (std::size_t later = axis + 1; later < sizes.size(); ++later) stride *= sizes[later];
  const auto contender_of = [&](const PointRate& rate) { return rate.index / stride % sizes[axis]; };
  const auto setting_of = [&](const PointRate& rate) { return rate.index - contender_of(rate) * stride; };

  std::map<std::size_t, std::vector<PointRate>> fields;  // by setting
  for (const PointRate& rate : fastest_first(rates)) fields[setting_of(rate)].push_back(rate);
  std::optional<RateGap> widest;
  std::size_t comparisons = 0;
  for (const auto& [setting, field] : fields) {
    if (field.size() < 2) continue;
    keep_wider(widest, {field.back(), field.front()});
    ++comparisons;
  }
  if (!widest) return std::nullopt;

  Contest contest{*widest, std::nullopt, false, comparisons, fields.at(setting_of(widest->fast))};
  for (const PointRate& rate : rates) {
    if (contender_of(rate) == contender_of(widest->fast))
      keep_wider(contest.contrary, {rate, fields.at(setting_of(rate)).front()});
  }
  return contest;
}

}  // namespace

bool is_number(const PointParam& param) {
  return !param.literal.empty() && param.literal.find_first_of("-0123456789") == 0;
}

PointRate::PointRate(const Summary& point)
    : index(point.index), mean(std::fmax(point.metrics.ops_per_s, 0)), ci95(point.metrics.ops_per_s_ci95) {
  for (const ReplicaSummary& replica : point.replicas) {
    if (point.regime == Regime::bistable && replica.timeline.start != point.slower_start()) continue;
    const double rate = std::fmax(replica.metrics.ops_per_s, 0);
    slowest_replica = std::fmin(slowest_replica, rate);
    fastest_replica = std::fmax(fastest_replica, rate);
  }
}

RateGap::Evidence RateGap::evidence() const {
  if (ratio() < least_told_ratio) return Evidence::noise;
  if (slow.mean == 0 || exceeds_intervals(fast.mean - slow.mean, slow.ci95, fast.ci95))
    return Evidence::intervals;
  if (ratio() < large_ratio) return Evidence::noise;
  return fast.slowest_replica > slow.fastest_replica ? Evidence::replicas : Evidence::size;
}

std::optional<Contest> contest_of(const Experiment& experiment, const std::vector<PointRate>& rates) {
  const std::optional<std::size_t> axis = contested_axis(experiment);
  if (!axis || rates.size() < 2) return std::nullopt;
  std::optional<Contest> contest = against_baselines(experiment, rates);
  if (!contest) contest = along_axis(experiment, *axis, rates);
  if (!contest) {
    // Each point's rivals have failed, or are in other shards.
    const std::vector<PointRate> all = fastest_first(rates);
    contest = Contest{{all.back(), all.front()}, std::nullopt, false, 1, all};
  }
  if (contest->contrary && !is_real(*contest->contrary)) contest->contrary.reset();
  return contest->widest.fast.mean > 0 ? contest : std::nullopt;
}

}  // namespace spinlab
