#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "commands/grade/exercise.h"

// Decides whether a lock solves an exercise. The playground and `grade` share it.
namespace spinlab::grade {

// Told what fraction of the work is done. A check cannot know, and gives minus its number of states.
using OnProgress = std::function<void(double done)>;

struct Outcome {
  bool met = false;
  std::string finding;
};

bool all_met(const std::vector<Outcome>& outcomes);

// Several threads may use one judge.
class Judge {
 public:
  // Runs the starting code, with which goals compare. Throws an InputError if a goal needs a figure that it
  // does not give.
  explicit Judge(Exercise exercise);

  [[nodiscard]] const Exercise& exercise() const { return exercise_; }

  // One outcome for each goal. `lock` is as for Part::load. The work is bounded by counts and not by the
  // clock, so every host gives the same verdict. Throws an InputError if the lock's code has an error.
  [[nodiscard]] std::vector<Outcome> judge(
      const Node& lock, const OnProgress& on_progress = [](double) {}) const;

 private:
  // Goals with the same settings share a run.
  struct Setup {
    Node settings;
    Metrics of_starting_code;
    std::int64_t most_steps = 0;
  };

  [[nodiscard]] std::size_t setup_of(const Goal& goal) const;

  Exercise exercise_;
  std::vector<Setup> setups_;
};

checker::Report check_lock(const Node& lock, checker::MemoryModel memory, const OnProgress& on_progress);

// A run's message without its advice on keys, which a student cannot set.
std::string for_students(std::string message);

}  // namespace spinlab::grade
