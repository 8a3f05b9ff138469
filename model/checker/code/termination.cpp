#include "checker/code/termination.h"

#include <algorithm>
#include <map>
#include <optional>

#include "checker/code/flow.h"
#include "program/loops.h"

namespace spinlab::checker {
namespace {

// A register's value in one pass of a loop: `sign` times the count at the loop's top, plus an offset that
// does not run away. With a sign of 0 it is independent of the count.
struct Term {
  int sign = 0;
  Range offset;
};

// What holds on every path from the loop's top to one place.
struct PassFacts {
  std::map<Register, std::optional<Term>> written;  // empty where nothing is known
  bool is_below_a_limit = false;
  bool is_above_a_limit = false;

  [[nodiscard]] std::optional<Term> term(Register which, const Range& bounds) const {
    const auto found = written.find(which);
    const std::optional<Term> known = found == written.end() ? Term{} : found->second;
    return known && known->sign == 0 ? Term{0, bounds} : known;
  }
};

void meet(std::optional<PassFacts>& into, const PassFacts& from) {
  if (!into) into = from;
  into->is_below_a_limit &= from.is_below_a_limit;
  into->is_above_a_limit &= from.is_above_a_limit;
  for (auto& [which, term] : into->written) {
    const std::optional<Term>& other = from.written.at(which);
    term = term && other && term->sign == other->sign
               ? std::optional(Term{term->sign, hull(term->offset, other->offset)})
               : std::nullopt;
  }
}

std::optional<Term> term_after(const Instruction& i, const OperandBounds& bounds, const PassFacts& facts) {
  const std::optional<Term> b = facts.term(i.b, bounds.b);
  const std::optional<Term> c = facts.term(i.c, bounds.c);
  if (!b || !c || (!is_arithmetic(i.op) && i.op != Op::random)) return std::nullopt;
  if (i.op == Op::move || (b->sign == 0 && c->sign == 0)) return b;
  if (b->sign != 0 && c->sign != 0) return std::nullopt;
  if (i.op == Op::add || i.op == Op::subtract)
    return Term{b->sign + (i.op == Op::add ? c->sign : -c->sign), compute(i.op, b->offset, c->offset)};
  const std::optional<Word> offset = constant_offset(i.op, bounds.b, bounds.c);
  if (!offset || b->sign == 0) return std::nullopt;
  return Term{b->sign, compute(Op::add, b->offset, exactly(*offset))};
}

// A count can step over the value that a test for equality waits for, so only an ordering is trusted.
PassFacts after_branch(PassFacts facts, const Instruction& branch, bool is_taken) {
  const std::optional<Term> b = facts.term(branch.b, {});
  const std::optional<Term> c = facts.term(branch.c, {});
  const bool is_ordering = branch.op == Op::jump_if_less || branch.op == Op::jump_if_less_equal;
  if (!is_ordering || !b || !c || (b->sign == 0) == (c->sign == 0)) return facts;
  ((b->sign > c->sign) == is_taken ? facts.is_below_a_limit : facts.is_above_a_limit) = true;
  return facts;
}

// With no `count`, the clock is the count.
bool is_ended_by(std::optional<Register> count, const LoopShape& loop, const std::vector<Instruction>& code,
                 const std::vector<OperandBounds>& bounds) {
  std::optional<PassFacts> facts{std::in_place};
  for (const Register which : loop.written) facts->written[which];
  if (count) facts->written[*count] = Term{1};
  std::multimap<int, int> inner_loops;
  for (int pc = loop.first; pc < loop.last; ++pc) {
    if (code[pc].op == Op::loop) inner_loops.emplace(code[pc].target, pc);
  }

  std::map<int, std::optional<PassFacts>> arriving;
  for (int pc = loop.first;; ++pc) {
    if (const auto jumped = arriving.extract(pc)) meet(facts, *jumped.mapped());
    if (pc == loop.last) break;
    if (!facts) continue;
    for (auto [inner, end] = inner_loops.equal_range(pc); inner != end; ++inner) {
      for (int inside = pc; inside < inner->second; ++inside) {
        if (has_result(code[inside].op)) facts->written[code[inside].a].reset();
      }
    }
    const Instruction& i = code[pc];
    if (has_result(i.op))
      facts->written[i.a] = i.op == Op::now && !count ? Term{1} : term_after(i, bounds[pc], *facts);
    if (has_code_target(i.op) && i.target > pc) meet(arriving[i.target], after_branch(*facts, i, true));
    facts = falls_through(i.op) ? std::optional(after_branch(*std::move(facts), i, false)) : std::nullopt;
  }
  if (!facts || !count) return !facts || facts->is_below_a_limit;
  const std::optional<Term>& next = facts->written[*count];
  return next && next->sign == 1 &&
         ((next->offset.low > 0 && facts->is_below_a_limit) ||
          (next->offset.high < 0 && facts->is_above_a_limit));
}

}  // namespace

std::set<int> find_finite_loops(const Program& program, const std::vector<Instruction>& code,
                                const std::vector<OperandBounds>& bounds) {
  std::set<int> finite;
  for (const LoopShape& loop : find_loops(program)) {
    const auto ends = [&](std::optional<Register> count) { return is_ended_by(count, loop, code, bounds); };
    // A loop with an access stays in the search anyway.
    const bool has_access = std::any_of(code.begin() + loop.first, code.begin() + loop.last,
                                        [](const Instruction& i) { return is_access(i.op); });
    if (!has_access && (std::ranges::any_of(loop.carried, ends) || ends(std::nullopt)))
      finite.insert(loop.last);
  }
  return finite;
}

}  // namespace spinlab::checker
