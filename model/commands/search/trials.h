#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "commands/search/search_request.h"
#include "numerics/optimiser.h"
#include "store/saved_runs.h"

namespace spinlab {

// Loads the user's experiment, from a file or a text, under these overrides.
using ExperimentLoader = std::function<Experiment(const Overrides&)>;
using PointIndices = std::vector<std::size_t>;

// One setting of the varied keys, on one round's seeds.
struct Trial {
  Steps setting;
  int round = 0;
  std::string refusal;                    // if the experiment does not load with this setting, why
  std::map<std::size_t, Summary> points;  // those that have been asked for, with their speedups
  bool is_lengthened = false;             // whether any ran for longer than `run` would, to settle a test
};

// How far some points are from all running and meeting every requirement.
struct Shortfall {
  double size = 0;  // 0 if they do
  std::string why;  // the first cause: "at machine=m1, fairness is 0.4, against fairness>=0.9"
};

// Runs an experiment's points under settings of the varied keys. Settings are compared within a round, in
// which all have the same seed, so that luck largely cancels. Round 0 has the experiment's own seed.
class Trials {
 public:
  // Throws an InputError if a key, a listed value or a metric is wrong.
  Trials(ExperimentLoader load, Overrides overrides, SearchRequest request);

  // Before any is run. `saved` must outlast this. Progress counts every run so far.
  void start(SavedRuns& saved, const RunOptions& options);

  [[nodiscard]] const SearchRequest& request() const { return request_; }
  // The experiment under some setting. It has the same points under any other.
  [[nodiscard]] const Experiment& shape() const { return *shape_; }
  // The title without any setting of the varied keys.
  [[nodiscard]] std::string plain_title() const;
  [[nodiscard]] PointIndices all_points() const;
  [[nodiscard]] bool is_baseline(std::size_t point) const { return shape_->baseline_of(point) == point; }
  // Whether the test says anything of this point.
  [[nodiscard]] bool applies(const MetricTest& test, std::size_t point) const {
    return !test.is_relative() || !is_baseline(point);
  }
  // How many settings it takes to give every job a replica.
  [[nodiscard]] int settings_to_fill_jobs(std::size_t points) const;

  [[nodiscard]] std::uint64_t seed_of(int round) const;
  [[nodiscard]] std::vector<std::string> assignments(const Steps& setting) const;  // KEY=VALUE
  [[nodiscard]] Overrides overrides_of(const Steps& setting, int round) const;
  [[nodiscard]] Experiment load(const Overrides& overrides) const { return load_(overrides); }
  // Every point under settings from all over the ranges, from which to estimate the cost.
  [[nodiscard]] std::vector<PlannedRun> sample_runs() const;

  // Each trial has at least these points, unless it is refused. They stay valid as long as this does.
  std::vector<const Trial*> run(const std::vector<Steps>& settings, int round, const PointIndices& points);
  const Trial& run(const Steps& setting, int round, const PointIndices& points);
  // The same, in case they are needed later. It changes no result.
  void run_ahead(const std::vector<Steps>& settings, int round, const PointIndices& points);
  // In round 0. It fills in the lattice and the size of a batch.
  Found minimise(Minimisation problem, const PointIndices& points,
                 const std::function<double(const Trial&)>& loss);
  int new_round() { return ++rounds_; }

  [[nodiscard]] Shortfall shortfall(const Trial& trial, const PointIndices& points) const;
  // Why the figures of these points cannot settle some goal or requirement, or nothing if they can.
  [[nodiscard]] std::string doubt_about(const Trial& trial, const PointIndices& points) const;

  // These leave out what was run ahead and never needed, so they do not depend on the number of jobs.
  [[nodiscard]] std::size_t runs_used() const { return used_.size(); }
  [[nodiscard]] std::size_t settings_used() const;
  // Each run that was used, as its trial and its point, in order of setting.
  [[nodiscard]] std::vector<std::pair<const Trial*, std::size_t>> used() const;
  // The settings that were bad input, and why.
  [[nodiscard]] const std::map<Steps, std::string>& refused() const { return refused_; }

 private:
  [[nodiscard]] std::optional<Experiment> try_load(const Overrides& overrides,
                                                   std::string* refusal = nullptr) const;
  [[nodiscard]] Experiment load_some(std::optional<std::size_t> axis, int step) const;
  [[nodiscard]] Overrides overrides_of(const Steps& setting) const;
  [[nodiscard]] std::string why_unmeasured(const Trial& trial, std::size_t index) const;
  [[nodiscard]] PointIndices with_baselines(const PointIndices& points) const;
  void refuse_idle_keys(const KeyEffects& effects) const;
  struct OpenRun;
  void run_open(const std::vector<OpenRun>& runs, const RunOptions& options);
  [[nodiscard]] std::vector<OpenRun> lengthened(const std::vector<OpenRun>& runs) const;
  void run_together(std::span<const Steps> settings, int round, const PointIndices& points);

  ExperimentLoader load_;
  Overrides overrides_;
  SearchRequest request_;
  std::vector<MetricTest> tests_ = request_.goals;  // and then the requirements
  std::optional<Experiment> shape_;
  std::uint64_t seed_ = 0;
  std::size_t replicas_ = 1;

  SavedRuns* saved_ = nullptr;
  RunOptions options_;
  double runs_done_ = 0;
  int rounds_ = 0;
  std::map<std::pair<Steps, int>, Trial> trials_;
  std::set<std::tuple<Steps, int, std::size_t>> used_;
  std::map<Steps, std::string> refused_;
};

// What a loss adds to a shortfall, so that any setting that qualifies beats any that does not.
inline constexpr double unqualified_loss = 1e3;

}  // namespace spinlab
