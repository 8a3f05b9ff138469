#pragma once

#include <vector>

#include "checker/search/state.h"

namespace spinlab::checker {

// An execution that goes wrong.
struct Counterexample {
  struct Waiter {
    int thread;
    int pc;
    bool is_asleep;
  };

  Failure failure;
  std::vector<Event> events;
  WordSet known_words;       // whose values the events give truly
  bool has_ranges = false;   // it was found with counts followed as ranges
  bool was_widened = false;  // and one became a range on the way
  // Of a hang:
  std::size_t doomed_from = 0;  // after this many events, the threads can no longer finish
  std::size_t endless_from = 0;
  std::vector<Waiter> waiters;
};

}  // namespace spinlab::checker
