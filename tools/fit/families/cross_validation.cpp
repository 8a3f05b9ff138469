#include "fit/families/cross_validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "engine/random.h"
#include "fit/families/family_fitter.h"

namespace spinlab {
namespace {

constexpr int resamplings = 20;
constexpr int resamplings_in_a_tail = 2;
constexpr std::uint64_t confirming_seed = 7;

CurveWeights weights_of(const std::vector<Curve>& curves) {
  std::map<std::string, double> rows;
  for (const Curve& curve : curves) rows[curve.host] += static_cast<double>(curve.rows.size());
  CurveWeights weights(curves.size());
  for (std::size_t i = 0; i < curves.size(); ++i) weights[i] = weight_of_each(rows[curves[i].host]);
  return weights;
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

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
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

class CrossValidator {
 public:
  CrossValidator(const FamilyPlan& plan, const std::vector<Study>& studies, const ProjectFiles& files,
                 ResultCache& cache, const CrossValidationOptions& options)
      : plan_(plan), options_(options), curves_(curves_of(studies)), weights_(weights_of(curves_)) {
    for (const Curve& curve : curves_) benches_.emplace_back(curve, plan, files, cache, options.jobs);
  }

  CrossValidation run() {
    std::string told;
    const FamilyFitter fitter(plan_, curves_, benches_, [&](const Curve& curve) {
      if (std::exchange(told, curve.study + curve.host) != curve.study + curve.host)
        tell(fmt::format("sampling {} on {}", curve.study, curve.host));
    });
    CrossValidation result{.fitted = curves_};
    tell("fitting every row");
    const FamilyFit whole = fitter.fit(weights_);
    for (std::size_t family = 0; family < plan_.families.size(); ++family)
      result.families.push_back(with_doubt(fitter, family, whole));
    for (std::size_t curve = 0; curve < curves_.size(); ++curve) confirm(curve, whole, result.fitted);

    result.lock_left_out =
        leave_out(fitter, &Curve::lock, [](std::size_t /*family*/, const Steps& /*position*/) {});
    result.host_left_out = leave_out(fitter, &Curve::host, [&](std::size_t family, const Steps& position) {
      widen(result.families[family], position);
    });
    for (FittedFamily& family : result.families) widen_where_unmeasured(family, result.families);
    return result;
  }

 private:
  void tell(const std::string& step) const {
    if (options_.on_step) options_.on_step(step);
  }

  [[nodiscard]] std::size_t family_of(std::size_t curve) const {
    return plan_.family_of(curves_[curve].machine);
  }

  [[nodiscard]] FittedFamily with_doubt(const FamilyFitter& fitter, std::size_t family,
                                        const FamilyFit& whole) const {
    const Steps& position = whole.families[family];
    FittedFamily fitted{
        .position = position, .low = position, .high = position, .points = std::vector<int>(position.size())};
    std::vector<std::size_t> own;
    for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
      if (family_of(curve) != family) continue;
      own.push_back(curve);
      for (std::size_t axis = 0; axis < position.size(); ++axis) {
        if (benches_[curve].active()[axis])
          fitted.points[axis] += static_cast<int>(curves_[curve].rows.size());
      }
      add_once(fitted.hosts, curves_[curve].host);
      add_once(fitted.machines, curves_[curve].machine);
    }
    if (own.empty()) return fitted;
    Random random(family);
    std::vector<Steps> others(resamplings);
    for (Steps& other : others)
      other = fitter.fit_family(family, resampled(weights_, own, random), whole.pooled);
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      std::ranges::sort(others, {}, [&](const Steps& other) { return other[axis]; });
      fitted.low[axis] = std::min(position[axis], others[resamplings_in_a_tail][axis]);
      fitted.high[axis] = std::max(position[axis], others[resamplings - 1 - resamplings_in_a_tail][axis]);
    }
    return fitted;
  }

  void confirm(std::size_t curve, const FamilyFit& fit, std::vector<Curve>& results) const {
    const std::vector<Simulated> rows = benches_[curve].simulate(
        fit.families[family_of(curve)], CurveBench::Length::published, confirming_seed);
    for (std::size_t row = 0; row < rows.size(); ++row) results[curve].rows[row].simulated = rows[row];
  }

  // One fold for each value that `label` takes. The whole fit is made again, or the pooled values would leak.
  [[nodiscard]] std::vector<Curve> leave_out(
      const FamilyFitter& fitter, std::string Curve::* label,
      const std::function<void(std::size_t, const Steps&)>& on_fit) const {
    std::vector<Curve> results = curves_;
    for (const std::string& value : values_of(curves_, label)) {
      tell("leaving out " + value);
      CurveWeights others = weights_;
      for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
        if (curves_[curve].*label == value) others[curve] = 0;
      }
      const FamilyFit fit = fitter.fit(others);
      for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
        if (others[curve] > 0) continue;
        on_fit(family_of(curve), fit.families[family_of(curve)]);
        confirm(curve, fit, results);
      }
    }
    return results;
  }

  const FamilyPlan& plan_;
  const CrossValidationOptions& options_;
  std::vector<Curve> curves_;
  CurveWeights weights_;
  std::vector<CurveBench> benches_;
};

}  // namespace

double weight_of_each(double rows_of_host) {
  constexpr double rows_in_full = 40;
  return std::min(1.0, std::sqrt(rows_in_full / rows_of_host));
}

CrossValidation cross_validate(const FamilyPlan& plan, const std::vector<Study>& studies,
                               const ProjectFiles& files, ResultCache& cache,
                               const CrossValidationOptions& options) {
  return CrossValidator(plan, studies, files, cache, options).run();
}

}  // namespace spinlab
