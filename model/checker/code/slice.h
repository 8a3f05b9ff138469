#pragma once

#include <vector>

#include "checker/code/footprint.h"
#include "checker/code/spin_counts.h"

namespace spinlab::checker {

// The part of a program that can affect what threads do to each other. Delays fall outside it, and with them
// the counts, random numbers and loops that only set their length.
struct Slice {
  std::vector<Instruction> code;  // the program's, with each timeout turned into more waiting
  SpinCounts counts;
  std::vector<std::vector<WordSet>> words;  // by thread and instruction
  WordSet only_updated;

  std::vector<int> next_kept;               // for each instruction, the first from there on that matters
  std::vector<std::vector<Register>> live;  // before each that matters: the variables that are still needed
  std::vector<bool> writes_a_needed_value;  // false for a store to a word whose value nobody uses
  bool needs_private_arrays = false;
};

// With `keep_values`, every word's value matters.
Slice slice_of(const Program& program, int threads, bool keep_values);

}  // namespace spinlab::checker
