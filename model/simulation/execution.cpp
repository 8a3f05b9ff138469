// The rarer instructions, which need not be inlined into the interpreter.
#include "simulation/execution.h"

#include <fmt/format.h>

#include "program/source_lines.h"
#include "simulation/run_ended.h"

namespace spinlab {

void Execution::fail(int pc, const std::string& cause) const {
  throw RunEnded(
      RunStatus::program_error,
      fmt::format("{}: thread {}: {}", describe_instruction(world_.program, pc), cpu_->thread, cause));
}

void Execution::fail(int pc) const {
  const Instruction& i = world_.program.code[pc];
  if (i.op != Op::check_index) fail(pc, "division by zero");
  fail(pc, fmt::format("index {} is outside '{}', which has {} elements", r_[i.b],
                       world_.program.texts[i.target], r_[i.c]));
}

void Execution::fail_for_time(int pc, Picoseconds time) const {
  fail(pc, fmt::format("a time of {} ps is negative, or takes the run past the limit of {} s", time,
                       longest_duration / second));
}

void Execution::fail_to_release(int pc) const {
  const Instruction& i = world_.program.code[pc];
  fail(pc, fmt::format("it releases '{}', which it does not hold{}",
                       lock_name(world_.program, static_cast<LockId>(r_[i.b])),
                       i.target != 0 ? " in shared mode" : " exclusively"));
}

void Execution::fail_to_take_time(int pc) const {
  fail(pc, "this loop repeats without any time passing; only accesses, pauses, work and sleeps take time");
}

void Execution::end_run(RunStatus status, std::string_view prefix, int pc) const {
  throw RunEnded(status, fmt::format("{}{} (thread {} at {})", prefix,
                                     world_.program.texts[world_.program.code[pc].target], cpu_->thread,
                                     describe_instruction(world_.program, pc)));
}

Flow Execution::other(const Instruction& i, int pc) {
  const Word operand = r_[i.b];
  const auto duration = [&] {
    if (operand < 0 || operand > longest_duration) fail_for_time(pc, operand);
    return operand;
  };
  Random& random = world_.threads[cpu_->thread].random;
  RunResult& totals = world_.meter.totals();
  switch (i.op) {
    case Op::prefetch: return prefetch(i, pc);
    case Op::wfe: return wait_for_event(pc);
    case Op::try_begin: break;
    case Op::try_end: return end_try(i, pc);

    case Op::sleep: return call_kernel_for(Trap::Kind::sleep, operand, pc);
    case Op::wait_for_io:
      world_.progress.note_kernel_delay(cpu_->clock, checked_delay(operand, pc));
      return call_kernel(
          {.kind = Trap::Kind::wait_for_io, .duration = operand, .ends_by_interrupt = i.target != 0}, pc);
    case Op::syscall: return call_kernel_for(Trap::Kind::syscall, operand, pc);
    case Op::serial_syscall: return call_kernel_for(Trap::Kind::serial_syscall, operand, pc);
    case Op::sched_yield: return call_kernel({Trap::Kind::sched_yield}, pc);
    case Op::page_fault:
      if (operand < 0) return call_kernel({Trap::Kind::page_fault, -1}, pc);
      return call_kernel_for(Trap::Kind::page_fault, operand, pc);
    case Op::futex_wait: {
      // To the kernel, a timeout of 0 means none.
      const Picoseconds timeout = i.target != 0 ? std::max<Picoseconds>(1, checked_delay(r_[i.d], pc)) : 0;
      return call_kernel({.kind = Trap::Kind::futex_wait, .duration = timeout, .futex = operand}, pc);
    }
    case Op::futex_wake:
      memory_.writes.end_release(*cpu_, cpu_->clock);
      return call_kernel({.kind = Trap::Kind::futex_wake, .futex = operand, .count = r_[i.c]}, pc);

    case Op::now: r_[i.a] = cpu_->clock; break;
    case Op::cpu_id: r_[i.a] = cpu_->id; break;
    case Op::node_id: r_[i.a] = world_.machine.cpus[cpu_->id].socket; break;
    case Op::random:
      if (operand <= 0) fail(pc, fmt::format("a random number needs a positive bound, not {}", operand));
      r_[i.a] = static_cast<Word>(random.below(operand));
      break;
    case Op::random_exponential: r_[i.a] = random.exponential(duration()); break;

    case Op::panic: end_run(RunStatus::panic, "", pc);
    case Op::assertion:
      if (operand == 0) end_run(RunStatus::broken, "assertion: ", pc);
      break;

    case Op::take_role: world_.meter.give_role(cpu_->thread, i.target); break;
    case Op::count:
      if (world_.meter.covers(cpu_->clock))
        totals.counters[i.target] = evaluate(Op::add, totals.counters[i.target], operand);
      break;
    case Op::record_time:
      if (const Picoseconds time = duration(); world_.meter.covers(cpu_->clock))
        totals.timers[i.target].add(time);
      break;

      // clang-format off
    case SPINLAB_ARITHMETIC_OPS: case SPINLAB_BRANCH_OPS: case SPINLAB_CONTROL_OPS: case SPINLAB_ACCESS_OPS:
    case Op::fence: case Op::hint: case Op::work:
    case Op::acquire_begin: case Op::acquire_end: case Op::release_begin: case Op::release_end:
      throw std::logic_error("the interpreter handed over one of its own instructions");
      // clang-format on
  }
  return Flow::go_on;
}

Flow Execution::call_kernel(const Trap& call, int pc) {
  world_.time.charge(cpu_->id, pc, cpu_->clock);
  trap(call);
  return Flow::stop_after;
}

Flow Execution::call_kernel_for(Trap::Kind kind, Picoseconds time, int pc) {
  world_.progress.note_kernel_delay(cpu_->clock, checked_delay(time, pc));
  return call_kernel({kind, time}, pc);
}

Flow Execution::prefetch(const Instruction& instruction, int pc) {
  if (!begin(pc)) return Flow::stop_before;
  memory_.misses.ask_early(*cpu_, line_of(r_[instruction.b]),
                           instruction.target != 0 ? RequestKind::own : RequestKind::share);
  cpu_->clock += cpu_->cost_at[pc].time;
  world_.report(*cpu_, {.pc = pc});
  return Flow::go_on;
}

// A try that succeeds is an acquisition with no wait.
Flow Execution::end_try(const Instruction& instruction, int pc) {
  if (r_[instruction.c] == 0) return Flow::go_on;
  const auto lock = static_cast<LockId>(r_[instruction.b]);
  if (cpu_->stores.has_release_of(lock)) return begin(pc) ? await_stores(pc) : Flow::stop_before;
  begin_wait(lock, instruction.target != 0);
  return acquire(lock, instruction.target != 0, pc);
}

Flow Execution::wait_for_event(int pc) {
  if (!begin(pc)) return Flow::stop_before;
  world_.report(*cpu_, {.pc = pc});
  cpu_->enter(CpuMode::in_wfe);
  const Picoseconds period = world_.machine.coherence.event_stream;
  world_.progress.note_delay(period);
  Picoseconds event_time = (cpu_->clock / period + 1) * period;
  const Monitor monitor = cpu_->monitor;
  if (monitor.line != none) {
    const Picoseconds lost_at = world_.caches.quiet_until(cpu_->core, monitor.line, CacheEvent::read);
    event_time = std::min(event_time, monitor.lost ? 0 : lost_at);
  }
  end_wfe(*cpu_, world_.queue, event_time);
  return Flow::stop_after;
}

void Execution::trap(const Trap& call) {
  cpu_->trap = call;
  cpu_->enter(CpuMode::trapping);
  world_.queue.schedule(cpu_->event, cpu_->clock);
}

Flow Execution::follow_script(LockId lock, int pc) {
  const Picoseconds stall = script_.notice_acquisition(cpu_->thread, lock, pc);
  if (stall == 0) return Flow::go_on;
  world_.time.charge(cpu_->id, pc, cpu_->clock);
  checked_delay(stall, pc);
  if (!cpu_->owes_interrupt()) return work_for(stall);
  world_.threads[cpu_->thread].work_left = stall;
  world_.queue.schedule(cpu_->event, cpu_->clock);
  return Flow::stop_after;
}

void Execution::end_slice_extension() {
  if (!world_.locks.is_in_critical_section(cpu_->thread) && kernel_.slice_extended(cpu_->id)) {
    cpu_->interrupt = Interrupt::extension_done;
  }
}

}  // namespace spinlab
