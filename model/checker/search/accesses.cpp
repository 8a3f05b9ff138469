#include <algorithm>
#include <bit>
#include <utility>

#include "checker/search/stepper.h"
#include "program/opcodes.h"

namespace spinlab::checker {
namespace {

Range value_left(Op op, const Range& old, const Position& position) {
  switch (op) {
    case Op::cas: return position.d;
    case Op::fetch_add: return compute(Op::add, old, as_number(position.c));
    case Op::fetch_and: return compute(Op::bit_and, old, position.c);
    case Op::fetch_or: return compute(Op::bit_or, old, position.c);
    case Op::fetch_xor: return compute(Op::bit_xor, old, position.c);
    case Op::swap:
    case Op::store:
    case Op::store_exclusive: return position.c;
    case Op::load:
    case Op::load_exclusive:
    case SPINLAB_ARITHMETIC_OPS:
    case SPINLAB_BRANCH_OPS:
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  return old;
}

bool may_differ(const Range& a, const Range& b) {
  return !a.is_exact() || a != b;
}

}  // namespace

bool Stepper::could_use(Code code, int position, const LazyHistory::OldWrite& write) {
  const Position& at = code.threads[position];
  const Instruction& instruction = code.slice.code[at.pc];
  const Op op = instruction.op;
  if (!is_access(op) || code.slice.plain.has(at.word)) return true;
  if (!reads_memory(op)) return !write.is_sealed;
  const Range expected = truncated(at.c, instruction.width);
  const bool loads = op == Op::cas ? may_differ(write.value, expected) : !writes_memory(op);
  const bool writes = writes_memory(op) && !write.is_sealed && (op != Op::cas || write.value.meets(expected));
  if (writes && may_differ(write.value, truncated(value_left(op, write.value, at), instruction.width)))
    return true;
  return (loads || writes) && !code.threads.only_returns(position, write.value);
}

std::vector<int> Stepper::cuts_for(State& state, const Turn& turn) const {
  Memory& memory = state.memory;
  memory.open(turn.at.word);
  std::vector<int> cuts = memory.cuts(turn.thread, turn.at, turn.instruction.op == Op::futex_wait);
  if (cuts.size() > 1 && rules_.history != nullptr && !memory.knows_any_write(turn.thread, turn.at.word)) {
    rules_.history->note_lagging(turn.at.word, state.control.positions[turn.thread]);
    cuts.resize(1);
  }
  return cuts;
}

void Stepper::access(State& state, const Turn& turn) {
  const Instruction& instruction = turn.instruction;
  const Memory& memory = state.memory;
  if (rules_.skips_idle_steps && code_.slice.is_inert[turn.position.pc]) {
    Event& event = record(state, turn, Event::Kind::access);
    (instruction.op == Op::load ? event.read : event.written) = exactly(0);
    event.saw = none;
    return go_on(std::move(state), turn);
  }
  if (instruction.op == Op::store_exclusive) return store_exclusive(state, turn);
  std::vector<int> cuts = cuts_for(state, turn);
  // A plain access with several cuts races with a write that it has not seen, so any one cut shows that.
  if (instruction.order == Order::plain) cuts.resize(1);
  for (const int cut : cuts) {
    bool loads = !writes_memory(instruction.op);
    bool writes = !loads && memory.can_write(turn.thread, turn.at, cut);
    if (instruction.op == Op::cas) {
      const Range found = memory.value_at(turn.thread, turn.at, cut);
      const Range expected = truncated(turn.position.c, instruction.width);
      loads = may_differ(found, expected);
      writes &= found.meets(expected);
    }
    if (loads)
      load(state, turn, cut, instruction.op == Op::cas ? instruction.failure_order : instruction.order);
    if (writes && instruction.op == Op::store) store(state, turn, cut);
    if (writes && instruction.op != Op::store) update(state, turn, cut);
  }
}

bool Stepper::read(State& state, const Turn& turn, int cut, Order order, Event& event) {
  event.order = order;
  event.read = state.memory.value_at(turn.thread, turn.at, cut);
  if (state.is_traced) {
    event.saw = state.memory.newest_read(turn.thread, turn.at, cut).step;
    event.is_stale = state.memory.first_after(turn.thread, turn.at, cut) != nullptr;
  }
  return state.memory.read(turn.thread, turn.at, cut, order) && !races(state, turn, false);
}

// If the access races, this reports the failure.
bool Stepper::races(State& state, const Turn& turn, bool writes) {
  if (!code_.slice.plain.has(turn.at.word)) return false;
  const bool is_plain = is_access(turn.instruction.op) && turn.instruction.order == Order::plain;
  const std::optional<int> earlier =
      state.memory.race_on(turn.thread, turn.at, writes, is_plain, static_cast<int>(state.events.size()));
  if (earlier) fail(state, {Violation::data_race, *earlier});
  return earlier.has_value();
}

bool Stepper::write(State& state, const Turn& turn, int cut, Range value, Event& event) {
  const int pc = turn.position.pc;
  value = code_.slice.writes_a_needed_value[pc] ? truncated(value, turn.instruction.width) : exactly(0);
  if (code_.shared_counts != nullptr && is_in_loop_[pc]) {
    const Range wide =
        code_.shared_counts->written(turn.at.word, state.memory.value_at(turn.thread, turn.at, cut), value);
    state.was_widened |= std::exchange(value, wide) != wide;
  }
  event.written = value;
  if (rules_.eager_loads != nullptr && !state.is_traced && rules_.eager_loads->allows(turn.at.word)) {
    for (int other = 0; other < rules_.threads; ++other) {
      if (other != turn.thread) rules_.eager_loads->note_write(state.control.positions[other], turn.at.word);
    }
  }
  if (const Memory::Write* later = state.memory.first_after(turn.thread, turn.at, cut))
    event.overwritten_by = later->step;
  return !races(state, turn, true) &&
         state.memory.write(turn.thread, turn.at, cut, turn.instruction.order, value,
                            turn.instruction.op != Op::store, static_cast<int>(state.events.size()));
}

void Stepper::load(State state, const Turn& turn, int cut, Order order) {
  Event& event = record(state, turn, Event::Kind::access);
  if (turn.is_joined && !state.is_traced) state.loaded_eagerly.add(turn.at.word);
  if (turn.instruction.op == Op::load_exclusive) state.memory.arm_monitor(turn.thread, turn.at, cut);
  if (!read(state, turn, cut, order, event)) return;
  const Range result = turn.instruction.op == Op::futex_wait ? exactly(futex_word_differed) : *event.read;
  go_on(std::move(state), turn, result, turn.instruction.op != Op::futex_wait);
}

void Stepper::store(State state, const Turn& turn, int cut) {
  if (write(state, turn, cut, turn.position.c, record(state, turn, Event::Kind::access)))
    go_on(std::move(state), turn, exactly(1));
}

void Stepper::update(State state, const Turn& turn, int cut) {
  Event& event = record(state, turn, Event::Kind::access);
  if (!read(state, turn, cut, turn.instruction.order, event)) return;
  const Range old = *event.read;
  if (!write(state, turn, cut, value_left(turn.instruction.op, old, turn.position), event)) return;
  hurry_readers(state, turn);
  const bool changes_nothing = !may_differ(old, *event.written);
  go_on(std::move(state), turn, old, changes_nothing);
}

// A thread that is about to read this word need not be offered older writes any more: the executions in which
// it reads one are found by letting it go first.
void Stepper::hurry_readers(State& state, const Turn& turn) const {
  if (rules_.interleaved || !code_.slice.only_updated.has(turn.at.word)) return;
  for (int other = 0; other < rules_.threads; ++other) {
    const Position& position = position_of(state, other);
    if (other != turn.thread && position.word == turn.at.word && is_access(code_.slice.code[position.pc].op))
      state.memory.rule_out_stale_reads(other, turn.at.word);
  }
}

// With the load-exclusive it makes one atomic, so it goes straight after the write that the load read.
void Stepper::store_exclusive(State& state, const Turn& turn) {
  Memory& memory = state.memory;
  std::vector<int> cuts = cuts_for(state, turn);
  std::erase_if(cuts, [&](int cut) {
    return !memory.can_write(turn.thread, turn.at, cut) ||
           (memory.newest_read(turn.thread, turn.at, cut).monitors >> turn.thread & 1) == 0;
  });
  memory.clear_monitor(turn.thread);
  for (const int cut : cuts) store(state, turn, cut);
  if (!cuts.empty() && !has_accidents_) return;
  record(state, turn, Event::Kind::access);
  go_on(std::move(state), turn, exactly(0));
}

// As in Linux, a full barrier comes before the check of the word. A wake-up orders nothing, since the sleeper
// might have woken without it.
void Stepper::futex_wait(State& state, const Turn& turn) {
  const unsigned own = 1U << turn.thread;
  Control& control = state.control;
  if (((control.asleep | control.woken) & own) != 0) {
    const bool by_itself = (control.asleep & own) != 0;
    if (by_itself && !has_accidents_ && turn.instruction.target != 1) return;
    control.asleep &= ~own;
    control.woken &= ~own;
    record(state, turn, Event::Kind::resume).by_itself = by_itself;
    const bool may_time_out = by_itself && turn.instruction.target == 1;
    if (may_time_out) {
      State late = state;
      late.events.back().timed_out = true;
      go_on(std::move(late), turn, exactly(futex_timed_out));
    }
    if (!may_time_out || has_accidents_) go_on(std::move(state), turn, exactly(0));
    return;
  }
  state.memory.fence(turn.thread, Order::seq_cst);
  constexpr Order never_acquires =
      Order::plain;  // a relaxed read would, where all else is sequentially consistent
  const Range expected = truncated(turn.position.c, turn.instruction.width);
  for (const int cut : cuts_for(state, turn)) {
    const Range found = state.memory.value_at(turn.thread, turn.at, cut);
    if (may_differ(found, expected)) load(state, turn, cut, never_acquires);
    if (!found.meets(expected)) continue;
    State asleep = state;
    asleep.control.asleep |= own;
    if (read(asleep, turn, cut, never_acquires, record(asleep, turn, Event::Kind::sleep))) emit(asleep);
  }
}

void Stepper::futex_wake(State& state, const Turn& turn) {
  state.memory.publish_to_futex(turn.thread, turn.at.word);
  unsigned sleepers = 0;
  for (int other = 0; other < rules_.threads; ++other) {
    if ((state.control.asleep >> other & 1) != 0 && position_of(state, other).b == turn.position.b)
      sleepers |= 1U << other;
  }
  const Range count = as_number(turn.position.c);
  const auto limited = [&](Word wanted) { return std::clamp<Word>(wanted, 0, std::popcount(sleepers)); };
  for (unsigned chosen = 0; chosen <= sleepers; ++chosen) {
    const int woken = std::popcount(chosen);
    if ((chosen & ~sleepers) != 0 || woken < limited(count.low) || woken > limited(count.high)) continue;
    State next = state;
    next.control.asleep &= ~chosen;
    next.control.woken |= chosen;
    record(next, turn, Event::Kind::wake).woken = chosen;
    go_on(std::move(next), turn, exactly(woken));
  }
}

}  // namespace spinlab::checker
