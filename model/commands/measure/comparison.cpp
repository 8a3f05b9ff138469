#include "commands/measure/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "commands/measure/jobs.h"
#include "commands/measure/old_repeats.h"
#include "engine/transformed.h"
#include "output/figures.h"
#include "program/opcodes.h"

namespace spinlab::measure {
namespace {

using Repeats = std::vector<const Repeat*>;

bool can_block(const Program& program) {
  return std::ranges::any_of(program.code, [](const Instruction& i) {
    return i.op == Op::sleep || i.op == Op::wait_for_io || i.op == Op::futex_wait;
  });
}

void add_figures(ComparedPoint& result, Repeats repeats) {
  const auto total = [&](double Repeat::* count) {
    const Sample counts = transformed(repeats, count);
    return std::accumulate(counts.begin(), counts.end(), 0.0);
  };
  result.rates = transformed(repeats, &Repeat::rate);
  result.cpu_share = mean_of(transformed(repeats, &Repeat::cpu_share));
  Metrics& metrics = result.measured.metrics;
  metrics.ops = total(&Repeat::ops);
  if (metrics.ops == 0) return;
  metrics.ops_per_s = mean_of(result.rates);
  metrics.ops_per_s_ci95 = ci95_of(result.rates);
  for (const SwitchCount& count : switch_counts) metrics.*count.per_op = total(count.total) / metrics.ops;
  std::erase_if(repeats, [](const Repeat* repeat) { return repeat->ops == 0; });
  metrics.fairness = mean_of(transformed(repeats, &Repeat::fairness));
}

void add_warnings(ComparedPoint& result, const RunSpec& spec) {
  // With `iterations`, threads that finish early leave their CPUs idle.
  const bool should_be_busy = spec.program != nullptr && !can_block(*spec.program) && spec.iterations == 0;
  if (should_be_busy && result.cpu_share < undisturbed_share) {
    result.warnings.push_back(
        fmt::format("the threads got only {} of their CPUs' time, so the host was not idle",
                    percentage(result.cpu_share)));
  }
  const auto [least, most] = std::ranges::minmax(result.rates);
  if (most > widest_agreement * least) {
    result.measured.regime = Regime::unsettled;
    result.warnings.push_back(
        fmt::format("the repeats disagree, from {} to {} ops/s", short_number(least), short_number(most)));
  }
  if (most == 0) result.warnings.emplace_back("no operation finished in the window; give a longer duration");
  if (result.simulated.status != RunStatus::ok) {
    result.warnings.push_back(
        fmt::format("the simulation is {}: {}", name_of(result.simulated.status), result.simulated.reason));
  }
}

int count_distinct(const std::vector<int>& cpus) {
  return static_cast<int>(std::set(cpus.begin(), cpus.end()).size());
}

// A point as it was measured.
struct Trial {
  Point point;
  Repeats repeats;
  std::string mismatch;  // why its simulation is not of the same thing
};

// Moves the point's threads to these CPUs, or says why it cannot.
std::string place_on(const std::vector<int>& cpus, const native::Job& job, Trial& trial) {
  RunSpec& spec = trial.point.shared;
  const int simulated = std::min(job.threads, count_distinct(job.cpus));
  if (trial.repeats[0]->cpus < simulated)
    return fmt::format("the threads shared {} real CPUs, but had {} simulated ones", trial.repeats[0]->cpus,
                       simulated);
  if (cpus == job.cpus) return "";
  const bool fits =
      std::ranges::all_of(cpus, [&](int cpu) { return cpu >= 0 && cpu < std::ssize(spec.machine->cpus); });
  if (!fits || std::min(job.threads, count_distinct(cpus)) != simulated ||
      (job.pinned && cpus.size() != job.cpus.size()))
    return fmt::format("the threads ran on CPUs {}, where the simulation cannot put them",
                       fmt::join(cpus, ", "));
  const std::set<int> allowed(cpus.begin(), cpus.end());
  spec.cpus.assign(allowed.begin(), allowed.end());
  if (job.pinned) spec.pinned_to.assign(cpus.begin(), cpus.end());
  trial.point.digest = Digest().add(fmt::format("{} {}", trial.point.digest, cpus)).hex();
  return "";
}

// `emitted` is the job as its program was written, which may have been for another machine.
Trial trial_of(Point point, Repeats repeats, const native::Job& job, const native::Job& emitted) {
  Trial trial{std::move(point), std::move(repeats)};
  if (trial.repeats.empty() || !trial.point.unsupported.empty()) return trial;
  const auto is_same_code = [&](const Repeat* repeat) {
    native::Job moved = job;
    moved.cpus = repeat->placed_on;
    return repeat->digest == digest_of(job) || repeat->digest == digest_of(emitted) ||
           repeat->digest == digest_of(moved);
  };
  // A file may hold several versions of a point, which must not be averaged.
  const bool has_same_code = std::ranges::any_of(trial.repeats, is_same_code);
  const Repeat* chosen =
      has_same_code ? *std::ranges::find_if(trial.repeats, is_same_code) : trial.repeats.back();
  std::erase_if(trial.repeats, [&](const Repeat* repeat) { return repeat->digest != chosen->digest; });
  trial.mismatch = place_on(chosen->placed_on.empty() ? emitted.cpus : chosen->placed_on, job, trial);
  if (!has_same_code) trial.mismatch = "the program that was measured has other code than the one simulated";
  return trial;
}

ComparedPoint compared(const Trial& trial, Summary simulated) {
  const Point& point = trial.point;
  const Repeats& repeats = trial.repeats;
  ComparedPoint result{.simulated = std::move(simulated)};
  Summary& measured = result.measured;
  measured.index = result.simulated.index = point.index;
  measured.params = result.simulated.params = point.params;
  const auto failed =
      std::ranges::find_if(repeats, [](const Repeat* one) { return one->status != RunStatus::ok; });
  if (repeats.empty() || failed != repeats.end()) {
    measured.status = repeats.empty() ? RunStatus::unsupported : (*failed)->status;
    measured.reason = repeats.empty() ? "the file has no figures for this point" : (*failed)->reason;
    return result;
  }
  add_figures(result, repeats);
  add_warnings(result, point.shared);
  if (!trial.mismatch.empty()) {
    result.warnings.push_back(trial.mismatch + ", so the two cannot be compared");
  } else if (measured.metrics.ops_per_s > 0) {
    result.error = result.simulated.metrics.ops_per_s / measured.metrics.ops_per_s - 1;
  }
  return result;
}

}  // namespace

std::vector<ComparedPoint> compare(const Experiment& experiment, const std::vector<std::size_t>& indices,
                                   std::vector<Repeat> repeats, SavedRuns& saved, const RunOptions& options,
                                   const std::optional<Experiment>& as_emitted) {
  const std::vector<native::Job> jobs = jobs_for(experiment);
  std::map<std::size_t, Repeats> by_point;
  for (const Repeat& repeat : repeats) {
    const auto job = std::ranges::find(jobs, repeat.label, &native::Job::label);
    if (job == jobs.end() || job->threads != repeat.threads) {
      throw InputError(
          repeat.place,
          fmt::format("the experiment has no point {} with {} threads; give the experiment and the flags "
                      "that were given with --emit",
                      in_quotes(repeat.label), repeat.threads));
    }
    by_point[job - jobs.begin()].push_back(&repeat);
  }

  std::vector<Trial> trials;
  std::vector<PlannedRun> runs;
  for (const std::size_t index : indices) {
    const bool was_other = as_emitted && as_emitted->size() == experiment.size();
    upgrade_repeats(repeats, was_other ? *as_emitted : experiment, index);
    const Trial& trial = trials.emplace_back(trial_of(experiment.point(index), by_point[index], jobs[index],
                                                      was_other ? job_for(*as_emitted, index) : jobs[index]));
    runs.push_back({trial.point.digest, [point = trial.point] { return point; }});
  }
  saved.run_missing(runs, options);

  std::vector<ComparedPoint> points =
      transformed(trials, [&](const Trial& trial) { return compared(trial, saved.at(trial.point.digest)); });
  for (ComparedPoint& point : points) {
    const auto baseline =
        std::find(indices.begin(), indices.end(), experiment.baseline_of(point.measured.index));
    if (baseline == indices.end()) continue;
    compare_with_baseline(point.measured, points[baseline - indices.begin()].measured);
    compare_with_baseline(point.simulated, points[baseline - indices.begin()].simulated);
  }
  return points;
}

}  // namespace spinlab::measure
