#pragma once

#include <bitset>
#include <vector>

#include "program/bytecode.h"

namespace spinlab::checker {

// Words are numbered as in Program::words.
int word_at(const Program& program, Word address);

// A set of shared words. Numbers wrap at `size`, so in a larger program it is a superset.
class WordSet {
 public:
  static constexpr unsigned size = 256;

  static WordSet all() {
    WordSet set;
    set.bits_.set();
    return set;
  }

  void add(int word) { bits_[word % size] = true; }
  void add(const WordSet& other) { bits_ |= other.bits_; }
  void remove(int word) { bits_[word % size] = false; }
  [[nodiscard]] bool is_only(int word) const { return has(word) && bits_.count() == 1; }
  [[nodiscard]] bool has(int word) const { return bits_[word % size]; }
  [[nodiscard]] bool meets(const WordSet& other) const { return (bits_ & other.bits_).any(); }
  [[nodiscard]] bool empty() const { return bits_.none(); }
  [[nodiscard]] bool operator==(const WordSet&) const = default;

 private:
  std::bitset<size> bits_;
};

bool names_a_word(Op op);

struct Addresses {
  Word first = 0;
  Word last = -1;
  Word stride = 1;
  bool is_unknown = false;  // then it may be any
};

// For each instruction, what it might name when this thread runs it.
std::vector<Addresses> addresses_named(const Program& program, int thread);
std::vector<WordSet> words_named(const Program& program, int thread);

// Whether the instruction is a mixed-size access: narrower than one of these words.
bool is_partial(const Program& program, const Instruction& access, const WordSet& words);

// The words that only whole atomics write, given words_named for each thread. Each of their writes goes last
// in modification order, so an atomic that cannot fail reads the newest. It is empty for a large program.
WordSet words_only_updated(const Program& program, const std::vector<std::vector<WordSet>>& words);

// What a thread might still do. Memory forgets whatever no thread can use, so that more states are equal.
struct Footprint {
  WordSet touched;
  WordSet loaded;          // read with no write, and so perhaps long after the word has changed
  WordSet weakly_written;  // with no release
  bool fences_to_acquire = false;
  bool uses_monitor = false;
  bool takes_a_lock = false;
};

Footprint footprint_from(const Program& program, const std::vector<WordSet>& words,
                         const WordSet& only_updated, int pc, bool is_last_round);

}  // namespace spinlab::checker
