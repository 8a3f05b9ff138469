#include "checker/code/bounds.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "checker/code/faults.h"
#include "checker/code/flow.h"
#include "engine/time.h"

namespace spinlab::checker {
namespace {

// Widens the top of an interval that has grown from `old` to `grown` in one pass of a loop. A count that
// rises by small steps gets no upper end, and so never wraps. One that multiplies may wrap, and gives
// nothing.
std::optional<Word> widened_end(Word old, Word grown, const std::set<Word>& thresholds) {
  constexpr Word large = Word{1} << 50;
  constexpr Word small_step = Word{1} << 30;
  constexpr Word huge = Word{1} << 61;
  if (grown <= old || grown == highest) return std::max(old, grown);
  if (const auto next = thresholds.lower_bound(grown); next != thresholds.end()) return *next;
  if (grown <= large) return large;
  if (grown <= large + small_step) return highest;
  return grown <= huge ? std::optional(huge) : std::nullopt;
}

// The lower end of an interval as the upper end of its negation, and back.
Word mirrored(Word end) {
  return end == lowest ? highest : end == highest ? lowest : -end;
}

class BoundsFinder {
 public:
  BoundsFinder(const Program& program, const std::vector<Instruction>& code, int threads)
      : code_(code), first_(operand_count(program)), is_target_(code.size()), threads_(threads) {
    for (std::size_t i = 0; i < first_.size(); ++i) first_[i] = exactly(program.registers[i]);
    first_[Program::thread_id_register] = {0, threads - 1};
    for (int pc = 0; pc < std::ssize(code); ++pc) {
      if (!has_code_target(code[pc].op)) continue;
      is_target_[code[pc].target] = true;
      if (code[pc].target <= pc) tops_[code[pc].target].thresholds = thresholds_in(code[pc].target, pc);
    }
  }

  std::vector<OperandBounds> run() {
    do {
      changed_ = false;
      pass();
    } while (changed_);
    return std::move(bounds_);
  }

 private:
  using Registers = std::vector<Range>;  // empty where control cannot be

  struct LoopTop {
    Registers known;
    std::set<Word> thresholds;  // symmetric about 0, so that they serve both ends
  };

  // Each threshold may cost a pass, so a loop with many comparisons gets only the first few.
  [[nodiscard]] std::set<Word> thresholds_in(int first, int last) const {
    constexpr std::size_t most_thresholds = 24;
    constexpr Word largest = Word{1} << 49;
    std::set<Word> found{-1, 0, 1};
    for (int pc = first; pc < last && found.size() < most_thresholds; ++pc) {
      if (!is_comparison(code_[pc].op)) continue;
      for (const Register operand : {code_[pc].b, code_[pc].c}) {
        const Word value = first_[operand].low;
        if (value > -largest && value < largest) found.insert({value, -value});
      }
    }
    return found;
  }

  static void join(Registers& into, const Registers& from) {
    if (into.empty()) into = from;
    for (std::size_t i = 0; i < from.size(); ++i) into[i] = hull(into[i], from[i]);
  }

  void widen(LoopTop& top, const Registers& known) {
    for (std::size_t i = 0; i < known.size(); ++i) {
      Range& range = top.known[i];
      if (range.covers(known[i])) continue;
      const auto low = widened_end(mirrored(range.low), mirrored(known[i].low), top.thresholds);
      const auto high = widened_end(range.high, known[i].high, top.thresholds);
      const Range wide = low && high ? Range{mirrored(*low), *high} : any_value;
      changed_ |= std::exchange(range, wide) != wide;
    }
  }

  // Every jump but a loop's goes forward, so one sweep follows every path once.
  void pass() {
    bounds_.assign(code_.size(), {});
    std::map<int, Registers> arriving;
    Registers known = first_;
    for (int pc = 0; pc < std::ssize(code_); ++pc) {
      if (const auto jumped = arriving.extract(pc)) join(known, jumped.mapped());
      if (const auto top = tops_.find(pc); top != tops_.end()) {
        join(top->second.known, known);
        known = top->second.known;
      }
      if (known.empty()) continue;
      const Instruction& i = code_[pc];
      bounds_[pc] = {known[i.b], known[i.c]};
      if (const std::optional<Fault> fault = fault_of(i))
        bounds_[pc].may_fault = fault->bad.meets(known[fault->operand]);

      if (is_conditional_jump(i.op)) {
        join(arriving[i.target], where(known, pc, true));
        known = where(std::move(known), pc, false);
      } else if (i.op == Op::jump) {
        join(arriving[i.target], known);
      } else if (has_code_target(i.op)) {
        widen(tops_[i.target], known);
      } else if (has_result(i.op)) {
        known[i.a] = result_of(i, known[i.b], known[i.c]);
      } else if (i.op == Op::work || i.op == Op::sleep) {
        // No run outlasts a longer delay, so one that doubles each time never comes to wrap.
        known[i.b].high = std::max(known[i.b].low, std::min(known[i.b].high, longest_duration));
      }
      if (!falls_through(i.op)) known.clear();
    }
  }

  // What is known once the branch at `pc` has gone one way.
  [[nodiscard]] Registers where(Registers known, int pc, bool is_taken) const {
    const Instruction& branch = code_[pc];
    const auto ways = operands_where(branch.op, known[branch.b], known[branch.c], is_taken);
    if (ways.empty()) return {};
    known[branch.b] = hull(ways.front().first, ways.back().first);
    known[branch.c] = hull(ways.front().second, ways.back().second);
    // min() and max() copy an operand, and then compare the original.
    if (pc > 0 && !is_target_[pc] && code_[pc - 1].op == Op::move) {
      const Instruction& copy = code_[pc - 1];
      if (copy.b == branch.b || copy.b == branch.c) known[copy.a] = known[copy.b];
    }
    return known;
  }

  [[nodiscard]] Range result_of(const Instruction& i, const Range& b, const Range& c) const {
    if (i.op == Op::random) return {0, b.high == highest ? highest : std::max<Word>(b.high, 1) - 1};
    if (i.op == Op::now || i.op == Op::random_exponential) return {0, highest};
    if (i.op == Op::cpu_id) return {0, threads_ - 1};
    if (i.op == Op::node_id) return {0, 1};
    if (reads_memory(i.op)) return truncated(any_value, i.width);
    if (!is_arithmetic(i.op) || (fault_of(i) && c == exactly(0))) return any_value;
    return compute(i.op, b, c);
  }

  const std::vector<Instruction>& code_;
  Registers first_;
  std::vector<bool> is_target_;
  int threads_;
  std::map<int, LoopTop> tops_;
  std::vector<OperandBounds> bounds_;
  bool changed_ = false;
};

}  // namespace

std::vector<OperandBounds> find_bounds(const Program& program, const std::vector<Instruction>& code,
                                       int threads) {
  return BoundsFinder(program, code, threads).run();
}

}  // namespace spinlab::checker
