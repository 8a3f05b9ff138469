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
      return fmt::format("a time of {} ps is negative, or takes the run past the limit of {} s", r[i.b],
                         longest_duration / second);
  }
}

}  // namespace

void Execution::fail(int pc) const {
  throw RunEnded(RunStatus::program_error,
                 fmt::format("{}: thread {}: {}", describe_instruction(world_.program, pc), cpu_.thread,
                             cause_of_failure(world_.program, world_.program.code[pc], r_)));
}

Flow Execution::other(const Instruction& instruction, int pc) {
  const Word operand = r_[instruction.b];
  const auto timed_call = [&](Trap::Kind kind) {
    const Picoseconds time = checked_delay(operand, pc);
    world_.kernel_delays_end = std::max(world_.kernel_delays_end, cpu_.clock + time);
    return call_kernel({kind, time}, pc);
  };
  Random& random = world_.threads[cpu_.thread].random;
  switch (instruction.op) {
    case Op::wfe: return wait_for_event(pc);
    case Op::sleep: return timed_call(Trap::Kind::sleep);
    case Op::wait_for_io: return timed_call(Trap::Kind::wait_for_io);
    case Op::syscall: return timed_call(Trap::Kind::syscall);
    case Op::serial_syscall: return timed_call(Trap::Kind::serial_syscall);
    case Op::page_fault:
      return operand < 0 ? call_kernel({Trap::Kind::page_fault, -1}, pc) : timed_call(Trap::Kind::page_fault);
    case Op::sched_yield: return call_kernel({Trap::Kind::sched_yield}, pc);
    case Op::futex_wait: return call_kernel({.kind = Trap::Kind::futex_wait, .futex = operand}, pc);
    case Op::futex_wake:
      let_go(cpu_.clock);
      return call_kernel({.kind = Trap::Kind::futex_wake, .futex = operand, .count = r_[instruction.c]}, pc);

    case Op::now: r_[instruction.a] = cpu_.clock; break;
    case Op::cpu_id: r_[instruction.a] = cpu_.id; break;
    case Op::node_id: r_[instruction.a] = world_.machine.cpus[cpu_.id].socket; break;
    case Op::random:
      if (operand <= 0) fail(pc);
      r_[instruction.a] = static_cast<Word>(random.below(operand));
      break;
    case Op::random_exponential:
      if (operand < 0 || operand > longest_duration) fail(pc);
      r_[instruction.a] = random.exponential(operand);
      break;
    default:
      throw RunEnded(RunStatus::panic,
                     fmt::format("{} (thread {} at {})", world_.program.texts[instruction.target],
                                 cpu_.thread, describe_instruction(world_.program, pc)));
  }
  return Flow::go_on;
}

void Execution::fail_exclusive(const Instruction& instruction, int pc, bool missed) {
  const Word address = r_[instruction.b];
  const Word value = world_.memory.read(address, instruction.width);
  world_.coherence.monitor(cpu_.id) = {};
  r_[instruction.a] = 0;
  if (world_.meter.covers(cpu_.clock)) ++world_.meter.totals().failed_exclusives;
  report_step(pc, static_cast<int>(address), {value, value}, missed, true);
}

Flow Execution::wait_for_event(int pc) {
  if (!begin(pc)) return Flow::stop_before;
  report_step(pc);
  cpu_.mode = CpuMode::in_wfe;
  const Picoseconds period = rules().event_stream;
  world_.longest_delay = std::max(world_.longest_delay, period);
  Picoseconds event_time = (cpu_.clock / period + 1) * period;
  const Monitor monitor = world_.coherence.monitor(cpu_.id);
  if (monitor.line != none) {
    const Picoseconds lost_at = world_.coherence.quiet_until(cpu_.core, monitor.line, Stimulus::read);
    event_time = std::min(event_time, monitor.lost ? 0 : lost_at);
  }
  processors_.end_wfe(cpu_, event_time);
  return Flow::stop_after;
}

Flow Execution::call_kernel(const Trap& call, int pc) {
  world_.charge(cpu_, pc, cpu_.clock);
  trap(call);
  return Flow::stop_after;
}

void Execution::trap(const Trap& call) {
  cpu_.trap = call;
  cpu_.mode = CpuMode::trapping;
  world_.queue.schedule(cpu_.event, cpu_.clock);
}

Flow Execution::follow_script(LockId lock, int pc) {
  const Picoseconds stall = processors_.script_.notice_acquisition(cpu_.thread, lock, pc);
  if (stall == 0) return Flow::go_on;
  world_.charge(cpu_, pc, cpu_.clock);
  checked_delay(stall, pc);
  if (!cpu_.interrupt_wanted) return work_for(stall);
  world_.threads[cpu_.thread].work_left = stall;
  world_.queue.schedule(cpu_.event, cpu_.clock);
  return Flow::stop_after;
}

void Execution::end_slice_extension() {
  if (world_.locks.account(cpu_.thread).held.empty() && processors_.kernel_->slice_extended(cpu_.id)) {
    cpu_.extension_done = cpu_.interrupt_wanted = true;
  }
}

}  // namespace spinlab
