#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>

#include "checker/unfinished.h"

namespace spinlab::checker {

// Thrown when the caller asks for a stop, which ends the whole check.
class Stopped : public Unfinished {
 public:
  Stopped() : Unfinished("The check was stopped.") {}
};

// Counts states and bytes and not time, so that the same input always gives the same verdict.
struct Budget {
  std::int64_t most_states = 0;
  std::function<bool(std::int64_t more_states)> progress;

  // `states` are those of one search, and `bytes` those of all that are under way.
  void spend(std::int64_t states, std::int64_t bytes) {
    constexpr std::int64_t bytes_per_state = 180;
    constexpr std::int64_t megabyte = 1'000'000;
    constexpr int states_per_report = 4096;
    const std::int64_t most_bytes = std::max(100 * megabyte, most_states * bytes_per_state);
    peak_states = std::max(peak_states, states);
    if (states > most_states) throw Unfinished(fmt::format("The budget of {} states ran out.", most_states));
    if (bytes > most_bytes)
      throw Unfinished(fmt::format("The budget of {} MB of memory ran out.", most_bytes / megabyte));
    if (++calls % states_per_report == 0 && progress && !progress(states_per_report)) throw Stopped();
  }

  std::int64_t calls = 0;
  std::int64_t peak_states = 0;
};

}  // namespace spinlab::checker
