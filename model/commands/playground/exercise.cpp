#include "commands/playground/exercise.h"

#include <fmt/format.h>

#include <cmath>

#include "commands/teach/wording.h"
#include "experiment/check_request.h"
#include "experiment/input/yaml.h"
#include "experiment/runner.h"
#include "settings/keys.h"

namespace spinlab::playground {
namespace {

// A browser's tab has little memory, and a student little patience.
constexpr std::int64_t most_states = 1'000'000;

struct MetricName {
  static TypeInfo describe() {
    TypeInfo type{.kind = TypeInfo::Kind::choice};
    for (const MetricInfo& metric : metric_table()) type.choices.emplace_back(metric.name);
    return type;
  }
  static MetricInfo read(const Node& node, double /*gigahertz*/) {
    return metric_table()[read_choice(node, describe().choices)];
  }
};

struct Settings {
  static TypeInfo describe() { return Named(Text{}).describe(); }
  static Node read(const Node& node, double /*gigahertz*/) {
    for (const Node::Entry& entry : node.entries()) {
      if (entry.key == "lock" || !entry.value.is_scalar()) {
        throw InputError(
            entry.place,
            "a setting has one plain value, such as `workload.hold: 50ns`; the lock is the student's");
      }
    }
    return node;
  }
};

Keys<Goal> goal_keys() {
  using checker::MemoryModel;
  return Keys<Goal>()
      .add("text", &Goal::text, Text{}, "The goal, for the student", required)
      .add("settings", &Goal::settings, Settings{}, "Keys that differ from the exercise's")
      .add("metric", &Goal::metric, MetricName{}, "What to measure")
      .add("at_least", &Goal::at_least, Real{}, "The lowest value that passes")
      .add("at_most", &Goal::at_most, Real{}, "The highest value that passes")
      .add("relative", &Goal::relative, Boolean{},
           "Whether the bounds are factors of the starting code's value")
      .add("check", &Goal::check, Choice<MemoryModel>{{"c11", MemoryModel::c11}, {"sc", MemoryModel::sc}},
           "The memory model under which the lock must be verified")
      .check([](Goal& goal, const Node& map) {
        const bool is_bounded = goal.at_least || goal.at_most;
        if (goal.check ? goal.metric || is_bounded : !goal.metric || !is_bounded)
          throw InputError(map.place(),
                           "a goal has either `check`, or `metric` with `at_least` or `at_most`");
      });
}

Experiment experiment_for(const Exercise& exercise, const Goal& goal, const Node& code) {
  Node file = default_settings();
  for (const Node::Entry& entry : exercise.settings.entries()) file.set(entry);
  for (const Node::Entry& entry : goal.settings.entries()) file.set(entry);
  file.set("lock", Node::map({{"code", code}}));
  return Experiment::from_node(file);
}

Outcome measure(const Exercise& exercise, const Goal& goal, const MetricInfo& metric, const Node& code) {
  const auto run = [&](const Node& lock) {
    return run_all(experiment_for(exercise, goal, lock), {.jobs = 1})[0];
  };
  const Summary summary = run(code);
  if (summary.status != RunStatus::ok) return {false, "The run goes wrong: " + summary.reason};
  double value = summary.metrics.*metric.member;
  if (std::isnan(value)) return {false, fmt::format("The run gives no `{}`.", metric.name)};
  std::string finding = fmt::format("`{}` is {}", metric.name, teach::spell_rounded(value));
  if (goal.relative) {
    value /= run(exercise.code).metrics.*metric.member;
    if (!std::isfinite(value)) return {false, "The starting code gives no figure to compare with."};
    finding += value == 1
                   ? ", as with the starting code"
                   : fmt::format(", or {} times what the starting code gives", teach::spell_rounded(value));
  }
  return {value >= goal.at_least.value_or(value) && value <= goal.at_most.value_or(value), finding + "."};
}

}  // namespace

Node default_settings() {
  return Node::map({{"machine", "toy"},
                    {"kernel", "bare"},
                    {"threads", "4"},
                    {"workload.hold", "300ns"},
                    {"workload.think", "200ns"},
                    {"warmup", "20us"},
                    {"duration", "200us"},
                    {"replicas", "2"}});
}

Exercise read_exercise(const std::string& yaml, const std::string& file) {
  static const auto keys =
      Keys<Exercise>()
          .add("title", &Exercise::title, Text{}, "A few words for the menu", required)
          .add("task", &Exercise::task, Text{}, "What the student is to do", required)
          .add("hint", &Exercise::hint, Text{}, "Shown when asked for")
          .add("settings", &Exercise::settings, Settings{}, "An experiment's keys, such as `threads`")
          .add("code", &Exercise::code, Any{}, "The lock that the student starts from", required)
          .add("solution", &Exercise::solution, Any{},
               "A lock that meets the goals; it stays out of the page")
          .add("goals", &Exercise::goals, ListOf(goal_keys()), "What the lock must achieve", required)
          .check([](Exercise& exercise, const Node& map) {
            if (exercise.goals.empty()) throw InputError(map.place_of("goals"), "an exercise needs a goal");
            for (const Goal& goal : exercise.goals) experiment_for(exercise, goal, exercise.code);
          });
  return keys.read(without_format(parse_yaml(yaml, file)));
}

checker::Report check_code(const Node& code, checker::MemoryModel memory, const OnProgress& on_progress) {
  checker::Request request = check_request({.lock = Node::map({{"code", code}}), .memory = memory});
  request.most_states = most_states;
  request.progress = [&](std::int64_t states) {
    on_progress(-static_cast<double>(states));
    return true;
  };
  return checker::check(request);
}

std::vector<Outcome> judge(const Exercise& exercise, const Node& code, const OnProgress& on_progress) {
  std::vector<Outcome> outcomes;
  for (const Goal& goal : exercise.goals) {
    on_progress(static_cast<double>(outcomes.size()) / static_cast<double>(exercise.goals.size()));
    if (goal.check) {
      const checker::Report report = check_code(code, *goal.check, on_progress);
      outcomes.push_back({report.verdict == checker::Verdict::verified, report.explanation});
    } else if (goal.metric) {
      outcomes.push_back(measure(exercise, goal, *goal.metric, code));
    }
  }
  return outcomes;
}

}  // namespace spinlab::playground
