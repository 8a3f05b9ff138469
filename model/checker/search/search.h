#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checker/search/budget.h"
#include "checker/search/counterexample.h"

namespace spinlab::checker {

struct SearchOptions {
  Size size;
  MemoryModel memory = MemoryModel::c11;
  bool widens = true;  // counts into ranges
  Budget budget;
  bool may_bound_early_wakes = true;
  bool reduces = true;  // as MemoryRules lists. The search without them is the tests' reference
};

struct SearchResult {
  Verdict verdict = Verdict::unfinished;
  std::int64_t states = 0;
  std::string why_unfinished;
  bool was_stopped = false;
  std::optional<Counterexample> counterexample;

  RunLog log;
  std::set<int> churning_words;
  std::set<int> counting_words;
  // Set if executions with more spurious wake-ups and timeouts than this were left out.
  std::optional<int> most_early_wakes;

  [[nodiscard]] bool widened() const {
    return !log.widened_loops.empty() || log.widened_a_draw || !counting_words.empty();
  }
};

// The rules that a search starts with. They take seq_cst for acq_rel.
MemoryRules rules_for(const Program& program, Size size, MemoryModel memory);
// Whether that allows the program more than RC11 does.
bool needs_exact_seq_cst(const MemoryRules& rules);

// Explores breadth first, so a counterexample is among the shortest that need so few early wake-ups.
SearchResult search(const Program& program, const Slice& slice, const SearchOptions& options);

// The values of Program::words that the executions of one round can end with, as litmus tests ask. It gives
// nothing if an execution has a violation, such as a race.
std::optional<std::set<std::vector<Word>>> final_values(const Program& program, int threads,
                                                        MemoryModel memory);

}  // namespace spinlab::checker
