#include "commands/probe/contention.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "commands/calibrate/borrowing.h"
#include "engine/transformed.h"
#include "experiment/runner.h"
#include "experiment/uncertain_keys.h"
#include "machine/contention_keys.h"
#include "numerics/loss.h"
#include "numerics/optimiser.h"
#include "numerics/quantiles.h"
#include "output/figures.h"
#include "settings/units.h"

namespace spinlab::probe {
namespace {

using Changes = std::vector<Node::Entry>;

constexpr int tries_for_each_key = 30;
constexpr double fairness_weight = 0.25;
constexpr double poor_error = 0.25;

// Some observations, and the simulation of them.
class Trials {
 public:
  Trials(const Node& machine, std::vector<SuitePoint> observations, int jobs)
      : observations_(std::move(observations)),
        experiment_(suite_experiment(machine, observations_)),
        jobs_(jobs) {}

  // For each setting, the mean over the points of how far they are off, as a logarithm.
  [[nodiscard]] std::vector<double> losses(const std::vector<Changes>& settings) const {
    const std::vector<Metrics> results = run(settings);
    std::vector<double> losses(settings.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      const SuitePoint& real = observations_[i % observations_.size()];
      double loss = loss_of_ratio(results[i].ops_per_s / real.ops_per_s);
      if (results[i].ops_per_s > 0) loss += fairness_weight * std::abs(results[i].fairness - real.fairness);
      losses[i / observations_.size()] += loss / static_cast<double>(observations_.size());
    }
    return losses;
  }

  [[nodiscard]] double median_error() const {
    const std::vector<Metrics> results = run({{}});
    std::vector<double> errors;
    errors.reserve(results.size());
    for (std::size_t i = 0; i < results.size(); ++i)
      errors.push_back(
          results[i].ops_per_s > 0 ? std::abs(results[i].ops_per_s / observations_[i].ops_per_s - 1) : 1);
    return median(std::move(errors));
  }

 private:
  [[nodiscard]] std::vector<Metrics> run(const std::vector<Changes>& settings) const {
    std::vector<Metrics> results(settings.size() * observations_.size());
    const auto point_at = [&](std::size_t i) {
      Point point = experiment_.point(i % observations_.size(), settings[i / observations_.size()]);
      point.index = i;
      return point;
    };
    run_points(results.size(), point_at, {.jobs = jobs_},
               [&](const Summary& summary) { results[summary.index] = summary.metrics; });
    return results;
  }

  std::vector<SuitePoint> observations_;
  Experiment experiment_;
  int jobs_;
};

class Fitter {
 public:
  Fitter(Node& file, const FitOptions& options)
      : file_(file),
        options_(options),
        first_(*Part::load(PartKind::machine, file).definition().find("coherence")),
        gigahertz_(Part::load(PartKind::machine, file).machine().core_types.front().gigahertz) {}

  ContentionFit run(const std::vector<SuitePoint>& observations) {
    std::vector<SuitePoint> fitted;
    std::vector<SuitePoint> left_out;
    for (const SuitePoint& observation : observations)
      (observation.group == "left_out" ? left_out : fitted).push_back(observation);
    for (const ContentionKey& key : contention_keys()) {
      const auto shows_it = [&](const SuitePoint& one) { return one.threads >= key.fewest_threads; };
      constexpr int fewest_points = 4;
      if (std::ranges::count_if(fitted, shows_it) >= fewest_points) {
        keys_.push_back(&key);
      } else {
        leave_as_estimate(key, fmt::format("probe needs {} idle CPUs to decide it", key.fewest_threads));
      }
    }
    if (!keys_.empty()) fit(Trials(file_, fitted, options_.jobs));
    if (!fitted.empty()) report_error("fitted", fitted);
    if (!left_out.empty() &&
        report_error(left_out[0].benchmark + ", which was left out", left_out) > poor_error) {
      result_.warnings.emplace_back(
          "the machine predicts the lock that was left out poorly; check its answers with measure");
    }
    return result_;
  }

 private:
  [[nodiscard]] Changes changes_at(const Steps& position) const {
    Changes changes;
    for (std::size_t i = 0; i < keys_.size(); ++i)
      changes.push_back({"machine.coherence." + keys_[i]->name, keys_[i]->values[position[i]]});
    return changes;
  }

  [[nodiscard]] std::string first_value(const ContentionKey& key) const {
    const Node* value = first_.find(key.name);
    return value != nullptr ? value->text() : key.values.front();
  }

  // Of a time or a plain number.
  [[nodiscard]] double size_of(const std::string& value) const {
    const std::optional<Picoseconds> time = as_time(value, gigahertz_);
    return time ? static_cast<double>(*time) : as_real(value).value_or(0);
  }

  [[nodiscard]] int first_step(const ContentionKey& key) const {
    const std::string value = first_value(key);
    const auto found = std::find_if(key.values.begin(), key.values.end() - 1, [&](const std::string& other) {
      return key.is_ordered ? size_of(other) >= size_of(value) : other == value;
    });
    return static_cast<int>(found - key.values.begin());
  }

  void fit(const Trials& trials) {
    Minimisation problem{.first_guesses = {{}},
                         .budget = tries_for_each_key * static_cast<int>(keys_.size())};
    for (const ContentionKey* key : keys_) {
      problem.sizes.push_back(static_cast<int>(key->values.size()));
      problem.unordered.push_back(!key->is_ordered);
      problem.first_guesses[0].push_back(first_step(*key));
    }
    double tried = 0;
    const auto losses = [&](const std::vector<Steps>& positions) {
      if (options_.progress) options_.progress(std::min(tried / problem.budget, 1.0));
      tried += static_cast<double>(positions.size());
      return trials.losses(
          transformed(positions, [&](const Steps& position) { return changes_at(position); }));
    };
    Found found = minimise(problem, losses);

    // The ends of each key show whether it matters at all.
    std::vector<Steps> ends;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      for (const int end : {0, problem.sizes[i] - 1}) ends.emplace_back(found.position)[i] = end;
    }
    const std::vector<double> at_ends = losses(ends);
    for (std::size_t i = 0; i < ends.size(); ++i) found.seen[ends[i]] = at_ends[i];
    for (std::size_t i = 0; i < keys_.size(); ++i) record(i, found);
  }

  // A key's range is its values in all the settings that fit about as well as the best.
  void record(std::size_t which, const Found& found) {
    const ContentionKey& key = *keys_[which];
    const int last = key.last_step();
    const double about_as_well = found.loss + std::max(0.01, 0.1 * found.loss);
    int low = found.position[which];
    int high = low;
    for (const auto& [position, loss] : found.seen) {
      if (loss > about_as_well) continue;
      low = std::min(low, position[which]);
      high = std::max(high, position[which]);
    }
    const std::string& value = key.values[found.position[which]];
    if (low == 0 && high == last)
      return write(key, value, "estimated: probe's figures fit any value", key.range(0, last));
    const int margin = key.is_ordered ? 1 : 0;
    write(key, value,
          options_.is_unstable ? "estimated: fitted by spinlab probe, on an unstable host"
                               : "fitted: by spinlab probe",
          key.range(std::max(low - margin, 0), std::min(high + margin, last)));
    if (key.is_ordered && found.position[which] == last)
      result_.warnings.push_back(
          fmt::format("coherence.{} is at the most that the fit tries, {}", key.name, value));
  }

  void leave_as_estimate(const ContentionKey& key, const std::string& why) {
    const std::string value = first_value(key);
    const bool is_zero = key.is_ordered && size_of(value) == 0;
    write(key, value, "estimated: " + why,
          key.is_ordered && !is_zero ? Node(range_of_an_estimate) : key.range_of_guess(is_zero));
  }

  void write(const ContentionKey& key, const std::string& value, const std::string& source,
             const Node& range) {
    file_.section("coherence").set(key.name, value);
    set_source(file_, "coherence." + key.name, source);
    file_.section("ranges").set("coherence." + key.name, range);
    result_.summary += fmt::format("  {}: {}{}; {}\n", key.name, value,
                                   range.is_scalar() ? " (" + range.text() + ")" : "", source);
  }

  double report_error(const std::string& which, const std::vector<SuitePoint>& observations) {
    const double error = Trials(file_, observations, options_.jobs).median_error();
    result_.summary += fmt::format("Contended, {}: median error {:.0f}%, on {}.\n", which, 100 * error,
                                   counted(observations.size(), "point"));
    return error;
  }

  Node& file_;
  const FitOptions& options_;
  Node first_;  // the coherence keys before the fit
  double gigahertz_;
  std::vector<const ContentionKey*> keys_;
  ContentionFit result_{.summary = "Contention keys:\n"};
};

}  // namespace

ContentionFit fit_contention(Node& file, const std::vector<SuitePoint>& observations,
                             const FitOptions& options) {
  return Fitter(file, options).run(observations);
}

}  // namespace spinlab::probe
