#include "checker/code/threads.h"

#include <algorithm>

#include "checker/bytes.h"
#include "checker/code/flow.h"

namespace spinlab::checker {

ThreadState Threads::fresh_state(int thread) const {
  ThreadState state{.thread = thread};
  state.registers.reserve(program_.registers.size());
  for (const Word value : program_.registers) state.registers.push_back(exactly(value));
  state.registers[Program::thread_id_register] = exactly(thread);
  return state;
}

int Threads::start_of(int thread) {
  return number_of(fresh_state(slice_.is_symmetric ? 0 : thread));
}

ThreadState Threads::state_of(int number) const {
  ByteReader in(states_[number]);
  ThreadState state = fresh_state(static_cast<int>(in.number()));
  state.stop = static_cast<Stop>(in.byte());
  state.pc = static_cast<int>(in.number());
  state.round = static_cast<int>(in.number());
  state.socket = static_cast<int>(in.integer());
  state.held.resize(in.number());
  for (Hold& hold : state.held) hold = {static_cast<LockId>(in.number()), in.byte() != 0};
  while (!in.at_end()) {
    const std::uint64_t tag = in.number();
    state.registers[tag / 2] = in.range(tag % 2 == 1);
  }
  return state;
}

int Threads::number_of(const ThreadState& state) {
  const bool is_done = state.stop == Stop::done;
  ByteWriter out;
  out.number(state.thread);
  out.byte(static_cast<unsigned>(state.stop));
  out.number(state.pc);
  out.number(state.round);
  out.integer(is_done ? none : state.socket);
  out.number(state.held.size());
  for (const Hold& hold : state.held) {
    out.number(hold.lock);
    out.byte(hold.is_shared);
  }
  const auto save = [&](std::size_t which) {
    const Range& value = state.registers[which];
    if (is_done || value == exactly(program_.registers[which])) return;
    out.number(2 * which + value.is_exact());
    out.range(value);
  };
  for (const Register which : slice_.live[state.pc]) save(which);
  if (slice_.needs_private_arrays) {
    for (std::size_t which = operand_count(program_); which < state.registers.size(); ++which) save(which);
  }

  const auto [number, is_new] = states_.add(out.bytes());
  if (!is_new) return number;
  const Instruction& i = slice_.code[state.pc];
  Position& position = positions_.emplace_back(Position{.pc = state.pc,
                                                        .stop = state.stop,
                                                        .held = state.held,
                                                        .b = state.registers[i.b],
                                                        .c = state.registers[i.c],
                                                        .d = state.registers[i.d],
                                                        .footprint = &nothing_more_});
  if (state.stop == Stop::visible && names_a_word(i.op)) position.word = word_at(program_, position.b.low);
  if (is_done) return number;
  const bool is_last_round = state.round + 1 == rules_.rounds;
  const auto [entry, is_first] = footprints_.try_emplace({state.thread, state.pc, is_last_round});
  if (is_first)
    entry->second =
        footprint_from(program_, slice_.words[state.thread], slice_.only_updated, state.pc, is_last_round);
  position.footprint = &entry->second;
  return number;
}

ThreadState Threads::state_after(int number, Range result) const {
  ThreadState state = state_of(number);
  if (state.stop == Stop::visible) {
    const Instruction& i = slice_.code[state.pc++];
    const Hold hold = hold_of(i, state.registers[i.b].low);
    const auto place = std::lower_bound(state.held.begin(), state.held.end(), hold);
    if (i.op == Op::acquire_end || i.op == Op::try_end) {
      state.held.insert(place, hold);
    } else if (i.op == Op::release_begin) {
      state.held.erase(place);
    } else if (has_result(i.op)) {
      state.registers[i.a] = result;
    }
  }
  return state;
}

bool Threads::only_returns(int number, Range result) {
  RunLog unreal{.ran = log_.ran};
  return std::ranges::all_of(run_locally(slice_, rules_, state_after(number, result), unreal),
                             [&](const Arrival& arrival) { return number_of(arrival.state) == number; });
}

const std::vector<Position::Move>& Threads::moves_from(int number, Range result) {
  const auto [entry, is_new] = positions_[number].moves.try_emplace(result);
  std::vector<Position::Move>& moves = entry->second;
  if (!is_new) return moves;
  for (const Arrival& arrival : run_locally(slice_, rules_, state_after(number, result), log_)) {
    const int to = number_of(arrival.state);
    if (std::ranges::find(moves, to, &Position::Move::to) == moves.end())
      moves.push_back({to, arrival.looped, arrival.widened});
  }
  return moves;
}

std::int64_t Threads::bytes() const {
  return states_.bytes() + std::ssize(positions_) * 3 * static_cast<std::int64_t>(sizeof(Position));
}

}  // namespace spinlab::checker
