#include "commands/grade/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "engine/transformed.h"
#include "experiment/check_request.h"
#include "output/figures.h"
#include "settings/units.h"
#include "simulation/simulate.h"

namespace spinlab::grade {
namespace {

// A browser's tab has little memory, and a student little patience.
constexpr std::int64_t most_states = 1'000'000;
// A run may take this many steps, or this many times as many as the starting code does if that is more.
constexpr std::int64_t least_step_budget = 30'000'000;
constexpr std::int64_t steps_for_each_starting_step = 10;
// A thread starves if it finishes less than this part of an even share of the operations.
constexpr double least_share = 0.1;

class StepBudget : public Observer {
 public:
  struct Spent : std::exception {};

  explicit StepBudget(std::int64_t most) : most_(most) {}

  // A thread that runs alone needs no events, so has_seen_enough would come too late.
  void on_step(const Step& /*step*/) override {
    if (++steps_ > most_) throw Spent();
  }
  [[nodiscard]] std::int64_t steps() const { return steps_; }

 private:
  std::int64_t most_;
  std::int64_t steps_ = 0;
};

struct Trial {
  Metrics metrics;
  std::string failure;     // why there are no metrics
  std::string starvation;  // empty if nobody starves
  std::int64_t steps = 0;
};

std::string starvation_in(const RunResult& run) {
  const std::size_t threads = run.ops_by_thread.size();
  const auto least = std::ranges::min_element(run.ops_by_thread);
  if (run.ops == 0) return "No thread finishes an operation.";
  if (static_cast<double>(*least * threads) < least_share * static_cast<double>(run.ops)) {
    return fmt::format("Of {} threads, thread {} does {} of the {} operations.", threads,
                       least - run.ops_by_thread.begin(), *least, run.ops);
  }
  if (run.starved_threads == 0) return "";
  return fmt::format("Of {} threads, one waits for the lock through the whole second half of the run.",
                     threads);
}

Trial run_point(const Point& point, std::int64_t most_steps) {
  if (!point.unsupported.empty()) return {.failure = "The lock cannot run here: " + point.unsupported};
  StepBudget budget(most_steps);
  std::vector<RunResult> runs;
  Trial trial;
  for (const Replica& replica : point.replicas) {
    try {
      runs.push_back(simulate(point.spec(replica), &budget));
    } catch (const StepBudget::Spent&) {
      return {.failure = fmt::format("The run was stopped after {} million steps: the lock spins far more "
                                     "than the starting code, or never ends.",
                                     most_steps / 1'000'000)};
    }
    const RunResult& run = runs.back();
    if (run.status == RunStatus::program_error) throw InputError({}, run.reason);
    if (run.status != RunStatus::ok) return {.failure = "The run goes wrong: " + for_students(run.reason)};
    if (trial.starvation.empty()) trial.starvation = starvation_in(run);
  }
  trial.metrics = summarise(point, runs).metrics;
  trial.steps = budget.steps();
  return trial;
}

// On a machine with no noise, the same core wins every race, which is no fault of the lock's.
Trial run_trial(const Experiment& experiment, std::int64_t most_steps) {
  const Point point = experiment.point(0);
  Trial trial = run_point(point, most_steps);
  if (!trial.starvation.empty() && trial.failure.empty() && point.shared.machine->coherence.noise == 0) {
    const Trial noisy = run_point(experiment.point(0, {{"machine.coherence.noise", "0.25"}}), most_steps);
    if (noisy.failure.empty()) trial.starvation = noisy.starvation;
  }
  return trial;
}

bool is_within(const Goal& goal, double value) {
  return value >= goal.at_least.value_or(value) && value <= goal.at_most.value_or(value);
}

// Three digits, or as many as it takes to show on which side of the bound the value lies.
std::string beside_bound(const Goal& goal, double value) {
  int digits = 3;
  const auto rounded = [&] { return parse_real(fmt::format("{:.{}g}", value, digits)); };
  while (digits < 12 && is_within(goal, rounded()) != is_within(goal, value)) ++digits;
  return in_digits(value, digits);
}

Outcome compare(const Goal& goal, const MetricInfo& metric, const Metrics& own, const Metrics& starting) {
  const double value = own.*metric.member;
  if (!std::isfinite(value)) return {false, fmt::format("The run gives no `{}`.", metric.name)};
  const double judged = goal.relative ? value / starting.*metric.member : value;
  std::string finding =
      fmt::format("`{}` is {}", metric.name, goal.relative ? in_digits(value) : beside_bound(goal, value));
  if (goal.relative) {
    finding += judged == 1 ? ", as with the starting code"
                           : ", or " + beside_bound(goal, judged) + " times what the starting code gives";
  }
  if (is_within(goal, judged)) return {true, finding + "."};
  const bool is_low = judged < goal.at_least.value_or(judged);
  return {false, fmt::format("{}; it must be at {} {}{}.", finding, is_low ? "least" : "most",
                             in_digits((is_low ? goal.at_least : goal.at_most).value_or(0), 12),
                             goal.relative ? " times that" : "")};
}

}  // namespace

bool all_met(const std::vector<Outcome>& outcomes) {
  return std::ranges::all_of(outcomes, [](const Outcome& outcome) { return outcome.met; });
}

Judge::Judge(Exercise exercise) : exercise_(std::move(exercise)) {
  for (const Goal& goal : exercise_.goals) {
    if (goal.check) continue;
    if (setup_of(goal) == setups_.size()) {
      const Trial start = run_trial(experiment_for(exercise_, goal.settings, lock_with(exercise_.code)),
                                    std::numeric_limits<std::int64_t>::max());
      setups_.push_back({goal.settings, start.metrics,
                         std::max(least_step_budget, steps_for_each_starting_step * start.steps)});
    }
    if (goal.metric && goal.relative &&
        !(setups_[setup_of(goal)].of_starting_code.*goal.metric->member > 0)) {
      throw InputError(exercise_.code.place(),
                       fmt::format("the goal {} is relative, but this code gives no `{}`",
                                   in_quotes(goal.text), goal.metric->name));
    }
  }
}

std::size_t Judge::setup_of(const Goal& goal) const {
  return std::ranges::find(setups_, goal.settings, &Setup::settings) - setups_.begin();
}

std::vector<Outcome> Judge::judge(const Node& lock, const OnProgress& on_progress) const {
  const std::vector<Experiment> experiments = transformed(
      setups_, [&](const Setup& setup) { return experiment_for(exercise_, setup.settings, lock); });

  // A broken lock's speed means nothing, and its runs are the slowest to end.
  const std::vector<Goal>& goals = exercise_.goals;
  std::vector<Outcome> outcomes(goals.size());
  std::string failure;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const std::optional<checker::MemoryModel> memory = goals[i].check;
    if (!memory) continue;
    const checker::Report report = check_lock(lock, *memory, on_progress);
    outcomes[i] = {report.verdict == checker::Verdict::verified, report.explanation};
    if (report.violation)
      failure = fmt::format("Not measured, as the lock is broken ({}).", name_of(*report.violation));
  }

  std::vector<Trial> trials;
  std::string starvation;
  for (std::size_t i = 0; i < setups_.size() && failure.empty(); ++i) {
    on_progress(static_cast<double>(i) / static_cast<double>(setups_.size()));
    failure = trials.emplace_back(run_trial(experiments[i], setups_[i].most_steps)).failure;
    if (starvation.empty()) starvation = trials.back().starvation;
  }
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const Goal& goal = goals[i];
    if (goal.check) continue;
    if (!failure.empty()) {
      outcomes[i] = {false, failure};
    } else if (goal.metric) {
      const std::size_t setup = setup_of(goal);
      outcomes[i] = compare(goal, *goal.metric, trials[setup].metrics, setups_[setup].of_starting_code);
    } else {
      outcomes[i] = {starvation.empty(), starvation.empty() ? "Every thread gets its turns." : starvation};
    }
  }
  return outcomes;
}

checker::Report check_lock(const Node& lock, checker::MemoryModel memory, const OnProgress& on_progress) {
  checker::Request request = check_request({.lock = lock, .memory = memory});
  request.most_states = most_states;
  request.progress = [&](std::int64_t states) {
    on_progress(-static_cast<double>(states));
    return true;
  };
  checker::Report report = checker::check(request);
  if (report.verdict == checker::Verdict::unfinished && report.states >= most_states) {
    report.explanation =
        "The check gave up after a million states, so nothing is proved. A simpler lock has fewer.";
  }
  return report;
}

std::string for_students(std::string message) {
  for (const auto& [opening, ending] :
       {std::pair(" (if so long a wait", ")"), {"\nThis is at the point", "\n"}}) {
    const std::size_t from = message.find(opening);
    if (from == std::string::npos) continue;
    const std::size_t to = message.find(ending, from + 1);
    message.erase(from, to == std::string::npos ? to : to + 1 - from);
  }
  return message;
}

}  // namespace spinlab::grade
