#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>

#include "checker/unfinished.h"

namespace spinlab::checker {

// Thrown when the caller asks for a stop, which ends the whole check.
class Stopped : public Unfinished {
 public:
  Stopped() : Unfinished("The check was stopped.") {}
};

// Counts work and not time, so that the same input always gives the same verdict.
struct Budget {
  std::int64_t most_states = 0;
  std::function<bool(std::int64_t more_states)> progress;

  void spend(std::int64_t states, std::int64_t bytes) {
    constexpr std::int64_t bytes_per_state = 180;
    constexpr std::int64_t least_bytes = 100'000'000;
    constexpr int states_per_report = 4096;
    if (states > most_states)
      throw Unfinished("The budget of " + std::to_string(most_states) + " states ran out.");
    if (bytes > std::max(least_bytes, most_states * bytes_per_state))
      throw Unfinished("The memory for a budget of " + std::to_string(most_states) + " states ran out.");
    if (++calls % states_per_report == 0 && progress && !progress(states_per_report)) throw Stopped();
  }

  std::int64_t calls = 0;
};

}  // namespace spinlab::checker
