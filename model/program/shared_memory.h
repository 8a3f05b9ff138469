#pragma once

#include <vector>

#include "program/arithmetic.h"
#include "program/bytecode.h"

namespace spinlab {

constexpr LineId line_of(Word address) {
  return static_cast<LineId>(static_cast<std::uint64_t>(address) / line_bytes);
}

// The values of a program's shared words. The compiler has checked every address.
class SharedMemory {
 public:
  // What an access finds, and what it would leave.
  struct Effect {
    Word before;
    Word after;
  };

  explicit SharedMemory(std::vector<Word> words) : words_(std::move(words)) {}

  static Word truncate(Word value, int width) {
    return width == word_bytes ? value : value & ((Word{1} << (8 * width)) - 1);
  }

  [[nodiscard]] Word read(Word address, int width) const {
    const Word word = words_[index_of(address)];
    return width == word_bytes ? word : truncate(word >> shift_of(address), width);
  }

  [[nodiscard]] Effect effect_of(Op op, const Instruction& access, const Word* r) const {
    const Word before = read(r[access.b], access.width);
    if (op == Op::load || op == Op::load_exclusive) return {before, before};
    const Word after = value_stored(op, before, truncate(r[access.c], access.width), r[access.d]);
    return {before, truncate(after, access.width)};
  }

  void apply(Word address, Effect effect) {
    words_[index_of(address)] ^= evaluate(Op::shift_left, effect.before ^ effect.after, shift_of(address));
  }

 private:
  static std::size_t index_of(Word address) { return static_cast<std::size_t>(address) / word_bytes; }
  static int shift_of(Word address) { return 8 * static_cast<int>(address & (word_bytes - 1)); }

  std::vector<Word> words_;
};

}  // namespace spinlab
