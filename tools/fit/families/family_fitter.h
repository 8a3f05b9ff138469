#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fit/families/curve_bench.h"
#include "fit/families/surface.h"

namespace spinlab {

// How much each curve counts in a fit. At 0 the fit does not see its measurements.
using CurveWeights = std::vector<double>;

using TellStep = std::function<void(const std::string& step)>;

struct FamilyFit {
  Steps pooled;                 // the one position that suits all the families best
  std::vector<Steps> families;  // each one's own, in which the kernel's keys are those of `pooled`
};

// Fits the plan's keys over response surfaces. The surfaces are made from simulations alone, so every fit can
// share them without seeing a measurement that it should not.
class FamilyFitter {
 public:
  // The plan and the benches must outlive it.
  FamilyFitter(const FamilyPlan& plan, const std::vector<CurveBench>& benches, const TellStep& tell);

  [[nodiscard]] FamilyFit fit(const CurveWeights& weights) const;
  // A family's own position, drawn weakly towards `pooled`, which it is if no curve of the family counts.
  [[nodiscard]] Steps fit_family(std::size_t family, const CurveWeights& weights, const Steps& pooled) const;

 private:
  enum class Moving { all, machine_keys, kernel_keys };

  // The least of `loss`, with a weak pull towards `prior`.
  [[nodiscard]] Steps least(Moving moving, const Steps& prior,
                            const std::function<double(const Steps&)>& loss) const;
  [[nodiscard]] double family_loss(std::size_t family, const CurveWeights& weights,
                                   const Steps& position) const;
  [[nodiscard]] double curve_loss(std::size_t curve, Steps position) const;

  struct Model {
    const CurveBench& bench;
    Surfaces surfaces;                       // of the log of each row's figure over its measurement
    mutable std::map<Steps, double> losses;  // since the fits try many of the same positions
  };

  const FamilyPlan& plan_;
  std::vector<Model> models_;  // of each curve
};

}  // namespace spinlab
