#include "checker/search/concrete.h"

#include <algorithm>
#include <utility>

#include "checker/code/faults.h"
#include "checker/code/flow.h"

namespace spinlab::checker {

ConcreteRun::ConcreteRun(const Program& program, const Slice& slice, int thread_count, Random random)
    : threads(thread_count, {.registers = program.registers}),
      last_writes(program.words.size()),
      program_(program),
      slice_(slice),
      random_(random),
      memory_(program.memory) {
  for (int thread = 0; thread < thread_count; ++thread) {
    threads[thread].registers[Program::thread_id_register] = thread;
    threads[thread].socket = static_cast<int>(random_.below(2));
  }
}

bool ConcreteRun::can_step(int thread) const {
  return !threads[thread].is_asleep || slice_.code[threads[thread].pc].target == 1;
}

const Event* ConcreteRun::step(int thread) {
  const int events_before = events;
  int& pc = threads[thread].pc;
  do {
    ++instructions;
    pc = slice_.next_kept[pc];
  } while (execute(thread, slice_.code[pc]));
  return events == events_before ? nullptr : &event_;
}

// Faults lie mostly at the ends, so each end has a quarter of the draws.
Word ConcreteRun::draw(Word most) {
  const std::uint64_t kind = random_.below(4);
  return kind == 0   ? 0
         : kind == 1 ? most
                     : static_cast<Word>(random_.below(static_cast<std::uint64_t>(most) + 1));
}

bool ConcreteRun::execute(int thread, const Instruction& i) {
  constexpr int longest_tick_bits = 36;  // 69 ms
  Thread& own = threads[thread];
  Word* const r = own.registers.data();
  if (slice_.may_fault[own.pc]) {
    if (const Fault fault = *fault_of(i); fault.bad.contains(r[fault.operand])) return fail(thread, i);
  }
  switch (i.op) {
    case SPINLAB_ARITHMETIC_OPS:
      if (r[i.c] == 0 && fault_of(i)) return fail(thread, i);
      r[i.a] = evaluate(i.op, r[i.b], r[i.c]);
      break;
    case SPINLAB_BRANCH_OPS:
      own.pc = evaluate(i.op, r[i.b], r[i.c]) != 0 ? i.target : own.pc + 1;
      return true;
    case SPINLAB_JUMP_OPS:
      own.round += i.op == Op::next_operation;
      own.pc = i.target;
      return false;
    case Op::check_index:
      if (r[i.b] < 0 || r[i.b] >= r[i.c]) return fail(thread, i);
      break;
    case Op::load_private: r[i.a] = r[r[i.b]]; break;
    case Op::store_private: r[r[i.b]] = r[i.c]; break;
    case SPINLAB_ACCESS_OPS: return access(thread, i);
    case Op::futex_wait: return futex_wait(thread, i);
    case Op::futex_wake: return futex_wake(thread, i);
    case Op::now: r[i.a] = clock_ += Word{1} << random_.below(longest_tick_bits); break;
    case Op::random: r[i.a] = draw(r[i.b] - 1); break;
    case Op::random_exponential: r[i.a] = draw(8 * std::min(r[i.b], longest_duration)); break;
    case Op::cpu_id: r[i.a] = thread; break;
    case Op::node_id: r[i.a] = own.socket; break;
    case SPINLAB_VERDICT_OPS:
      if (i.op == Op::panic || r[i.b] == 0) return fail(thread, i);
      break;
    case Op::acquire_end:
    case Op::try_end:
      if (i.op == Op::acquire_end || r[i.c] != 0) return take(thread, i);
      break;
    case Op::release_begin: return give_up(thread, i);
    case Op::fence:
    case SPINLAB_UNSEEN_OPS: break;
  }
  ++own.pc;
  return true;
}

Event& ConcreteRun::record(int thread, const Instruction& i, Event::Kind kind) {
  ++events;
  event_ = {.kind = kind, .thread = thread, .pc = threads[thread].pc, .order = i.order};
  if (kind != Event::Kind::fail && names_a_word(i.op)) {
    const Word address = threads[thread].registers[i.b];
    event_.at = location_of(program_, word_at(program_, address), address, i.width);
    event_.saw = last_writes[event_.at.word];
  }
  return event_;
}

bool ConcreteRun::access(int thread, const Instruction& i) {
  Thread& own = threads[thread];
  Word* const r = own.registers.data();
  Event& event = record(thread, i, Event::Kind::access);
  const Word address = r[i.b];
  const SharedMemory::Effect effect = memory_.effect_of(i.op, i, r);
  bool writes = writes_memory(i.op);
  if (i.op == Op::cas) writes = effect.before == SharedMemory::truncate(r[i.c], i.width);
  if (i.op == Op::cas && !writes) event.order = i.failure_order;
  if (i.op == Op::load_exclusive) own.monitor = address;
  if (i.op == Op::store_exclusive) writes = std::exchange(own.monitor, none) == address;
  if (reads_memory(i.op)) event.read = exactly(effect.before);
  if (writes) {
    event.written = exactly(effect.after);
    memory_.apply(address, effect);
    last_writes[event.at.word] = events;
    for (Thread& other : threads) {
      if (other.monitor / word_bytes == address / word_bytes) other.monitor = none;
    }
  }
  if (has_result(i.op)) r[i.a] = i.op == Op::store_exclusive ? writes : effect.before;
  ++own.pc;
  return false;
}

// No wake-up is spurious here, since one would hide a wake-up that was lost.
bool ConcreteRun::futex_wait(int thread, const Instruction& i) {
  Thread& own = threads[thread];
  Word* const r = own.registers.data();
  if (own.is_asleep || own.is_woken) {
    Event& event = record(thread, i, Event::Kind::resume);
    event.by_itself = event.timed_out = own.is_asleep;
    r[i.a] = own.is_asleep ? futex_timed_out : 0;
    own.is_asleep = own.is_woken = false;
  } else {
    const Word found = memory_.read(r[i.b], i.width);
    own.is_asleep = found == SharedMemory::truncate(r[i.c], i.width);
    record(thread, i, own.is_asleep ? Event::Kind::sleep : Event::Kind::access).read = exactly(found);
    if (own.is_asleep) return false;
    r[i.a] = futex_word_differed;
  }
  ++own.pc;
  return false;
}

bool ConcreteRun::futex_wake(int thread, const Instruction& i) {
  Word* const r = threads[thread].registers.data();
  Event& event = record(thread, i, Event::Kind::wake);
  const std::size_t first = random_.below(threads.size());
  Word woken = 0;
  for (std::size_t turn = 0; turn < threads.size() && woken < r[i.c]; ++turn) {
    const std::size_t number = (first + turn) % threads.size();
    Thread& other = threads[number];
    if (!other.is_asleep || other.registers[slice_.code[other.pc].b] != r[i.b]) continue;
    other.is_asleep = false;
    other.is_woken = true;
    event.woken |= 1U << number;
    ++woken;
  }
  r[i.a] = woken;
  ++threads[thread].pc;
  return false;
}

bool ConcreteRun::take(int thread, const Instruction& i) {
  Thread& own = threads[thread];
  const Hold hold = record(thread, i, Event::Kind::take).hold = hold_of(i, own.registers[i.b]);
  for (int other = 0; other < std::ssize(threads); ++other) {
    const auto excludes = [&](const Hold& held) { return held.excludes(hold); };
    if (other != thread && std::ranges::any_of(threads[other].held, excludes))
      failure = {Violation::two_holders, other};
  }
  own.held.insert(std::ranges::lower_bound(own.held, hold), hold);
  ++own.pc;
  return false;
}

bool ConcreteRun::give_up(int thread, const Instruction& i) {
  Thread& own = threads[thread];
  const auto held = std::ranges::find(own.held, hold_of(i, own.registers[i.b]));
  if (held == own.held.end()) return fail(thread, i);
  record(thread, i, Event::Kind::give_up).hold = *held;
  own.held.erase(held);
  ++own.pc;
  return false;
}

bool ConcreteRun::fail(int thread, const Instruction& i) {
  const Word operand = threads[thread].registers[i.op == Op::futex_wait ? i.d : i.b];
  record(thread, i, Event::Kind::fail).operand = exactly(operand);
  failure = {Violation::assertion};
  return false;
}

}  // namespace spinlab::checker
