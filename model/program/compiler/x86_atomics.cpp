#include "program/compiler/x86_atomics.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "program/compiler/value.h"
#include "program/orders.h"
#include "program/shared_memory.h"

namespace spinlab::language {
namespace {

// Finds the uses for which GCC 12 and Clang 19 both keep one locked instruction: none at all, a test of the
// one bit that is changed (BTS, BTR, BTC), and a test of whether the new value is 0, which the flags tell.
// Its answers change only a cost, so it follows an operand back in the order of the code, whatever the jumps.
class AtomicUses {
 public:
  explicit AtomicUses(const Program& program) : program_(program), writers_(program.registers.size()) {
    for (int pc = 0; pc < std::ssize(program.code); ++pc) {
      if (has_result(program.code[pc].op)) writers_[program.code[pc].a].push_back(pc);
    }
  }

  bool needs_loop(int atomic) {
    std::set<Operand> seen;
    std::vector<Operand> pending{{atomic + 1, program_.code[atomic].a}};
    while (!pending.empty()) {
      const auto [pc, holder] = pending.back();
      pending.pop_back();
      if (!seen.insert({pc, holder}).second) continue;
      if (--budget_ < 0) return true;
      const Instruction& i = program_.code[pc];
      if (i.b == holder || i.c == holder || i.d == holder) {
        const Operand other{pc, i.b == holder ? i.c : i.b};
        if (!tests_changed_bit(atomic, i, other) && !tests_new_value(atomic, i, other)) {
          if (!converts(i)) return true;
          pending.push_back({pc + 1, i.a});
        }
      }
      if (has_result(i.op) && i.a == holder) continue;
      if (has_code_target(i.op)) pending.push_back({i.target, holder});
      if (kind_of(i.op) != OpKind::jump && i.op != Op::panic) pending.push_back({pc + 1, holder});
    }
    return false;
  }

 private:
  // A register as the instruction at `pc` finds it.
  struct Operand {
    int pc;
    Register which;

    auto operator<=>(const Operand&) const = default;
  };
  static constexpr int deepest_operand = 8;

  [[nodiscard]] std::optional<Word> constant_in(Register which) const {
    if (which == Program::thread_id_register || !writers_[which].empty()) return std::nullopt;
    return program_.registers[which];
  }

  // A copy, or one step of a conversion to a narrow type.
  [[nodiscard]] bool converts(const Instruction& i) const {
    const Word c = constant_in(i.c).value_or(0);
    if (i.op == Op::bit_and) return c == 0xff || c == 0xffff || c == 0xffff'ffff;
    if (i.op == Op::add || i.op == Op::subtract) return c == 0x80 || c == 0x8000 || c == 0x8000'0000;
    return i.op == Op::move;
  }

  // The instruction that computed the operand, apart from conversions; `none` if there is none.
  [[nodiscard]] int source_of(Operand& operand) const {
    for (int depth = 0; depth < deepest_operand; ++depth) {
      const std::vector<int>& writers = writers_[operand.which];
      const auto after = std::ranges::lower_bound(writers, operand.pc);
      if (after == writers.begin()) break;
      const int pc = *(after - 1);
      if (!converts(program_.code[pc])) return pc;
      operand = {pc, program_.code[pc].b};
    }
    return none;
  }

  [[nodiscard]] bool are_equal(Operand x, Operand y, int width, int depth = 0) const {
    const int from_x = source_of(x);
    const int from_y = source_of(y);
    const std::optional<Word> in_x = constant_in(x.which);
    const std::optional<Word> in_y = constant_in(y.which);
    if (in_x && in_y) return SharedMemory::truncate(*in_x ^ *in_y, width) == 0;
    if (from_x == from_y) return from_x != none || x.which == y.which;
    if (from_x == none || from_y == none || depth == deepest_operand) return false;
    const Instruction& i = program_.code[from_x];
    const Instruction& j = program_.code[from_y];
    return i.op == j.op && is_arithmetic(i.op) && are_equal({from_x, i.b}, {from_y, j.b}, width, depth + 1) &&
           are_equal({from_x, i.c}, {from_y, j.c}, width, depth + 1);
  }

  // A constant, or `1 << n`.
  [[nodiscard]] bool is_one_bit(Operand mask, int width) const {
    const int from = source_of(mask);
    if (const std::optional<Word> bits = constant_in(mask.which))
      return std::has_single_bit(static_cast<std::uint64_t>(SharedMemory::truncate(*bits, width)));
    return from != none && program_.code[from].op == Op::shift_left &&
           constant_in(program_.code[from].b) == 1;
  }

  [[nodiscard]] bool is_complement(Operand operand, Operand mask, int width) const {
    const int from = source_of(operand);
    const auto is_all_ones = [&](Word bits) { return SharedMemory::truncate(~bits, width) == 0; };
    if (from != none) {
      const Instruction& i = program_.code[from];
      return i.op == Op::bit_xor && is_all_ones(constant_in(i.c).value_or(0)) &&
             are_equal({from, i.b}, mask, width);
    }
    const std::optional<Word> bits = constant_in(operand.which);
    return bits && source_of(mask) == none && is_all_ones(*bits ^ constant_in(mask.which).value_or(*bits));
  }

  [[nodiscard]] bool tests_changed_bit(int atomic, const Instruction& use, Operand mask) const {
    const Instruction& i = program_.code[atomic];
    // There is no such instruction for one byte.
    if (use.op != Op::bit_and || i.width == 1 || !is_one_bit(mask, i.width)) return false;
    const Operand operand{atomic, i.c};
    return i.op == Op::fetch_and ? is_complement(operand, mask, i.width) : are_equal(operand, mask, i.width);
  }

  [[nodiscard]] bool tests_new_value(int atomic, const Instruction& use, Operand other) const {
    const Instruction& i = program_.code[atomic];
    if (use.op != arithmetic_of(i.op) || !are_equal({atomic, i.c}, other, i.width)) return false;
    const Instruction& test = program_.code[other.pc + 1];
    const bool is_equality = test.op == Op::equal || test.op == Op::not_equal ||
                             test.op == Op::jump_if_equal || test.op == Op::jump_if_not_equal;
    return is_equality && test.b == use.a && constant_in(test.c) == 0;
  }

  const Program& program_;
  std::vector<std::vector<int>> writers_;  // of each register, in order
  int budget_ = 2'000'000;                 // so that a huge program compiles quickly
};

// Its jumps count from its first instruction.
std::vector<Instruction> cas_loop(const Instruction& atomic, const OrderSite& site, Register old,
                                  Register scratch) {
  Instruction load{.op = Op::load, .width = atomic.width, .a = old, .b = atomic.b, .target = atomic.target};
  Instruction cas = load;
  cas.op = Op::cas;
  cas.a = cas.d = scratch;
  cas.c = old;
  take_orders(load, site);
  take_orders(cas, site);
  return {load,
          {.op = arithmetic_of(atomic.op), .a = scratch, .b = old, .c = atomic.c},
          cas,
          {.op = Op::jump_if_equal, .b = scratch, .c = old, .target = 6},
          {.op = Op::move, .a = old, .b = scratch},
          {.op = Op::loop, .target = 1},
          {.op = Op::move, .a = atomic.a, .b = old}};
}

}  // namespace

void expand_x86_atomics(Program& program, const std::function<Register()>& new_register) {
  AtomicUses uses(program);
  std::set<int> looped;
  for (int pc = 0; pc < std::ssize(program.code); ++pc) {
    const Op op = program.code[pc].op;
    if ((op == Op::fetch_and || op == Op::fetch_or || op == Op::fetch_xor) && uses.needs_loop(pc))
      looped.insert(pc);
  }
  if (looped.empty()) return;

  const Register old = new_register();
  const Register scratch = new_register();
  const std::vector<Instruction> code = std::exchange(program.code, {});
  const std::vector<SourceLine> origin = std::exchange(program.origin, {});
  std::vector<int> new_pc(code.size());
  for (int pc = 0; pc < std::ssize(code); ++pc) {
    new_pc[pc] = static_cast<int>(program.code.size());
    if (looped.contains(pc)) {
      for (Instruction step : cas_loop(code[pc], program.order_sites[code[pc].target], old, scratch)) {
        if (has_code_target(step.op)) step.target += new_pc[pc];
        program.code.push_back(step);
      }
    } else {
      program.code.push_back(code[pc]);
    }
    program.origin.resize(program.code.size(), origin[pc]);
  }
  for (int pc = 0; pc < std::ssize(code); ++pc) {
    if (has_code_target(code[pc].op)) program.code[new_pc[pc]].target = new_pc[code[pc].target];
  }
}

}  // namespace spinlab::language
