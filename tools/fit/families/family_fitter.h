#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fit/families/host_bench.h"
#include "fit/families/surface.h"

namespace spinlab {

// How much a row counts in a fit. At 0 the fit does not see its measurement.
using RowWeight = std::function<double(const RowBlock& block, const Row& row)>;

// Fits the plan's parameters over response surfaces. The surfaces are made from simulations alone, so every
// fit can share them without seeing a measurement that it should not.
class FamilyFitter {
 public:
  // The figures of a block's rows at one position. The seed differs for each sample.
  using Sampler = std::function<std::vector<double>(std::size_t block, const Steps& position, int seed)>;

  // The plan and the blocks must outlive it.
  FamilyFitter(const FamilyPlan& plan, const std::vector<RowBlock>& blocks, const Sampler& simulate);

  // One position for all the families, drawn weakly towards the plan's start.
  [[nodiscard]] Steps fit_pooled(const RowWeight& weight) const;
  // A family's own, drawn weakly towards `pooled`, which it is if no row of the family counts.
  [[nodiscard]] Steps fit_family(std::size_t family, const RowWeight& weight, const Steps& pooled) const;

 private:
  [[nodiscard]] Steps fit(const RowWeight& weight, const Steps& prior) const;
  [[nodiscard]] const std::vector<double>& losses_at(std::size_t block, const Steps& position) const;

  const FamilyPlan& plan_;
  const std::vector<RowBlock>& blocks_;
  std::vector<Surfaces> surfaces_;  // of each block, with the log of each row's figure
  std::vector<std::vector<double>> log_measurements_;
  mutable std::vector<std::map<Steps, std::vector<double>>>
      losses_;  // since every fit surveys the same positions
};

}  // namespace spinlab
