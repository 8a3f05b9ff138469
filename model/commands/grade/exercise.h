#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/check.h"
#include "experiment/experiment.h"
#include "experiment/summary.h"
#include "settings/node.h"
#include "settings/value_types.h"

// A task for a student, as a teacher writes it.
namespace spinlab::grade {

inline constexpr const char* exercises_folder = "configs/exercises";

// It bounds a metric, or asks for a check. With neither, it is the goal that nobody starves.
struct Goal {
  std::string text;
  Node settings;  // over those of the exercise
  std::optional<MetricInfo> metric;
  std::optional<double> at_least;
  std::optional<double> at_most;
  bool relative = false;  // the bounds are factors of what the starting code gives
  std::optional<checker::MemoryModel> check;
};

// A lock whose verdict the teacher knows.
struct Answer {
  std::string name;
  Node code;
  bool solves = false;
};

struct Exercise {
  std::string title;
  std::string task;
  std::string hint;
  Node settings;  // an experiment's keys, each with one plain value
  Node code;
  std::vector<Answer> answers;  // the solutions, then the starting code and the wrong answers
  bool may_starve = false;
  // The teacher's, and then those that every exercise has: a verified lock, in which nobody starves.
  std::vector<Goal> goals;
};

// Short runs on the smallest machine: what an exercise has unless it says otherwise, and what free play
// starts on.
Node default_settings();

const TypeInfo& exercise_keys();

// Throws InputError.
Exercise read_exercise(const Node& file);
// The location of a file, or of a bundled exercise by its name ("1-ttas"), its number or its word ("ttas").
std::string find_exercise(const std::string& name_or_path);
Exercise load_exercise(const std::string& name_or_path);

// Its own settings over the defaults.
Node settings_of(const Exercise& exercise);

// The lock part that has this code.
Node lock_with(const Node& code);
// The one point on which a goal with these settings measures `lock`. Throws an InputError.
Experiment experiment_for(const Exercise& exercise, const Node& goal_settings, const Node& lock);

}  // namespace spinlab::grade
