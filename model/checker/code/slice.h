#pragma once

#include <vector>

#include "checker/code/footprint.h"
#include "checker/code/spin_counts.h"

namespace spinlab::checker {

// A backward slice: the instructions that can affect what threads do to each other, or can go wrong. A delay
// that is proved harmless falls outside it, with the counts, random numbers and loops that only set its
// length.
struct Slice {
  std::vector<Instruction> code;  // the program's, with each timeout turned into more waiting
  SpinCounts counts;
  std::vector<std::vector<WordSet>> words;  // by thread and instruction
  WordSet only_updated;
  WordSet mixed;                // the words that some mixed-size access may name
  WordSet plain;                // the words that some plain access may name
  std::vector<bool> may_fault;  // by instruction, as in OperandBounds

  std::vector<int> next_kept;               // for each instruction, the first from there on that matters
  std::vector<std::vector<Register>> live;  // before each that matters: the variables that are still needed
  std::vector<bool> writes_a_needed_value;  // false for a store to a word whose value nobody uses
  WordSet needed_words;                     // whose values are followed; 0 is written to the others
  bool needs_private_arrays = false;
  // By instruction: an access to words that get only relaxed loads and stores, and whose values nobody uses.
  std::vector<bool> is_inert;
  bool is_symmetric = false;  // nothing that matters depends on a thread's number
};

// With `keep_values`, every word's value matters.
Slice slice_of(const Program& program, int threads, bool keep_values);

}  // namespace spinlab::checker
