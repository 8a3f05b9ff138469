#include "checker/code/local_run.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "checker/code/faults.h"
#include "checker/code/flow.h"
#include "checker/unfinished.h"
#include "program/arithmetic.h"

namespace spinlab::checker {
namespace {

constexpr Word most_choices = 16;  // a wider draw stays a range
constexpr Word few_choices = 8;    // and so does one wider than this, if counts are widened
constexpr Word most_indexes = 256;
constexpr int most_quiet_passes = 64;
constexpr std::size_t most_ways = 100'000;

// A register that holds `sign * unknown + offset`. It lets a branch on a copy, as in `spins++ < 100`, narrow
// the original too.
struct Alias {
  Register which;
  int unknown;
  Word sign;
  Word offset;
};

struct Path : Arrival {
  std::vector<Alias> aliases;
  int passes = 0;
  bool forked = false;

  Range& operator[](Register which) { return state.registers[which]; }

  [[nodiscard]] std::optional<Alias> alias_of(Register which) const {
    for (const Alias& alias : aliases) {
      if (alias.which == which) return alias;
    }
    return std::nullopt;
  }

  void set(Register which, const Range& value) {
    std::erase_if(aliases, [&](const Alias& alias) { return alias.which == which; });
    (*this)[which] = value;
  }

  void narrow(Register which, const Range& to) {
    const Range from = std::exchange((*this)[which], to);
    const std::optional<Alias> own = alias_of(which);
    if (!own) return;
    for (const Alias& other : aliases) {
      if (other.unknown != own->unknown || other.which == which) continue;
      // The other moves its ends by as much as this one did, mirrored if their signs differ.
      const bool is_mirrored = other.sign != own->sign;
      const auto image = [&](Word end) {
        const Word unknown = evaluate(Op::subtract, end, own->offset);
        return evaluate(is_mirrored ? Op::subtract : Op::add, other.offset, unknown);
      };
      Range& value = (*this)[other.which];
      if (to.low != from.low && value.contains(image(to.low)))
        (is_mirrored ? value.high : value.low) = image(to.low);
      if (to.high != from.high && value.contains(image(to.high)))
        (is_mirrored ? value.low : value.high) = image(to.high);
    }
  }
};

class LocalRun {
 public:
  LocalRun(const Slice& slice, const LocalRules& rules, RunLog& log)
      : slice_(slice), rules_(rules), log_(log) {}

  std::vector<Arrival> run(ThreadState from) {
    pending_.emplace_back().state = std::move(from);
    for (std::size_t ways = 0; !pending_.empty(); ++ways) {
      if (ways > most_ways) throw Unfinished("A thread makes too many choices between two accesses.");
      Path path = std::move(pending_.back());
      pending_.pop_back();
      do {
        path.state.pc = slice_.next_kept[path.state.pc];
      } while (step(path, slice_.code[path.state.pc]));
    }
    return std::move(arrivals_);
  }

 private:
  // Each of these returns whether the path goes on. If not, it has stopped, or has forked into others.
  bool step(Path& path, const Instruction& i) {
    ThreadState& state = path.state;
    log_.ran[state.pc] = true;
    if (kind_of(i.op) == OpKind::bracket)
      log_.brackets.emplace(state.pc, static_cast<LockId>(exact(path[i.b])));
    if (is_sure_to_fault(path, i)) return stop(path, Stop::failed);
    switch (i.op) {
      case SPINLAB_ARITHMETIC_OPS:
      case SPINLAB_BRANCH_OPS: return is_comparison(i.op) ? compare(path, i) : calculate(path, i);
      case Op::jump: state.pc = i.target; return true;
      case Op::loop: return repeat(path, i);
      case Op::next_operation:
        state.pc = i.target;
        return ++state.round < rules_.rounds || stop(path, Stop::done);
      case Op::check_index: return check_index(path, i);
      case Op::load_private: return give(path, i, state.registers[exact(path[i.b])]);
      case Op::store_private: state.registers[exact(path[i.b])] = path[i.c]; break;
      case Op::now: return read_clock(path, i);
      case Op::random:
      case Op::random_exponential: return draw(path, i);
      case Op::cpu_id: log_.places_threads = true; return give(path, i, exactly(state.thread));
      case Op::node_id: return find_socket(path, i);
      case Op::panic: return stop(path, Stop::failed);
      case Op::assertion: return test(path, i.b, Stop::failed, true);
      case Op::try_end: return test(path, i.c, Stop::visible, false);
      case Op::release_begin: {
        const bool is_held = std::ranges::count(state.held, hold_of(i, exact(path[i.b]))) > 0;
        return stop(path, is_held ? Stop::visible : Stop::failed);
      }
      case SPINLAB_ACCESS_OPS:
      case Op::fence:
      case Op::futex_wait:
      case Op::futex_wake:
      case Op::acquire_end:
        exact(path[i.b]);
        round_out_counts(path);
        return stop(path, Stop::visible);
      // The slice keeps one of these only to test its operand.
      case SPINLAB_UNSEEN_OPS: break;
    }
    ++state.pc;
    return true;
  }

  // An interval may hold values that no execution gives, so one that is only partly bad is logged as a doubt.
  bool is_sure_to_fault(Path& path, const Instruction& i) {
    const bool may_fault = slice_.may_fault[path.state.pc];
    const std::optional<Fault> fault = fault_of(i);
    if (!fault || (!may_fault && i.op == Op::futex_wait)) return false;
    const Range value = as_number(path[fault->operand]);
    if (fault->bad.covers(value)) return true;
    if (may_fault && fault->bad.meets(value)) log_.possible_faults.insert(path.state.pc);
    return false;
  }

  static Word exact(const Range& address) {
    if (address.is_exact()) return address.low;
    throw Unfinished("A count, a time or a random number chooses among too many words.");
  }

  bool stop(const Path& path, Stop why) {
    arrivals_.push_back(static_cast<const Arrival&>(path));
    arrivals_.back().state.stop = why;
    return false;
  }

  Path& fork(const Path& path) {
    pending_.push_back(path);
    pending_.back().forked = true;
    return pending_.back();
  }

  static bool give(Path& path, const Instruction& i, Range result) {
    path.set(i.a, result);
    ++path.state.pc;
    return true;
  }

  bool give_each(Path& path, const Instruction& i, const Range& results) {
    if (results.is_exact() || !results.has_at_most(most_choices)) return give(path, i, results);
    for (Word less = 0; less <= results.high - results.low; ++less)
      give(fork(path), i, exactly(results.high - less));
    return false;
  }

  bool test(Path& path, Register which, Stop why, bool stops_at_zero) {
    const Range value = as_number(path[which]);
    const bool may_be_zero = value.contains(0);
    const bool may_be_other = value != exactly(0);
    if (stops_at_zero ? may_be_zero : may_be_other) stop(path, why);
    ++path.state.pc;
    return stops_at_zero ? may_be_other : may_be_zero;
  }

  bool compare(Path& path, const Instruction& i) {
    const auto settle = [&](Path& way, bool outcome) {
      if (!is_conditional_jump(i.op)) return give(way, i, exactly(outcome));
      way.state.pc = outcome ? i.target : way.state.pc + 1;
      return true;
    };
    const Range b = path[i.b];
    const Range c = path[i.c];
    if (b.is_exact() && c.is_exact()) return settle(path, evaluate(i.op, b.low, c.low) != 0);
    for (const bool outcome : {true, false}) {
      for (const auto& [left, right] : operands_where(i.op, b, c, outcome)) {
        Path& way = fork(path);
        way.narrow(i.b, left);
        way.narrow(i.c, right);
        settle(way, outcome);
      }
    }
    return false;
  }

  bool calculate(Path& path, const Instruction& i) {
    const Range b = path[i.b];
    const Range c = i.op == Op::move ? exactly(0) : path[i.c];
    const Range result = compute(i.op, b, c);
    const std::optional<Word> offset = b.is_exact() ? std::nullopt : constant_offset(i.op, b, c);
    if (i.op == Op::remainder || (i.op == Op::bit_and && !offset)) return give_each(path, i, result);
    // An index that the compiler knew to be in range is scaled with no check before it.
    if (i.op == Op::multiply && !b.is_exact() && b.has_at_most(most_choices)) return try_each(path, i.b);

    const bool from_b = c.low == c.high;
    const bool is_shifted = (offset || i.op == Op::move || i.op == Op::add || i.op == Op::subtract) &&
                            (from_b || b.low == b.high) && result.low != result.high;
    const Register source = from_b ? i.b : i.c;
    // A time's interval counts from the last reading of the clock. It is dropped if the time is negated, or
    // added to another.
    const bool keeps_interval = !c.is_time || (i.op == Op::subtract) == b.is_time;
    if (!is_shifted || !keeps_interval) return give(path, i, result);
    if (!path.alias_of(source)) path.aliases.push_back({source, ++unknowns_, 1, 0});
    Alias alias = *path.alias_of(source);
    alias.which = i.a;
    if (offset) {
      alias.offset = evaluate(Op::add, alias.offset, *offset);
    } else if (from_b) {
      alias.offset = evaluate(i.op, alias.offset, c.low);
    } else {
      alias.offset = evaluate(i.op, b.low, alias.offset);
      if (i.op == Op::subtract) alias.sign = -alias.sign;
    }
    give(path, i, result);
    path.aliases.push_back(alias);
    return true;
  }

  // Runs the instruction again for each value of the register.
  bool try_each(Path& path, Register which) {
    const Range values = path[which];
    for (Word less = 0; less <= values.high - values.low; ++less)
      fork(path).narrow(which, exactly(values.high - less));
    return false;
  }

  bool check_index(Path& path, const Instruction& i) {
    const Range index = as_number(path[i.b]);
    if (index.low < 0 || index.high >= path[i.c].low) return stop(path, Stop::failed);
    if (!index.is_exact() && index.has_at_most(most_indexes)) return try_each(path, i.b);
    ++path.state.pc;
    return true;
  }

  bool draw(Path& path, const Instruction& i) {
    const Range bound = as_number(path[i.b]);
    if (bound.high == 0) return give(path, i, exactly(0));
    const Range results{0, i.op == Op::random && bound.high != highest ? bound.high - 1 : highest};
    if (results.has_at_most(rules_.widens ? few_choices : most_choices)) return give_each(path, i, results);
    log_.wide_draws.insert(path.state.pc);
    if (results.has_at_most(most_choices)) path.widened = log_.widened_a_draw = true;
    return give(path, i, results);
  }

  // Any amount of time may have passed, so an earlier reading may now be any distance back.
  bool read_clock(Path& path, const Instruction& i) {
    log_.clock_readings.insert(path.state.pc);
    path.aliases.clear();
    for (Range& value : path.state.registers) {
      if (value.is_time) value.low = lowest;
    }
    return give(path, i, {0, 0, true});
  }

  bool find_socket(Path& path, const Instruction& i) {
    log_.places_threads = true;
    if (path.state.socket != none) return give(path, i, exactly(path.state.socket));
    for (const int socket : {1, 0}) fork(path).state.socket = socket;
    return false;
  }

  bool repeat(Path& path, const Instruction& i) {
    const auto counts = slice_.counts.of_loop.find(path.state.pc);
    if (rules_.widens && counts != slice_.counts.of_loop.end()) {
      for (const SpinCount& count : counts->second) widen(path, count, path.state.pc);
    }
    path.looped = true;
    path.state.pc = slice_.next_kept[i.target];
    return ++path.passes < (path.forked ? 2 : most_quiet_passes) || stop(path, Stop::looping);
  }

  // A count that is a range already would otherwise be a different one after each size of step.
  void round_out_counts(Path& path) {
    if (!rules_.widens) return;
    for (const auto& [last, counts] : slice_.counts.of_loop) {
      if (path.state.pc < slice_.code[last].target || path.state.pc > last) continue;
      for (const SpinCount& count : counts) {
        if (!path[count.which].is_exact() && !path[count.which].is_time) widen(path, count, last);
      }
    }
  }

  void widen(Path& path, const SpinCount& count, int loop) {
    if (!std::ranges::binary_search(slice_.live[path.state.pc], count.which)) return;
    std::vector<Word> thresholds{0};
    for (const Register limit : count.limits) {
      if (path[limit].is_exact()) thresholds.push_back(path[limit].low);
    }
    const Range wide = widened(path[count.which], thresholds, count.counts_down);
    if (wide == path[count.which]) return;
    path.set(count.which, wide);
    path.widened = true;
    log_.widened_loops.insert(loop);
  }

  const Slice& slice_;
  const LocalRules& rules_;
  RunLog& log_;
  std::vector<Path> pending_;
  std::vector<Arrival> arrivals_;
  int unknowns_ = 0;
};

}  // namespace

std::vector<Arrival> run_locally(const Slice& slice, const LocalRules& rules, ThreadState from, RunLog& log) {
  return LocalRun(slice, rules, log).run(std::move(from));
}

}  // namespace spinlab::checker
