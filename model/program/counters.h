#pragma once

#include <algorithm>
#include <bit>
#include <optional>

#include "program/arithmetic.h"

namespace spinlab {

// A value in a loop: `value` in this pass, and `step` more in each later one.
struct Counter {
  Word value = 0;
  Word step = 0;
};

// Follows counters through one pass, to learn for how many passes its branches keep going the same way.
class CounterTracker {
 public:
  [[nodiscard]] std::int64_t alike_passes() const { return alike_passes_; }

  // The step of an arithmetic result or a branch condition; nothing if it has no constant step.
  std::optional<Word> step_of(Op op, Counter b, Counter c) {
    if (b.step == 0 && c.step == 0) return 0;
    switch (op) {
      case Op::move: return b.step;
      case Op::add:
      case Op::subtract: return evaluate(op, b.step, c.step);
      case Op::multiply:
        if (b.step != 0 && c.step != 0) return std::nullopt;
        return c.step == 0 ? evaluate(op, b.step, c.value) : evaluate(op, b.value, c.step);
      case Op::shift_left:
        if (c.step != 0) return std::nullopt;
        return evaluate(op, b.step, c.value);
      case Op::remainder: return step_modulo(b, c);
      case Op::bit_and:
        if (!is_small(c) || !std::has_single_bit(static_cast<std::uint64_t>(c.value + 1)))
          return std::nullopt;
        return step_modulo(b, {c.value + 1, c.step});
      case Op::divide:
      case Op::bit_or:
      case Op::bit_xor:
      case Op::shift_right: return std::nullopt;
      case Op::equal:
      case Op::not_equal:
      case Op::less:
      case Op::less_equal:
      case SPINLAB_BRANCH_OPS: return step_of_comparison(b, c);
      case SPINLAB_CONTROL_OPS:
      case SPINLAB_ACCESS_OPS:
      case SPINLAB_HOSTED_OPS: break;
    }
    return std::nullopt;
  }

 private:
  // Small counters cannot wrap within the most passes that are ever skipped at once.
  static bool is_small(Counter counter) {
    constexpr Word largest_value = Word{1} << 60;
    constexpr Word largest_step = Word{1} << 28;
    return counter.value > -largest_value && counter.value < largest_value && counter.step > -largest_step &&
           counter.step < largest_step;
  }

  std::optional<Word> step_of_comparison(Counter b, Counter c) {
    if (!is_small(b) || !is_small(c)) return std::nullopt;
    const Word gap = b.value - c.value;
    const Word closing = gap > 0 ? c.step - b.step : b.step - c.step;
    if (gap == 0 && closing != 0) return std::nullopt;
    if (closing > 0) end_after(gap > 0 ? gap : -gap, closing);
    return 0;
  }

  // `spins % 64`, or a narrow variable, moves with its counter until it wraps.
  std::optional<Word> step_modulo(Counter b, Counter modulus) {
    if (!is_small(b) || !is_small(modulus) || modulus.step != 0 || modulus.value <= 0 || b.value < 0)
      return std::nullopt;
    const Word rest = b.value % modulus.value;
    end_after(b.step > 0 ? modulus.value - rest : rest + 1, b.step > 0 ? b.step : -b.step);
    return b.step;
  }

  void end_after(Word distance, Word step) {
    alike_passes_ = std::min(alike_passes_, (distance + step - 1) / step);
  }

  std::int64_t alike_passes_ = std::int64_t{1} << 32;
};

}  // namespace spinlab
