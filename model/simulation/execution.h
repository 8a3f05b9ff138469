#pragma once

#include "program/interpreter.h"
#include "simulation/processors.h"

namespace spinlab {

// The interpreter's host for a CPU that is running in the present: what each instruction does to the world.
//
// A timed instruction takes effect when it begins, in the order of the event queue, and then adds its cost
// to the CPU's clock. While nothing else is due first, the CPU runs on without going through the queue.
class Execution {
 public:
  Execution(Processors& processors, CpuState& cpu)
      : processors_(processors), world_(processors.world_), cpu_(cpu), r_(cpu.registers) {}

  template <Op op>
  Flow access(const Instruction& instruction, int pc) {
    const bool retry = cpu_.mode != CpuMode::running;
    if (!retry && !begin(pc)) return Flow::stop_before;
    const LineId line = line_of(r_[instruction.b]);
    if (cpu_.has_siblings && !retry && awaits_siblings_write(line, pc)) return Flow::stop_before;

    if (op == Op::store_exclusive && !world_.coherence.monitor_holds(cpu_.id, line)) {
      fail_exclusive(instruction, pc, retry);
    } else if (hits<op>(line)) {
      perform(op, instruction, pc, retry);
    } else {
      miss(line, request_for<op>(), pc);
      return Flow::stop_before;
    }
    cpu_.clock += access_cost(*cpu_.costs, op);
    if (retry) end_wait();
    contested_ = is_atomic(op) && world_.coherence.is_requested(line);
    return Flow::go_on;
  }

  Flow delay(const Instruction& instruction, int pc) {
    if (!begin(pc)) return Flow::stop_before;
    cpu_.clock += delay_cost(*cpu_.costs, instruction);
    report_step(pc);
    return Flow::go_on;
  }

  Flow work(const Instruction& instruction, int pc) {
    if (!begin(pc)) return Flow::stop_before;
    report_step(pc);
    return work_for(checked_delay(r_[instruction.b], pc));
  }

  template <Op op>
  Flow bracket(const Instruction& instruction, int pc) {
    const auto lock = static_cast<LockId>(r_[instruction.b]);
    const bool shared = instruction.target != 0;
    if constexpr (op == Op::acquire_begin) {
      world_.locks.begin_wait(cpu_.thread, lock, cpu_.clock);
      world_.begin_spinning(cpu_, lock, cpu_.clock);
      report_lock(lock, LockEvent::wait_begins, shared);
      if (processors_.script_.watches_locks()) [[unlikely]]
        processors_.script_.notice_waiter(lock);
    } else if constexpr (op == Op::acquire_end) {
      report_lock(lock, LockEvent::acquired, shared);
      world_.set_activity(cpu_, Activity::work, cpu_.clock);
      world_.locks.acquire(cpu_.thread, lock, shared, cpu_.clock);
      if (processors_.script_.watches_locks()) [[unlikely]]
        return follow_script(lock, pc);
    } else if constexpr (op == Op::release_begin) {
      if (!world_.locks.begin_release(cpu_.thread, lock, shared)) [[unlikely]]
        fail(pc);
      report_lock(lock, LockEvent::release_begins, shared);
    } else {
      let_go(cpu_.clock);
      if (world_.spec.kernel.slice_extension > 0) [[unlikely]]
        end_slice_extension();
    }
    return Flow::go_on;
  }

  bool repeat(const Instruction&, int pc) {
    check_that_time_passes(pc);
    // A loop that writes a line for which others queue is about to lose it.
    return contested_ || !world_.spec.fast_forward || !processors_.fast_forward_.try_to_park(cpu_, pc);
  }

  bool finish_operation(int pc) {
    check_that_time_passes(pc);
    ThreadState& thread = world_.threads[cpu_.thread];
    world_.meter.count_operation(cpu_.thread, thread.operation_began, cpu_.clock);
    thread.operation_began = cpu_.clock;
    world_.last_operation = std::max(world_.last_operation, cpu_.clock);
    if (world_.observer != nullptr) [[unlikely]]
      world_.observer->on_operation(cpu_.thread, cpu_.clock);
    if (++thread.operations != world_.spec.iterations) return true;
    trap({.kind = Trap::Kind::exit});
    return false;
  }

  Flow other(const Instruction& instruction, int pc);
  [[noreturn]] void fail(int pc) const;

  // Reads and writes memory. The CPU's cache, or for a far atomic the home, has the line.
  void perform(Op op, const Instruction& instruction, int pc, bool missed) {
    const Word address = r_[instruction.b];
    const SharedMemory::Effect effect = world_.memory.effect_of(op, instruction, r_);
    if (op == Op::load_exclusive) world_.coherence.monitor(cpu_.id) = {line_of(address), false};
    if (op == Op::store_exclusive) world_.coherence.monitor(cpu_.id) = {};
    if (op != Op::store) r_[instruction.a] = op == Op::store_exclusive ? 1 : effect.before;
    report_step(pc, static_cast<int>(address), effect, missed);
    if (effect.after == effect.before) return;
    if (cpu_.has_siblings) tell_siblings_of_write(line_of(address));
    world_.memory.apply(address, effect);
    world_.recent.add(RecentEvents::Kind::wrote, world_.queue.now(), cpu_.thread, static_cast<int>(address),
                      world_.memory.read(address & -word_bytes, word_bytes));
    let_go(world_.queue.now());
  }

  // The answer to a miss has come.
  void end_wait() {
    const Picoseconds now = world_.queue.now();
    world_.meter.totals().lines[cpu_.awaited_line].wait_time +=
        world_.meter.clip(now) - world_.meter.clip(cpu_.waiting_since);
    if (cpu_.activity == Activity::line_wait) world_.set_activity(cpu_, Activity::work, now);
    if (cpu_.has_siblings && cpu_.mode != CpuMode::following) release_followers();
    cpu_.mode = CpuMode::running;
  }

 private:
  // False if the instruction must wait for earlier events, or for an interrupt.
  bool begin(int pc) {
    if (!world_.queue.is_next(cpu_.clock, cpu_.event) || cpu_.interrupt_wanted) {
      world_.queue.schedule(cpu_.event, cpu_.clock);
      return false;
    }
    world_.queue.advance(cpu_.clock, cpu_.event);
    world_.charge(cpu_, pc, cpu_.clock);
    return true;
  }

  [[nodiscard]] const CoherenceRules& rules() const { return world_.machine.coherence; }

  template <Op op>
  bool hits(LineId line) {
    if (is_atomic(op) && rules().atomics_place == AtomicsPlace::far) return false;
    constexpr bool reads = op == Op::load || op == Op::load_exclusive;
    return world_.coherence.try_hit(cpu_.core, line, reads ? Stimulus::read : Stimulus::write);
  }

  template <Op op>
  [[nodiscard]] RequestKind request_for() const {
    if (op == Op::load) return RequestKind::share;
    if (op == Op::store_exclusive) return RequestKind::upgrade;
    if (op == Op::load_exclusive) {
      return rules().exclusive_fetch == ExclusiveFetch::shared ? RequestKind::share
                                                               : RequestKind::own_exclusively;
    }
    return is_atomic(op) && rules().atomics_place != AtomicsPlace::near ? RequestKind::far_atomic
                                                                        : RequestKind::own;
  }

  void miss(LineId line, RequestKind kind, int pc) {
    if (cpu_.mode == CpuMode::running) begin_wait(line, pc);
    if (cpu_.has_siblings && sibling_is_fetching(line)) {
      cpu_.mode = CpuMode::following;
      return;
    }
    cpu_.mode = kind == RequestKind::far_atomic ? CpuMode::far_atomic : CpuMode::missed;
    world_.meter.count_request(line, cpu_.clock);
    world_.coherence.request(cpu_.id, line, kind);
  }

  void begin_wait(LineId line, int pc) {
    cpu_.awaited_line = line;
    cpu_.waiting_since = cpu_.clock;
    if (cpu_.activity == Activity::work) world_.set_activity(cpu_, Activity::line_wait, cpu_.clock);
    if (world_.observer != nullptr) [[unlikely]] {
      world_.observer->on_miss(cpu_.id, cpu_.thread, pc, line, cpu_.clock);
    }
  }

  Flow work_for(Picoseconds time) {
    const Picoseconds ends = cpu_.clock + time;
    if (world_.queue.is_next(ends, cpu_.event)) {
      world_.queue.advance(ends, cpu_.event);
      cpu_.clock = ends;
      return Flow::go_on;
    }
    cpu_.mode = CpuMode::working;
    world_.queue.schedule(cpu_.event, ends);
    return Flow::stop_after;
  }

  Picoseconds checked_delay(Picoseconds time, int pc) {
    if (time < 0 || time > longest_duration || cpu_.clock > never / 2) [[unlikely]]
      fail(pc);
    world_.longest_delay = std::max(world_.longest_delay, time);
    return time;
  }

  void check_that_time_passes(int pc) {
    constexpr std::int64_t most_instant_repeats = 10'000'000;
    cpu_.instant_repeats = cpu_.clock == cpu_.last_repeat ? cpu_.instant_repeats + 1 : 0;
    cpu_.last_repeat = cpu_.clock;
    if (cpu_.instant_repeats > most_instant_repeats) [[unlikely]]
      fail(pc);
  }

  void let_go(Picoseconds time) {
    if (world_.locks.account(cpu_.thread).releasing == none) return;
    const LockLedger::Hold hold = world_.locks.complete_release(cpu_.thread, time);
    if (world_.observer != nullptr) [[unlikely]] {
      world_.observer->on_lock(cpu_.id, cpu_.thread, hold.lock, LockEvent::released, hold.shared, time);
    }
  }

  void report_step(int pc, int address = none, SharedMemory::Effect effect = {}, bool missed = false,
                   bool failed = false) const {
    if (world_.observer == nullptr) [[likely]]
      return;
    world_.observer->on_step(
        {cpu_.id, cpu_.thread, pc, world_.queue.now(), address, effect.before, effect.after, missed, failed});
  }

  void report_lock(LockId lock, LockEvent event, bool shared) const {
    if (world_.observer == nullptr) [[likely]]
      return;
    world_.observer->on_lock(cpu_.id, cpu_.thread, lock, event, shared, cpu_.clock);
  }

  void fail_exclusive(const Instruction& instruction, int pc, bool missed);
  Flow wait_for_event(int pc);
  Flow call_kernel(const Trap& call, int pc);
  void trap(const Trap& call);
  Flow follow_script(LockId lock, int pc);
  void end_slice_extension();

  bool awaits_siblings_write(LineId line, int pc);
  [[nodiscard]] bool sibling_is_fetching(LineId line) const;
  void release_followers();
  void tell_siblings_of_write(LineId line);

  Processors& processors_;
  World& world_;
  CpuState& cpu_;
  Word* r_;
  bool contested_ = false;
};

}  // namespace spinlab
