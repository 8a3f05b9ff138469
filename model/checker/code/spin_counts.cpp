#include "checker/code/spin_counts.h"

#include <algorithm>
#include <tuple>

#include "checker/code/flow.h"
#include "checker/code/range.h"
#include "program/loops.h"

namespace spinlab::checker {
namespace {

// What the code does with one value, as it flows from register to register.
struct Uses {
  bool grows = false;  // it comes back to its register, changed without limit, within the loop
  bool shrinks = false;
  bool picks_a_word = false;
  std::set<Register> limits;
  std::set<int> branches;
};

class ValueTracer {
 public:
  explicit ValueTracer(const Program& program) : program_(program), is_written_(operand_count(program)) {
    for (const Instruction& instruction : program.code) {
      if (has_result(instruction.op)) is_written_[instruction.a] = true;
    }
  }

  [[nodiscard]] Uses trace(int start, Register which, const LoopShape& loop) const {
    Uses uses;
    std::set<Copy> seen;
    std::vector<Copy> pending{{start, which, Change::same}};
    while (!pending.empty()) {
      auto [pc, holder, change] = pending.back();
      pending.pop_back();
      if (pc < loop.first || pc > loop.last) change = Change::bounded;
      if (!seen.insert({pc, holder, change}).second) continue;
      if (pc == loop.last && holder == which) {
        uses.grows |= change == Change::up || change == Change::down;
        uses.shrinks |= change == Change::down;
      }
      const Instruction& i = program_.code[pc];
      const bool is_read = i.b == holder || i.c == holder;
      if (is_read && is_comparison(i.op)) uses.limits.insert(i.b == holder ? i.c : i.b);
      if (is_read && is_conditional_jump(i.op)) uses.branches.insert(pc);
      uses.picks_a_word |= i.b == holder && (is_access(i.op) || kind_of(i.op) == OpKind::local);
      if (is_read && (is_arithmetic(i.op) || i.op == Op::random))
        pending.emplace_back(pc + 1, i.a, after(i, change));
      if (has_result(i.op) && i.a == holder) continue;
      const Copy kept{pc, holder, change};
      for_each_successor(program_.code, pc, [&](int next) {
        pending.emplace_back(next, std::get<Register>(kept), std::get<Change>(kept));
      });
    }
    return uses;
  }

 private:
  enum class Change { same, up, down, bounded };
  using Copy = std::tuple<int, Register, Change>;

  [[nodiscard]] Change after(const Instruction& i, Change before) const {
    constexpr Word small_modulus = 16;
    if (i.op == Op::move || before == Change::bounded) return before;
    const bool by_constant = !is_written_[i.c];
    const Word constant = program_.registers[i.c];
    const bool wraps = (i.op == Op::remainder || i.op == Op::bit_and || i.op == Op::bit_xor) && by_constant &&
                       constant >= 0 && constant <= small_modulus;
    if (wraps || is_comparison(i.op)) return Change::bounded;
    // A C type's masks and sign flips follow the increment, and do not change its direction.
    if (before != Change::same || i.op == Op::bit_and) return before;
    const bool lessens = i.op == Op::subtract || i.op == Op::divide || i.op == Op::shift_right ||
                         (i.op == Op::add && by_constant && constant < 0);
    return lessens ? Change::down : Change::up;
  }

  const Program& program_;
  std::vector<bool> is_written_;
};

int past_jumps(const Program& program, int pc) {
  while (program.code[pc].op == Op::jump) pc = program.code[pc].target;
  return pc;
}

}  // namespace

SpinCounts find_spin_counts(const Program& program) {
  const std::vector<Instruction>& code = program.code;
  const std::vector<LoopShape> loops = find_loops(program);
  const ValueTracer tracer(program);
  SpinCounts found;
  // A timeout stands in a loop that waits on memory. Its count is compared with a limit that the loop leaves
  // alone.
  const auto is_timeout = [&](int branch, bool is_clock) {
    return std::ranges::any_of(loops, [&](const LoopShape& loop) {
      const auto waits = [](const Instruction& i) { return reads_memory(i.op) || i.op == Op::futex_wait; };
      const auto is_written = [&](Register which) { return std::ranges::binary_search(loop.written, which); };
      return loop.first <= branch && branch < loop.last &&
             std::any_of(code.begin() + loop.first, code.begin() + loop.last, waits) &&
             (is_clock || !is_written(code[branch].b) || !is_written(code[branch].c));
    });
  };
  const auto note_timeouts = [&](const Uses& uses, bool is_clock) {
    if (uses.picks_a_word) return;
    for (const int branch : uses.branches) {
      if (!is_timeout(branch, is_clock)) continue;
      if (code[past_jumps(program, branch + 1)].op == Op::panic) found.timeouts[branch] = code[branch].target;
      if (code[past_jumps(program, code[branch].target)].op == Op::panic) found.timeouts[branch] = branch + 1;
    }
  };

  for (const LoopShape& loop : loops) {
    for (const Register which : loop.carried) {
      const Uses uses = tracer.trace(loop.first, which, loop);
      if (!uses.grows) continue;
      found.of_loop[loop.last].push_back({which, uses.shrinks, uses.limits});
      note_timeouts(uses, false);
    }
  }
  for (int pc = 0; pc < std::ssize(code); ++pc) {
    if (code[pc].op == Op::now) note_timeouts(tracer.trace(pc + 1, code[pc].a, {}), true);
  }
  // Two counts that rise together would keep each other exact for ever.
  for (auto& [last, counts] : found.of_loop) {
    for (SpinCount& count : counts) {
      for (const SpinCount& other : counts) count.limits.erase(other.which);
    }
  }
  return found;
}

}  // namespace spinlab::checker
