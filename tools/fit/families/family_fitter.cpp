#include "fit/families/family_fitter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/transformed.h"
#include "numerics/loss.h"
#include "numerics/portable_math.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

constexpr std::size_t first_sample_seed = 1000;
constexpr int evaluations_for_each_key = 100;
constexpr int surveys_for_each_key = 4;  // the surfaces are smooth, so descents are the better use
// Moving a key across its whole range must save this much loss, summed over the rows.
constexpr double prior_weight = 2;
constexpr double kin_weight = 0.25;
// A run that collapses, or gives no figure, counts as this far from the typical one, in natural logs.
constexpr double widest_swing = 2;

// The optimiser's survey is a seeded Latin hypercube, and that is all that this budget allows it.
std::vector<Steps> sample_positions(const FamilyPlan& plan, const Family& family) {
  Minimisation problem = plan.lattice();
  problem.first_guesses = {family.last_steps};
  for (std::size_t axis = 0; axis < problem.sizes.size(); ++axis) {
    problem.sizes[axis] = family.last_steps[axis] + 1;
    problem.first_guesses[0][axis] /= 2;
  }
  problem.budget = plan.samples;
  problem.survey = plan.samples - 1;
  const auto level = [](const Steps& /*position*/) { return 0.0; };
  return transformed(minimise(problem, level).seen, &Losses::value_type::first);
}

std::vector<double> tamed_logs(const std::vector<std::vector<Simulated>>& samples, std::size_t row) {
  const auto is_usable = [](double value) { return value > 0 && std::isfinite(value); };
  std::vector<double> logs;
  for (const std::vector<Simulated>& sample : samples) {
    if (is_usable(sample[row].value)) logs.push_back(natural_log(sample[row].value));
  }
  const double typical = median(logs);
  return transformed(samples, [&](const std::vector<Simulated>& sample) {
    const double swing =
        is_usable(sample[row].value) ? natural_log(sample[row].value) - typical : widest_swing;
    return typical + std::clamp(swing, -widest_swing, widest_swing);
  });
}

}  // namespace

FamilyFitter::FamilyFitter(const FamilyPlan& plan, const std::vector<CurveBench>& benches,
                           const TellStep& tell)
    : plan_(plan) {
  for (const CurveBench& bench : benches) {
    const Curve& curve = bench.curve();
    tell("sampling " + curve.study + " " + curve.rows[0].curve);
    const std::vector<Steps> samples = sample_positions(plan, plan.families[bench.family()]);
    std::vector<std::vector<Simulated>> results(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i)
      results[i] = bench.simulate(samples[i], CurveBench::Length::shortened, first_sample_seed + i);
    Model& model = models_.emplace_back(Model{bench, Surfaces(plan.lattice(), bench.active(), samples)});
    for (std::size_t row = 0; row < curve.rows.size(); ++row) {
      // A surface's shape does not depend on this shift.
      std::vector<double> logs = tamed_logs(results, row);
      for (double& log : logs) log -= natural_log(curve.rows[row].measurement());
      model.surfaces.add(logs);
    }
  }
}

double FamilyFitter::curve_loss(std::size_t curve, Steps position) const {
  const Model& model = models_[curve];
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    if (!model.bench.active()[axis]) position[axis] = 0;
  }
  const auto [known, is_new] = model.losses.emplace(std::move(position), 0);
  if (is_new) {
    for (const double error : model.surfaces.at(known->first)) known->second += loss_of_log_error(error);
  }
  return known->second;
}

double FamilyFitter::family_loss(std::size_t family, const CurveWeights& weights,
                                 const Steps& position) const {
  const Steps allowed = plan_.clamped(position, family);
  double loss = 0;
  for (std::size_t curve = 0; curve < models_.size(); ++curve) {
    if (models_[curve].bench.family() == family && weights[curve] > 0)
      loss += weights[curve] * curve_loss(curve, allowed);
  }
  return loss;
}

Steps FamilyFitter::least(Moving moving, const Steps& prior,
                          const std::function<double(const Steps&)>& loss) const {
  const Minimisation whole = plan_.lattice();
  Minimisation problem{.first_guesses = {{}}};
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < prior.size(); ++axis) {
    if (moving != Moving::all && plan_.keys[axis].of_kernel != (moving == Moving::kernel_keys)) continue;
    axes.push_back(axis);
    problem.sizes.push_back(whole.sizes[axis]);
    problem.unordered.push_back(whole.unordered[axis]);
    problem.first_guesses[0].push_back(prior[axis]);
  }
  if (axes.empty()) return prior;
  problem.budget = evaluations_for_each_key * static_cast<int>(axes.size());
  problem.survey = surveys_for_each_key * static_cast<int>(axes.size());
  const auto in_full = [&](const Steps& moved) {
    Steps position = prior;
    for (std::size_t i = 0; i < axes.size(); ++i) position[axes[i]] = moved[i];
    return position;
  };
  const auto with_pull = [&](const Steps& moved) {
    const Steps position = in_full(moved);
    double total = loss(position);
    for (const std::size_t axis : axes) {
      const double distance = distance_along(whole, axis, position[axis], prior[axis]);
      total += prior_weight * distance * distance;
    }
    return total;
  };
  return in_full(minimise(problem, with_pull).position);
}

Steps FamilyFitter::fit_family(std::size_t family, const CurveWeights& weights, const Steps& pooled) const {
  const auto loss = [&](const Steps& position) {
    const std::optional<std::size_t>& kin = plan_.families[family].kin;
    return family_loss(family, weights, position) +
           (kin ? kin_weight * family_loss(*kin, weights, position) : 0);
  };
  return plan_.clamped(least(Moving::machine_keys, plan_.clamped(pooled, family), loss), family);
}

FamilyFit FamilyFitter::fit(const CurveWeights& weights) const {
  FamilyFit found{.families = std::vector<Steps>(plan_.families.size())};
  const auto with_kernel = [&](Steps position, const Steps& kernel) {
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      if (plan_.keys[axis].of_kernel) position[axis] = kernel[axis];
    }
    return position;
  };
  // Chooses the keys that all the families share, and then fits each family again.
  const auto fit_all = [&](Moving moving) {
    const Steps shared =
        least(moving, transformed(plan_.keys, &FittedKey::start), [&](const Steps& position) {
          double loss = 0;
          for (std::size_t family = 0; family < found.families.size(); ++family) {
            loss +=
                family_loss(family, weights,
                            moving == Moving::all ? position : with_kernel(found.families[family], position));
          }
          return loss;
        });
    found.pooled = moving == Moving::all ? shared : with_kernel(found.pooled, shared);
    for (std::size_t family = 0; family < found.families.size(); ++family)
      found.families[family] = fit_family(family, weights, found.pooled);
  };
  fit_all(Moving::all);
  // The kernel's keys have so far made up for machines that were all alike.
  fit_all(Moving::kernel_keys);
  return found;
}

}  // namespace spinlab
