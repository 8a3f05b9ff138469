#include "commands/measure/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "commands/measure/jobs.h"
#include "output/text_table.h"
#include "program/opcodes.h"

namespace spinlab::measure {
namespace {

using Repeats = std::vector<const Repeat*>;

bool can_block(const Program& program) {
  return std::ranges::any_of(program.code, [](const Instruction& i) {
    return i.op == Op::sleep || i.op == Op::wait_for_io || i.op == Op::futex_wait;
  });
}

void add_figures(ComparedPoint& result, const Repeats& repeats) {
  Sample fairness;
  Sample shares;
  Metrics& metrics = result.measured.metrics;
  metrics.ops = 0;
  for (const Repeat* repeat : repeats) {
    result.rates.push_back(repeat->rate());
    shares.push_back(repeat->cpu_share);
    if (repeat->ops > 0) fairness.push_back(repeat->fairness);
    metrics.ops += repeat->ops;
  }
  metrics.ops_per_s = mean_of(result.rates);
  metrics.ops_per_s_ci95 = ci95_of(result.rates);
  if (!fairness.empty()) metrics.fairness = mean_of(fairness);
  result.cpu_share = mean_of(shares);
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

void add_measured(ComparedPoint& result, const Point& point, const native::Job& job, const Repeats& repeats) {
  Summary& measured = result.measured;
  measured.index = point.index;
  measured.params = point.params;
  const auto failed =
      std::ranges::find_if(repeats, [](const Repeat* one) { return one->status != RunStatus::ok; });
  if (repeats.empty() || failed != repeats.end()) {
    measured.status = repeats.empty() ? RunStatus::unsupported : (*failed)->status;
    measured.reason = repeats.empty() ? "the file has no figures for this point" : (*failed)->reason;
    return;
  }
  add_figures(result, repeats);
  add_warnings(result, point.shared);
  if (repeats[0]->digest != digest_of(job)) {
    result.warnings.emplace_back(
        "the program that was measured has other code or other CPUs than the one simulated");
  }
  const int cpus = std::min(job.threads, static_cast<int>(std::set(job.cpus.begin(), job.cpus.end()).size()));
  if (repeats[0]->cpus < cpus) {
    result.warnings.push_back(fmt::format(
        "the threads shared {} real CPUs, but had {} simulated ones, so the two cannot be compared",
        repeats[0]->cpus, cpus));
  } else if (measured.metrics.ops_per_s > 0) {
    result.error = result.simulated.metrics.ops_per_s / measured.metrics.ops_per_s - 1;
  }
}

}  // namespace

std::vector<ComparedPoint> compare(const Experiment& experiment, const std::vector<std::size_t>& indices,
                                   const std::vector<Repeat>& repeats, const RunOptions& options) {
  std::vector<native::Job> jobs;
  jobs.reserve(experiment.size());
  for (std::size_t index = 0; index < experiment.size(); ++index) jobs.push_back(job_for(experiment, index));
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

  std::map<std::size_t, ComparedPoint> points;
  run_points(experiment, indices, options, [&](Summary summary) {
    ComparedPoint& point = points[summary.index];
    point.simulated = std::move(summary);
  });
  for (auto& [index, point] : points)
    add_measured(point, experiment.point(index), jobs[index], by_point[index]);
  std::vector<ComparedPoint> results;
  for (auto& [index, point] : points) {
    if (const auto baseline = experiment.baseline_of(index); baseline && points.contains(*baseline)) {
      compare_with_baseline(point.measured, points.at(*baseline).measured);
      compare_with_baseline(point.simulated, points.at(*baseline).simulated);
    }
    results.push_back(point);
  }
  return results;
}

}  // namespace spinlab::measure
