#pragma once

#include <bitset>
#include <vector>

#include "program/bytecode.h"

namespace spinlab::checker {

// Words are numbered as in Program::words.
int word_at(const Program& program, Word address);

// Some shared words. In a large program it holds more than were added, which costs only time.
class WordSet {
 public:
  static WordSet all() {
    WordSet set;
    set.bits_.set();
    return set;
  }

  void add(int word) { bits_[word % size] = true; }
  void add(const WordSet& other) { bits_ |= other.bits_; }
  [[nodiscard]] bool has(int word) const { return bits_[word % size]; }
  [[nodiscard]] bool meets(const WordSet& other) const { return (bits_ & other.bits_).any(); }
  [[nodiscard]] bool empty() const { return bits_.none(); }
  [[nodiscard]] bool operator==(const WordSet&) const = default;

 private:
  static constexpr unsigned size = 256;
  std::bitset<size> bits_;
};

bool names_a_word(Op op);

// For each instruction, the words that it might name when this thread runs it.
std::vector<WordSet> words_named(const Program& program, int thread);

// What a thread might still do. Whatever no thread can use is forgotten, so that states fall together.
struct Footprint {
  WordSet touched;
  WordSet loaded;          // read with no write, and so perhaps long after the word has changed
  WordSet weakly_written;  // with no release
  bool fences_to_acquire = false;
  bool uses_monitor = false;
  bool takes_a_lock = false;
};

Footprint footprint_from(const Program& program, const std::vector<WordSet>& words, int pc,
                         bool is_last_round);

}  // namespace spinlab::checker
