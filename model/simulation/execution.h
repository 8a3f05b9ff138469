#pragma once

#include "program/interpreter.h"
#include "simulation/load_store_unit.h"
#include "simulation/script.h"

namespace spinlab {

// The interpreter's host for a CPU that is running in the present: what each instruction does to the world.
//
// A timed instruction takes effect when it begins, in the order of the event queue, and then adds its cost
// to the CPU's clock. While nothing else is due first, the CPU runs on without going through the queue.
class Execution {
 public:
  Execution(World& world, FastForward& fast_forward, LoadStoreUnit& memory, Script& script,
            const Kernel& kernel)
      : world_(world), fast_forward_(fast_forward), memory_(memory), script_(script), kernel_(kernel) {}

  // Until the CPU must wait.
  void run(CpuState& cpu) {
    cpu_ = &cpu;
    r_ = cpu.registers;
    cpu.pc = interpret(world_.program.code.data(), cpu.pc, cpu.registers, *this);
  }

  template <Op op>
  Flow access(const Instruction& instruction, int pc) {
    if (cpu_->mode == CpuMode::running && !begin(pc)) return Flow::stop_before;
    return memory_.access<op>(*cpu_, instruction, pc) ? Flow::go_on : Flow::stop_before;
  }

  Flow delay(const Instruction&, int pc) {
    const InstructionCost cost = cpu_->cost_at[pc];
    if (cost.is_nothing()) return Flow::go_on;
    if (!begin(pc)) return Flow::stop_before;
    if (cost.stores == StoreWait::waits && !cpu_->stores.empty()) return await_stores(pc);
    cpu_->clock += cost.time;
    world_.report(*cpu_, {.pc = pc});
    return Flow::go_on;
  }

  Flow work(const Instruction& instruction, int pc) {
    if (!begin(pc)) return Flow::stop_before;
    world_.report(*cpu_, {.pc = pc});
    return work_for(checked_delay(r_[instruction.b], pc));
  }

  template <Op op>
  Flow bracket(const Instruction& instruction, int pc) {
    const auto lock = static_cast<LockId>(r_[instruction.b]);
    const bool shared = instruction.target != 0;
    if constexpr (op == Op::acquire_end || op == Op::release_begin) {
      if (cpu_->stores.has_release_of(lock)) [[unlikely]]
        return begin(pc) ? await_stores(pc) : Flow::stop_before;
    }
    if constexpr (op == Op::acquire_begin) {
      begin_wait(lock, shared);
      if (script_.watches_locks()) [[unlikely]]
        script_.notice_waiter(lock);
    } else if constexpr (op == Op::acquire_end) {
      return acquire(lock, shared, pc);
    } else if constexpr (op == Op::release_begin) {
      if (!world_.locks.begin_release(cpu_->thread, lock, shared)) [[unlikely]]
        fail_to_release(pc);
      report_lock(lock, LockEvent::release_begins, shared);
    } else {
      static_assert(op == Op::release_end);
      memory_.writes.end_release(*cpu_, cpu_->clock);
      if (world_.spec.kernel.slice_extension > 0) [[unlikely]]
        end_slice_extension();
    }
    return Flow::go_on;
  }

  bool repeat(const Instruction&, int pc) {
    check_that_time_passes(pc);
    return !world_.spec.fast_forward || !fast_forward_.try_to_park(*cpu_, pc);
  }

  bool finish_operation(int pc) {
    check_that_time_passes(pc);
    ThreadState& thread = world_.threads[cpu_->thread];
    world_.meter.count_operation(cpu_->thread, thread.operation_began, cpu_->clock);
    thread.operation_began = cpu_->clock;
    world_.progress.note_operation(cpu_->clock);
    if (world_.observer() != nullptr) [[unlikely]]
      world_.observer()->on_operation(cpu_->thread, cpu_->clock);
    const bool stops = thread.told_to_stop && !world_.locks.is_in_critical_section(cpu_->thread);
    if (++thread.operations != world_.spec.iterations && !stops) return true;
    thread.finished = true;
    trap({.kind = Trap::Kind::exit});
    return false;
  }

  Flow other(const Instruction& instruction, int pc);
  [[noreturn]] void fail(int pc) const;

 private:
  // False if the instruction must wait for earlier events, or for an interrupt.
  bool begin(int pc) {
    if (!world_.queue.is_next(cpu_->clock, cpu_->event) || cpu_->owes_interrupt()) {
      world_.queue.schedule(cpu_->event, cpu_->clock);
      return false;
    }
    world_.queue.advance(cpu_->clock, cpu_->event);
    world_.time.charge(cpu_->id, pc, cpu_->clock);
    return true;
  }

  // The instruction at `pc` has begun, and is offered again once the store buffer is empty.
  Flow await_stores(int pc) {
    memory_.store_buffers.await_empty(*cpu_, pc);
    return Flow::stop_before;
  }

  void begin_wait(LockId lock, bool shared) {
    world_.locks.begin_wait(cpu_->thread, lock, cpu_->clock);
    world_.time.begin_spinning(cpu_->id, lock, cpu_->clock);
    report_lock(lock, LockEvent::wait_begins, shared);
  }

  Flow acquire(LockId lock, bool shared, int pc) {
    const bool excludes = world_.locks.acquire(cpu_->thread, lock, shared, cpu_->clock);
    report_lock(lock, LockEvent::acquired, shared);
    world_.time.set_activity(cpu_->id, Activity::work, cpu_->clock);
    if (!excludes) [[unlikely]]
      world_.locks.report_two_holders(cpu_->thread, lock);
    if (script_.watches_locks()) [[unlikely]]
      return follow_script(lock, pc);
    return Flow::go_on;
  }

  Flow work_for(Picoseconds time) {
    const Picoseconds ends = cpu_->clock + time;
    if (!world_.queue.skip_to(ends, cpu_->event)) {
      cpu_->enter(CpuMode::working);
      return Flow::stop_after;
    }
    cpu_->clock = ends;
    return Flow::go_on;
  }

  Picoseconds checked_delay(Picoseconds time, int pc) {
    if (time < 0 || time > longest_duration || cpu_->clock > never / 2) [[unlikely]]
      fail_for_time(pc, time);
    world_.progress.note_delay(time);
    return time;
  }

  void check_that_time_passes(int pc) {
    constexpr std::int64_t most_instant_repeats = 10'000'000;
    cpu_->instant_repeats = cpu_->clock == cpu_->last_repeat ? cpu_->instant_repeats + 1 : 0;
    cpu_->last_repeat = cpu_->clock;
    if (cpu_->instant_repeats > most_instant_repeats) [[unlikely]]
      fail_to_take_time(pc);
  }

  void report_lock(LockId lock, LockEvent event, bool shared) const {
    if (world_.observer() != nullptr) [[unlikely]]
      world_.observer()->on_lock(cpu_->id, cpu_->thread, lock, event, shared, cpu_->clock);
  }

  Flow call_kernel(const Trap& call, int pc);
  Flow call_kernel_for(Trap::Kind kind, Picoseconds time, int pc);
  [[noreturn]] void fail(int pc, const std::string& cause) const;
  [[noreturn]] void fail_for_time(int pc, Picoseconds time) const;
  [[noreturn]] void fail_to_release(int pc) const;
  [[noreturn]] void fail_to_take_time(int pc) const;
  [[noreturn]] void end_run(RunStatus status, std::string_view prefix, int pc) const;
  Flow prefetch(const Instruction& instruction, int pc);
  Flow end_try(const Instruction& instruction, int pc);
  Flow wait_for_event(int pc);
  void trap(const Trap& call);
  Flow follow_script(LockId lock, int pc);
  void end_slice_extension();

  World& world_;
  FastForward& fast_forward_;
  LoadStoreUnit& memory_;
  Script& script_;
  const Kernel& kernel_;
  CpuState* cpu_ = nullptr;
  Word* r_ = nullptr;
};

}  // namespace spinlab
