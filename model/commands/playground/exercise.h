#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/check.h"
#include "experiment/summary.h"
#include "settings/node.h"

// A task for a student, judged by simulating or checking the lock that they write.
namespace spinlab::playground {

// Told what fraction of the work is done. A check cannot know, and gives minus its number of states.
using OnProgress = std::function<void(double done)>;

// It bounds a metric, or else asks for a check.
struct Goal {
  std::string text;
  Node settings;  // over those of the exercise
  std::optional<MetricInfo> metric;
  std::optional<double> at_least;
  std::optional<double> at_most;
  bool relative = false;  // the bounds are factors of what the starting code gives
  std::optional<checker::MemoryModel> check;
};

struct Exercise {
  std::string title;
  std::string task;
  std::string hint;
  Node settings;  // an experiment's keys, each with one plain value
  Node code;
  std::optional<Node> solution;
  std::vector<Goal> goals;
};

// Short runs on the smallest machine: what an exercise has unless it says otherwise, and what free play
// starts on.
Node default_settings();

struct Outcome {
  bool met = false;
  std::string finding;
};

// `file` names the text in errors. Throws InputError.
Exercise read_exercise(const std::string& yaml, const std::string& file);

// One outcome for each goal. Throws an InputError if the code does not compile.
std::vector<Outcome> judge(const Exercise& exercise, const Node& code, const OnProgress& on_progress);

checker::Report check_code(const Node& code, checker::MemoryModel memory, const OnProgress& on_progress);

}  // namespace spinlab::playground
