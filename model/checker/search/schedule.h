#pragma once

#include <optional>
#include <set>

#include "checker/search/counterexample.h"

namespace spinlab::checker {

struct ScheduleResult {
  std::optional<Counterexample> counterexample;  // with only its last events, if it is long
  std::int64_t events_left_out = 0;
  int rounds = 0;  // that every thread did; with a counterexample, the most that any began
  std::int64_t instructions = 0;
  bool is_stalled = false;  // the budget went on one wait, which is not proved to be a hang
  // What was still counting up or down at the end, and so may wrap later.
  std::set<int> counting_words;
  bool counts_privately = false;
};

// Runs one random interleaving, in which the threads contend hard, and now and then one is held up for long.
ScheduleResult run_schedule(const Program& program, const Slice& slice, Size size, std::uint64_t seed);

}  // namespace spinlab::checker
