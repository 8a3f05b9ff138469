#include "checker/search/stepper.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "checker/code/flow.h"
#include "program/opcodes.h"

namespace spinlab::checker {

Stepper::Stepper(Code code, const MemoryRules& rules, bool has_accidents)
    : code_(code), rules_(rules), has_accidents_(has_accidents), is_in_loop_(code.slice.code.size()) {
  for (int pc = 0; pc < std::ssize(code.slice.code); ++pc) {
    const Instruction& instruction = code.slice.code[pc];
    if (instruction.op == Op::loop)
      std::fill(is_in_loop_.begin() + instruction.target, is_in_loop_.begin() + pc, true);
  }
}

State Stepper::first_state() const {
  State state(rules_);
  for (int thread = 0; thread < rules_.threads; ++thread)
    state.control.positions[thread] = code_.threads.start_of(thread);
  return state;
}

bool Stepper::is_final(const State& state) const {
  for (int thread = 0; thread < rules_.threads; ++thread) {
    if (position_of(state, thread).stop != Stop::done) return false;
  }
  return true;
}

void Stepper::tidy(State& state) const {
  Memory::Footprints footprints{};
  for (int thread = 0; thread < rules_.threads; ++thread)
    footprints[thread] = position_of(state, thread).footprint;
  state.memory.tidy(footprints, state.is_traced);
}

void Stepper::for_each_next(const State& state, Movers movers, const Visit& visit) {
  // Starting and resuming touch nothing, so one order of them is enough. A trace must be free to resume
  // threads in the order of the search, which numbered them differently.
  for (int thread = 0; thread < rules_.threads; ++thread) {
    const bool resumes = !state.is_traced && (state.control.woken >> thread & 1) != 0;
    if (position_of(state, thread).stop == Stop::start || resumes)
      return movers == Movers::asleep ? void() : for_each_next(state, thread, visit);
  }
  for (int thread = 0; thread < rules_.threads; ++thread) {
    const bool is_asleep = (state.control.asleep >> thread & 1) != 0;
    if (movers == Movers::all || is_asleep == (movers == Movers::asleep)) for_each_next(state, thread, visit);
  }
}

void Stepper::for_each_next(const State& state, int thread, const Visit& visit) {
  visit_ = &visit;
  if (position_of(state, thread).stop != Stop::done) step(state, thread);
}

// A partial-order reduction: whether the instruction can join the thread's previous step with no execution
// lost. A store can, because readers may still ignore it and other writes may still go before it. A store to
// part of a word cannot, since its order with stores to the other parts depends on when it is made.
bool Stepper::goes_at_once(const Position& position) const {
  if (!has_accidents_ || position.stop != Stop::visible) return false;
  const Instruction& instruction = code_.slice.code[position.pc];
  if (rules_.skips_idle_steps && code_.slice.is_inert[position.pc]) return true;
  if (instruction.op == Op::load && !acquires(instruction.order))
    return rules_.eager_loads != nullptr && rules_.eager_loads->allows(position.word);
  if (instruction.op == Op::store || instruction.op == Op::store_exclusive)
    return !rules_.interleaved && instruction.width == rules_.program->words[position.word].bytes;
  return instruction.op == Op::fence || instruction.op == Op::acquire_end || instruction.op == Op::try_end;
}

Event& Stepper::record(State& state, const Turn& turn, Event::Kind kind) {
  if (!state.is_traced) state.events.clear();
  return state.events.emplace_back(Event{.kind = kind,
                                         .thread = turn.thread,
                                         .pc = turn.position.pc,
                                         .at = turn.at,
                                         .order = turn.instruction.order});
}

void Stepper::step(State state, int thread, bool is_joined) {
  const Position& position = position_of(state, thread);
  const Instruction& instruction = code_.slice.code[position.pc];
  const Turn turn{thread, position, instruction,
                  location_of(*rules_.program, position.word, position.b.low, instruction.width), is_joined};
  if (position.stop == Stop::failed) {
    record(state, turn, Event::Kind::fail).operand =
        instruction.op == Op::futex_wait ? position.d : position.b;
    return fail(state, {Violation::assertion});
  }
  if (position.stop != Stop::visible) return go_on(std::move(state), turn);
  switch (instruction.op) {
    case Op::fence:
      record(state, turn, Event::Kind::fence);
      state.memory.fence(thread, instruction.order);
      return go_on(std::move(state), turn);
    case Op::acquire_end:
    case Op::try_end: return take(state, turn);
    case Op::release_begin: {
      const Hold hold = hold_of(instruction, position.b.low);
      record(state, turn, Event::Kind::give_up).hold = hold;
      state.memory.leave(thread, hold.lock, hold.is_shared, static_cast<int>(state.events.size()));
      return go_on(std::move(state), turn);
    }
    case Op::futex_wait: return futex_wait(state, turn);
    case Op::futex_wake: return futex_wake(state, turn);
    case SPINLAB_ACCESS_OPS: return access(state, turn);
    case SPINLAB_ARITHMETIC_OPS:
    case SPINLAB_BRANCH_OPS:
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_QUERY_OPS:
    case SPINLAB_VERDICT_OPS:
    case SPINLAB_UNSEEN_OPS:
      throw std::logic_error("a thread stopped at an instruction that no other can see");
  }
}

void Stepper::take(State& state, const Turn& turn) {
  const Hold hold = hold_of(turn.instruction, turn.position.b.low);
  record(state, turn, Event::Kind::take).hold = hold;
  for (int other = 0; other < rules_.threads; ++other) {
    for (const Hold& held : position_of(state, other).held) {
      if (other != turn.thread && held.excludes(hold)) return fail(state, {Violation::two_holders, other});
    }
  }
  if (const Memory::Write* unordered = state.memory.enter(turn.thread, hold.lock, hold.is_shared))
    return fail(state, {Violation::data_race, unordered->step});
  go_on(std::move(state), turn);
}

void Stepper::go_on(State state, const Turn& turn, Range result, bool changes_nothing) {
  // Such a pass of a spin loop can only add to what the thread knows, so whatever follows it is possible
  // without it.
  const bool may_be_idle =
      changes_nothing && !turn.is_joined && rules_.skips_idle_steps && !code_.slice.plain.has(turn.at.word);
  const auto arrive = [&](State next, const Position::Move& move) {
    if (may_be_idle && move.to == next.control.positions[turn.thread]) return;
    next.control.positions[turn.thread] = move.to;
    next.was_widened |= move.widened;
    // Going round a loop ends the turn, or a loop of stores would keep it for ever.
    if (!move.looped && goes_at_once(code_.threads[move.to])) return step(std::move(next), turn.thread, true);
    if (!next.loaded_eagerly.empty()) rules_.eager_loads->note_loads(move.to, next.loaded_eagerly);
    emit(next);
  };
  const std::vector<Position::Move>& moves =
      code_.threads.moves_from(state.control.positions[turn.thread], result);
  if (moves.empty()) return;
  for (std::size_t i = 0; i + 1 < moves.size(); ++i) arrive(state, moves[i]);
  arrive(std::move(state), moves.back());
}

void Stepper::emit(State& state) {
  tidy(state);
  (*visit_)(state);
}

void Stepper::fail(State& state, Failure failure) {
  state.failure = failure;
  (*visit_)(state);
}

}  // namespace spinlab::checker
