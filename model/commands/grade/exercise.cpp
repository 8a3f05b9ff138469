#include "commands/grade/exercise.h"

#include <algorithm>

#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "settings/keys.h"

namespace spinlab::grade {
namespace {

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
      if (part_of(entry.key) == PartKind::lock || !entry.value.is_scalar()) {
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

Keys<Answer> answer_keys() {
  return Keys<Answer>()
      .add("why", &Answer::name, Text{}, "What is right or wrong about it", required)
      .add("code", &Answer::code, Any{}, "The lock", required);
}

// Reads a list of answer_keys() into Exercise::answers.
auto answers_that(bool solve) {
  return [solve](Exercise& exercise, const std::vector<Answer>& answers) {
    for (const Answer& one : answers)
      exercise.answers.push_back({(solve ? "right: " : "wrong: ") + one.name, one.code, solve});
  };
}

void add_solution(Exercise& exercise, const Node& code) {
  exercise.answers.push_back({"the solution", code, true});
}

void add_standing_goals(Exercise& exercise) {
  if (std::ranges::none_of(exercise.goals, [](const Goal& goal) { return goal.check.has_value(); }))
    exercise.goals.push_back({.text = "Be a lock that Check verifies.", .check = checker::MemoryModel::c11});
  if (!exercise.may_starve) exercise.goals.push_back({.text = "Let no thread starve."});
}

const Keys<Exercise>& keys() {
  static const auto table =
      Keys<Exercise>()
          .add("title", &Exercise::title, Text{}, "A few words for the menu", required)
          .add("task", &Exercise::task, Text{}, "What the student is to do", required)
          .add("hint", &Exercise::hint, Text{}, "Shown when asked for")
          .add("settings", &Exercise::settings, Settings{}, "An experiment's keys, such as `threads`")
          .add("code", &Exercise::code, Any{}, "The lock that the student starts from", required)
          .add("solution", add_solution, Any{}, "A lock that meets the goals; it stays out of the page")
          .add("other_solutions", answers_that(true), ListOf(answer_keys()),
               "More locks that must meet the goals")
          .add("wrong_answers", answers_that(false), ListOf(answer_keys()), "Locks that must miss a goal")
          .add("may_starve", &Exercise::may_starve, Boolean{}, "Whether a lock may starve a thread, and pass")
          .add("goals", &Exercise::goals, ListOf(goal_keys()), "What the lock must achieve", required)
          .check([](Exercise& exercise, const Node& map) {
            if (exercise.goals.empty()) throw InputError(map.place_of("goals"), "an exercise needs a goal");
            for (const Goal& goal : exercise.goals)
              experiment_for(exercise, goal.settings, lock_with(exercise.code));
            add_standing_goals(exercise);
            exercise.answers.insert(std::ranges::find(exercise.answers, false, &Answer::solves),
                                    {"the starting code", exercise.code});
          });
  return table;
}

// Another workload need not have the parameters that were set for the last.
Node overlaid(Node settings, const Node& changes) {
  const Node* workload = changes.find("workload");
  const Node* last = settings.find("workload");
  if (workload != nullptr && *workload != (last != nullptr ? *last : Node("critical-section")))
    std::erase_if(settings.entries(),
                  [](const Node::Entry& old) { return old.key.starts_with("workload."); });
  for (const Node::Entry& entry : changes.entries()) settings.set(entry);
  return settings;
}

}  // namespace

std::string find_exercise(const std::string& name_or_path) {
  if (is_file(name_or_path)) return name_or_path;
  const std::vector<std::string> names = bundled_names(exercises_folder);
  for (const std::string& name : names) {
    const std::size_t dash = name.find('-');
    if (name_or_path == name.substr(0, dash) || name_or_path == name.substr(dash + 1))
      return find_bundled(exercises_folder, name).value_or(name);
  }
  if (const auto bundled = find_bundled(exercises_folder, name_or_path)) return *bundled;
  throw InputError(
      {}, in_quotes(name_or_path) + " is neither a file nor a bundled exercise; expected " + one_of(names));
}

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

const TypeInfo& exercise_keys() {
  return keys().describe();
}

Exercise read_exercise(const Node& file) {
  return keys().read(without_format(file));
}

Exercise load_exercise(const std::string& name_or_path) {
  return read_exercise(read_yaml(find_exercise(name_or_path)));
}

Node lock_with(const Node& code) {
  return Node::map({{"code", code}}, code.place());
}

Node settings_of(const Exercise& exercise) {
  return overlaid(default_settings(), exercise.settings);
}

Experiment experiment_for(const Exercise& exercise, const Node& goal_settings, const Node& lock) {
  Node file = overlaid(settings_of(exercise), goal_settings);
  file.set("lock", lock);
  return Experiment::from_node(file);
}

}  // namespace spinlab::grade
