#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checker/search/budget.h"
#include "checker/search/state.h"

namespace spinlab::checker {

struct SearchOptions {
  Size size;
  MemoryModel memory = MemoryModel::c11;
  bool widens = true;  // counts into ranges
  Budget budget;
};

// An execution that goes wrong.
struct Counterexample {
  struct Waiter {
    int thread;
    int pc;
    bool is_asleep;
  };

  Failure failure;
  std::vector<Event> events;
  bool was_widened = false;
  // Of a hang:
  std::size_t endless_from = 0;
  std::vector<Waiter> waiters;
};

struct SearchResult {
  Verdict verdict = Verdict::unfinished;
  std::int64_t states = 0;
  std::string why_unfinished;
  bool was_stopped = false;
  std::optional<Counterexample> counterexample;

  Abstractions abstractions;
  std::set<int> churning_words;
  std::set<int> counting_words;
  std::set<int> sites_reached;

  [[nodiscard]] bool widened() const {
    return !abstractions.widened_loops.empty() || !counting_words.empty();
  }
};

// Explores breadth first, so a counterexample is among the shortest.
SearchResult search(const Program& program, const Slice& slice, const SearchOptions& options);

// The values of Program::words that the executions of one round can end with, as litmus tests ask.
std::set<std::vector<Word>> final_values(const Program& program, int threads, MemoryModel memory);

}  // namespace spinlab::checker
