// The rarer instructions, which need not be inlined into the interpreter.
#include "simulation/execution.h"

#include <fmt/format.h>

#include "program/source_lines.h"
#include "simulation/run_ended.h"

namespace spinlab {
namespace {

std::string cause_of_failure(const Program& program, const Instruction& i, const Word* r) {
  switch (i.op) {
    case Op::divide:
    case Op::remainder: return "division by zero";
    case Op::check_index:
      return fmt::format("index {} is outside '{}', which has {} elements", r[i.b], program.texts[i.target],
                         r[i.c]);
    case Op::loop:
    case Op::next_operation:
      return "this loop repeats without any time passing; only accesses, pauses, work and sleeps take time";
    case Op::release_begin:
      return fmt::format("it releases '{}', which it does not hold{}",
                         lock_name(program, static_cast<LockId>(r[i.b])),
                         i.target != 0 ? " in shared mode" : " exclusively");
    case Op::random: return fmt::format("a random number needs a positive bound, not {}", r[i.b]);
    default:
      return fmt::format("a time of {} ps is negative, or takes the run past the limit of {} s",
                         r[i.op == Op::futex_wait ? i.d : i.b], longest_duration / second);
  }
}

}  // namespace

void Execution::fail(int pc) const {
  throw RunEnded(RunStatus::program_error,
                 fmt::format("{}: thread {}: {}", describe_instruction(world_.program, pc), cpu_.thread,
                             cause_of_failure(world_.program, world_.program.code[pc], r_)));
}

Flow Execution::other(const Instruction& instruction, int pc) {
  switch (kind_of(instruction.op)) {
    case OpKind::delay: return prefetch(instruction, pc);
    case OpKind::wait: return wait_for_event(pc);
    case OpKind::kernel_call: return call_kernel(instruction, pc);
    case OpKind::bracket: return instruction.op == Op::try_end ? end_try(instruction, pc) : Flow::go_on;
    case OpKind::query: r_[instruction.a] = answer_query(instruction, pc); break;
    case OpKind::tally: tally(instruction, pc); break;
    case OpKind::verdict: give_verdict(instruction, pc); break;
    default: break;
  }
  return Flow::go_on;
}

Flow Execution::call_kernel(const Instruction& instruction, int pc) {
  const Word operand = r_[instruction.b];
  const auto lasting = [&](Trap::Kind kind, Picoseconds time) {
    world_.progress.note_kernel_delay(cpu_.clock, checked_delay(time, pc));
    return Trap{kind, time};
  };
  Trap call{Trap::Kind::sched_yield};
  switch (instruction.op) {
    case Op::sleep: call = lasting(Trap::Kind::sleep, operand); break;
    case Op::wait_for_io: call = lasting(Trap::Kind::wait_for_io, operand); break;
    case Op::syscall: call = lasting(Trap::Kind::syscall, operand); break;
    case Op::serial_syscall: call = lasting(Trap::Kind::serial_syscall, operand); break;
    case Op::page_fault:
      call = operand < 0 ? Trap{Trap::Kind::page_fault, -1} : lasting(Trap::Kind::page_fault, operand);
      break;
    case Op::futex_wait:
      call = {.kind = Trap::Kind::futex_wait, .futex = operand};
      // To the kernel, a timeout of 0 means none.
      if (instruction.target != 0)
        call.duration = std::max<Picoseconds>(1, checked_delay(r_[instruction.d], pc));
      break;
    case Op::futex_wake:
      memory().let_go(cpu_.clock);
      call = {.kind = Trap::Kind::futex_wake, .futex = operand, .count = r_[instruction.c]};
      break;
    default: break;
  }
  world_.time.charge(cpu_.id, pc, cpu_.clock);
  trap(call);
  return Flow::stop_after;
}

Word Execution::answer_query(const Instruction& instruction, int pc) {
  const Word operand = r_[instruction.b];
  Random& random = world_.threads[cpu_.thread].random;
  switch (instruction.op) {
    case Op::now: return cpu_.clock;
    case Op::cpu_id: return cpu_.id;
    case Op::node_id: return world_.machine.cpus[cpu_.id].socket;
    case Op::random:
      if (operand <= 0) fail(pc);
      return static_cast<Word>(random.below(operand));
    default:
      if (operand < 0 || operand > longest_duration) fail(pc);
      return random.exponential(operand);
  }
}

void Execution::tally(const Instruction& instruction, int pc) {
  const Word operand = r_[instruction.b];
  if (instruction.op == Op::take_role) return world_.meter.give_role(cpu_.thread, instruction.target);
  if (instruction.op == Op::record_time && (operand < 0 || operand > longest_duration)) fail(pc);
  if (!world_.meter.covers(cpu_.clock)) return;
  RunResult& totals = world_.meter.totals();
  if (instruction.op == Op::record_time) return totals.timers[instruction.target].add(operand);
  totals.counters[instruction.target] = evaluate(Op::add, totals.counters[instruction.target], operand);
}

void Execution::give_verdict(const Instruction& instruction, int pc) const {
  const bool asserts = instruction.op == Op::assertion;
  if (asserts && r_[instruction.b] != 0) return;
  throw RunEnded(asserts ? RunStatus::broken : RunStatus::panic,
                 fmt::format("{}{} (thread {} at {})", asserts ? "assertion: " : "",
                             world_.program.texts[instruction.target], cpu_.thread,
                             describe_instruction(world_.program, pc)));
}

Flow Execution::prefetch(const Instruction& instruction, int pc) {
  if (!begin(pc)) return Flow::stop_before;
  memory().prefetch(instruction);
  cpu_.clock += cpu_.cost_at[pc].time;
  report_step(pc);
  return Flow::go_on;
}

// A try that succeeds is an acquisition with no wait.
Flow Execution::end_try(const Instruction& instruction, int pc) {
  if (r_[instruction.c] == 0) return Flow::go_on;
  const auto lock = static_cast<LockId>(r_[instruction.b]);
  if (is_still_releasing(lock)) return begin(pc) ? await_stores(pc) : Flow::stop_before;
  begin_wait(lock, instruction.target != 0);
  return acquire(lock, instruction.target != 0, pc);
}

Flow Execution::wait_for_event(int pc) {
  if (!begin(pc)) return Flow::stop_before;
  report_step(pc);
  cpu_.mode = CpuMode::in_wfe;
  const Picoseconds period = world_.machine.coherence.event_stream;
  world_.progress.note_delay(period);
  Picoseconds event_time = (cpu_.clock / period + 1) * period;
  const Monitor monitor = world_.coherence.monitor(cpu_.id);
  if (monitor.line != none) {
    const Picoseconds lost_at = world_.coherence.quiet_until(cpu_.core, monitor.line, CacheEvent::read);
    event_time = std::min(event_time, monitor.lost ? 0 : lost_at);
  }
  end_wfe(cpu_, world_.queue, event_time);
  return Flow::stop_after;
}

void Execution::trap(const Trap& call) {
  cpu_.trap = call;
  cpu_.mode = CpuMode::trapping;
  world_.queue.schedule(cpu_.event, cpu_.clock);
}

Flow Execution::follow_script(LockId lock, int pc) {
  const Picoseconds stall = script_.notice_acquisition(cpu_.thread, lock, pc);
  if (stall == 0) return Flow::go_on;
  world_.time.charge(cpu_.id, pc, cpu_.clock);
  checked_delay(stall, pc);
  if (!cpu_.interrupt_wanted) return work_for(stall);
  world_.threads[cpu_.thread].work_left = stall;
  world_.queue.schedule(cpu_.event, cpu_.clock);
  return Flow::stop_after;
}

void Execution::end_slice_extension() {
  if (!world_.locks.is_in_critical_section(cpu_.thread) && kernel_.slice_extended(cpu_.id)) {
    cpu_.extension_done = cpu_.interrupt_wanted = true;
  }
}

}  // namespace spinlab
