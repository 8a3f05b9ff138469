#include "fit/families/family_fitter.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numerics/loss.h"
#include "numerics/portable_math.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

constexpr int first_sample_seed = 1000;
constexpr int evaluations = 500;
// Moving a parameter across its whole range must save this much loss, summed over the rows.
constexpr double prior_weight = 2;
// A run that collapses, or gives no figure, counts as this far from the typical one, in natural logs.
constexpr double widest_swing = 2;

// The optimiser's survey is a seeded Latin hypercube, and that is all that this budget allows it.
std::vector<Steps> sample_positions(const FamilyPlan& plan) {
  Minimisation problem = plan.lattice();
  problem.first_guesses = {plan.start()};
  problem.budget = plan.samples;
  problem.survey = plan.samples - 1;
  const auto level = [](const std::vector<Steps>& positions) {
    return std::vector<double>(positions.size());
  };
  std::vector<Steps> samples;
  for (const auto& [position, loss] : minimise(problem, level).seen) samples.push_back(position);
  return samples;
}

std::vector<double> tamed_logs(const std::vector<std::vector<double>>& samples, std::size_t row) {
  const auto is_usable = [](double value) { return value > 0 && std::isfinite(value); };
  std::vector<double> logs;
  for (const std::vector<double>& sample : samples) {
    if (is_usable(sample[row])) logs.push_back(natural_log(sample[row]));
  }
  const double typical = median(logs);
  logs.clear();
  for (const std::vector<double>& sample : samples) {
    const double swing = is_usable(sample[row]) ? natural_log(sample[row]) - typical : widest_swing;
    logs.push_back(typical + std::clamp(swing, -widest_swing, widest_swing));
  }
  return logs;
}

}  // namespace

FamilyFitter::FamilyFitter(const FamilyPlan& plan, const std::vector<RowBlock>& blocks,
                           const Sampler& simulate)
    : plan_(plan), blocks_(blocks), losses_(blocks.size()) {
  const std::vector<Steps> samples = sample_positions(plan);
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    std::vector<std::vector<double>> results(samples.size());
    for (int i = 0; i < samples.size(); ++i) results[i] = simulate(block, samples[i], first_sample_seed + i);
    std::vector<bool> active(plan.parameters.size());
    for (std::size_t i = 0; i < active.size(); ++i)
      active[i] = plan.applies(plan.parameters[i], blocks[block].host);
    Surfaces& surfaces = surfaces_.emplace_back(plan.lattice(), active, samples);
    std::vector<double>& measurements = log_measurements_.emplace_back();
    for (std::size_t row = 0; row < blocks[block].rows.size(); ++row) {
      surfaces.add(tamed_logs(results, row));
      measurements.push_back(natural_log(blocks[block].rows[row].measurement()));
    }
  }
}

const std::vector<double>& FamilyFitter::losses_at(std::size_t block, const Steps& position) const {
  std::vector<double>& losses = losses_[block][position];
  if (losses.empty()) {
    losses = surfaces_[block].at(position);
    for (std::size_t row = 0; row < losses.size(); ++row)
      losses[row] = loss_of_log_error(losses[row] - log_measurements_[block][row]);
  }
  return losses;
}

Steps FamilyFitter::fit(const RowWeight& weight, const Steps& prior) const {
  std::map<std::size_t, std::vector<double>> weights;  // of the blocks that count
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    std::vector<double> rows;
    for (const Row& row : blocks_[block].rows) rows.push_back(weight(blocks_[block], row));
    if (std::ranges::max(rows) > 0) weights[block] = rows;
  }
  Minimisation problem = plan_.lattice();
  problem.first_guesses = {prior};
  problem.budget = evaluations;
  const auto loss_at = [&](const Steps& position) {
    double loss = 0;
    for (std::size_t axis = 0; axis < prior.size(); ++axis) {
      const double distance = distance_along(problem, axis, position[axis], prior[axis]);
      loss += prior_weight * distance * distance;
    }
    for (const auto& [block, rows] : weights)
      loss = std::inner_product(rows.begin(), rows.end(), losses_at(block, position).begin(), loss);
    return loss;
  };
  return minimise(problem,
                  [&](const std::vector<Steps>& positions) {
                    std::vector<double> losses(positions.size());
                    std::ranges::transform(positions, losses.begin(), loss_at);
                    return losses;
                  })
      .position;
}

Steps FamilyFitter::fit_pooled(const RowWeight& weight) const {
  return fit(weight, plan_.start());
}

Steps FamilyFitter::fit_family(std::size_t family, const RowWeight& weight, const Steps& pooled) const {
  return fit([&](const RowBlock& block,
                 const Row& row) { return plan_.family_of(block.host) == family ? weight(block, row) : 0; },
             pooled);
}

}  // namespace spinlab
