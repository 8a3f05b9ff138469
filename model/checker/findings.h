#pragma once

#include <optional>

#include "checker/coverage.h"
#include "checker/search/counterexample.h"

namespace spinlab::checker {

struct Findings {
  Report report;  // with no violation or trace yet
  Coverage coverage;
  std::optional<Counterexample> counterexample;
  std::size_t failed_trial = 0;
  bool is_from_schedule = false;  // then it is an interleaving, which no order rules out
  std::int64_t events_left_out = 0;
  bool was_stopped = false;
  std::optional<int> most_early_wakes;  // as in SearchResult
};

// Explores every execution of each trial, until one is broken.
Findings explore_trials(const Request& request, const Trials& trials);

// Adds one schedule of many rounds for each trial, unless the lock is broken already.
void add_long_schedules(Findings& findings, const Request& request, const Trials& trials);

}  // namespace spinlab::checker
