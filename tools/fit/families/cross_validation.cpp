#include "fit/families/cross_validation.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

#include "engine/random.h"
#include "engine/transformed.h"

namespace spinlab {
namespace {

constexpr int resamplings = 20;
constexpr int resamplings_in_a_tail = 2;
constexpr std::uint64_t confirming_seed = 7;

CurveWeights weights_of(const std::vector<Curve>& curves) {
  std::map<std::string, double> rows;
  for (const Curve& curve : curves) rows[curve.host] += static_cast<double>(curve.rows.size());
  return transformed(curves, [&](const Curve& curve) { return weight_of_each(rows[curve.host]); });
}

// Draws as many of these curves as there are, with replacement. A curve's points err together.
CurveWeights resampled(const CurveWeights& weights, const std::vector<std::size_t>& curves, Random& random) {
  CurveWeights drawn(weights.size());
  for (std::size_t draw = 0; draw < curves.size(); ++draw) {
    const std::size_t curve = curves[random.below(curves.size())];
    drawn[curve] += weights[curve];
  }
  return drawn;
}

void widen(FittedFamily& family, const Steps& position) {
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    family.low[axis] = std::min(family.low[axis], position[axis]);
    family.high[axis] = std::max(family.high[axis], position[axis]);
  }
}

// A key that none of a family's curves shows could be as in any other family.
void widen_where_unmeasured(FittedFamily& family, const std::vector<FittedFamily>& all) {
  for (const FittedFamily& other : all) {
    Steps position = family.position;
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      if (family.points[axis] == 0) position[axis] = other.position[axis];
    }
    widen(family, position);
  }
}

FittedFamily with_doubt(const FamilyFitter& fitter, const std::vector<CurveBench>& benches,
                        const CurveWeights& weights, std::size_t family, const FamilyFit& whole) {
  const Steps& position = whole.families[family];
  FittedFamily fitted{
      .position = position, .low = position, .high = position, .points = std::vector<int>(position.size())};
  std::vector<std::size_t> own;
  for (std::size_t index = 0; index < benches.size(); ++index) {
    if (benches[index].family() != family) continue;
    own.push_back(index);
    const Curve& curve = benches[index].curve();
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      if (benches[index].active()[axis]) fitted.points[axis] += static_cast<int>(curve.rows.size());
    }
    fitted.hosts.insert(curve.host);
    fitted.machines.insert(curve.machine);
  }
  if (own.empty()) return fitted;
  Random random(family);
  std::vector<Steps> others(resamplings);
  for (Steps& other : others)
    other = fitter.fit_family(family, resampled(weights, own, random), whole.pooled);
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    std::ranges::sort(others, {}, [&](const Steps& other) { return other[axis]; });
    fitted.low[axis] = std::min(position[axis], others[resamplings_in_a_tail][axis]);
    fitted.high[axis] = std::max(position[axis], others[resamplings - 1 - resamplings_in_a_tail][axis]);
  }
  return fitted;
}

// The curve, really simulated with its family's values.
Curve confirmed(const CurveBench& bench, const FamilyFit& fit) {
  Curve curve = bench.curve();
  const std::vector<Simulated> rows =
      bench.simulate(fit.families[bench.family()], CurveBench::Length::published, confirming_seed);
  for (std::size_t row = 0; row < rows.size(); ++row) curve.rows[row].simulated = rows[row];
  return curve;
}

}  // namespace

double weight_of_each(double rows_of_host) {
  constexpr double rows_in_full = 40;
  return std::min(1.0, std::sqrt(rows_in_full / rows_of_host));
}

CrossValidation cross_validate(const FamilyPlan& plan, const std::vector<Study>& studies,
                               const ProjectFiles& files, ResultCache& cache, int jobs,
                               const TellStep& tell) {
  const std::vector<Curve> curves = curves_of(studies);
  const CurveWeights weights = weights_of(curves);
  const auto benches =
      transformed(curves, [&](const Curve& curve) { return CurveBench(curve, plan, files, cache, jobs); });
  const FamilyFitter fitter(plan, benches, tell);

  tell("fitting every row");
  const FamilyFit whole = fitter.fit(weights);
  CrossValidation result;
  for (std::size_t family = 0; family < plan.families.size(); ++family)
    result.families.push_back(with_doubt(fitter, benches, weights, family, whole));
  for (const CurveBench& bench : benches) result.fitted.push_back(confirmed(bench, whole));

  // One fold for each value that `label` takes. The whole fit is made again, or the pooled values would leak.
  const auto leave_out = [&](std::string Curve::* label) {
    std::vector<Curve> predicted(curves.size());
    for (const std::string& value : values_of(curves, label)) {
      tell("leaving out " + value);
      CurveWeights others = weights;
      for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        if (curves[curve].*label == value) others[curve] = 0;
      }
      const FamilyFit fit = fitter.fit(others);
      for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        if (others[curve] > 0) continue;
        predicted[curve] = confirmed(benches[curve], fit);
        const std::size_t family = benches[curve].family();
        if (label == &Curve::host) widen(result.families[family], fit.families[family]);
      }
    }
    return predicted;
  };
  result.lock_left_out = leave_out(&Curve::lock);
  result.host_left_out = leave_out(&Curve::host);
  for (FittedFamily& family : result.families) widen_where_unmeasured(family, result.families);
  return result;
}

}  // namespace spinlab
