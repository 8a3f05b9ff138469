#pragma once

#include <vector>

#include "checker/search/budget.h"
#include "checker/search/counterexample.h"
#include "checker/search/stepper.h"
#include "checker/string_table.h"

namespace spinlab::checker {

// A state hangs if the threads cannot all finish once every write has reached every thread, without the help
// of a spurious wake-up. From there on memory is sequentially consistent, so this is a small search of its
// own.
class HangFinder {
 public:
  HangFinder(Stepper::Code code, const MemoryRules& rules, Budget& budget);

  [[nodiscard]] bool can_finish(const State& state);
  [[nodiscard]] std::int64_t bytes() const { return states_.bytes(); }

  // Runs a traced state that cannot finish into the loop that it never leaves, and then each thread once
  // round.
  Counterexample hang_from(State state);

 private:
  [[nodiscard]] State settled(State state) const;
  int number_of(State& state);
  int number_once_settled(State state);
  // Gives `none` for an end: all are done, or one has failed, which the main search will report.
  std::vector<int> successors(int number, int first_thread);
  std::vector<int> path_to_last_loop(int start);

  Stepper::Code code_;
  MemoryRules rules_;
  Stepper stepper_;
  Budget& budget_;
  StringTable states_;
  std::vector<bool> finishes_;
  std::vector<int> visited_in_;
  int search_ = 0;
  ByteWriter key_;
};

}  // namespace spinlab::checker
