// System calls and faults.

#include <algorithm>
#include <utility>

#include "kernel/kernel_model.h"
#include "program/bytecode.h"

namespace spinlab {

void KernelModel::enter(CpuId cpu, const Trap& trap) {
  KernelCpu& state = cpus_[cpu];
  state.mode = Mode::kernel;
  state.overhead_until = now() + std::exchange(state.overhead_owed, 0);
  threads_[state.thread].trap = trap;
  threads_[state.thread].begin(Stage::working, cost_of(cpu, trap));

  const bool system_call = trap.kind != Trap::Kind::interrupted && trap.kind != Trap::Kind::page_fault;
  if (system_call && state.grant == Grant::active) end_grant(cpu);
  if (trap.kind != Trap::Kind::interrupted) state.only_stolen = false;
  stop_if_absent(cpu);
  plan(cpu);
}

// The kernel work that comes before the trap has its effect.
Picoseconds KernelModel::cost_of(CpuId cpu, const Trap& trap) {
  switch (trap.kind) {
    case Trap::Kind::interrupted:
    case Trap::Kind::exit: return 0;
    case Trap::Kind::page_fault: return trap.duration < 0 ? settings_.page_fault : trap.duration;
    case Trap::Kind::syscall: return draw_syscall(cpu) + std::max<Picoseconds>(trap.duration, 0);
    default: return draw_syscall(cpu);
  }
}

// With a fixed cost, a call could never overtake one that began before it, and races between them would hide.
Picoseconds KernelModel::draw_syscall(CpuId cpu) {
  const auto varying =
      static_cast<Picoseconds>(machine_.coherence.noise * static_cast<double>(settings_.syscall));
  return varying == 0 ? settings_.syscall
                      : settings_.syscall - varying + cpus_[cpu].random.exponential(varying);
}

void KernelModel::finish_work(CpuId cpu) {
  ThreadState& thread = threads_[cpus_[cpu].thread];
  thread.stage = Stage::returning;
  const Picoseconds duration = std::max<Picoseconds>(thread.trap.duration, 0);
  switch (thread.trap.kind) {
    case Trap::Kind::sleep: return block(cpu, Alarm::timer, duration + settings_.timer_slack);
    case Trap::Kind::wait_for_io: return block(cpu, Alarm::io, duration);
    case Trap::Kind::futex_wait: futexes_.count_arriving(thread.trap.futex, 1); return join_spinlock(cpu);
    case Trap::Kind::futex_wake:
      user_.set_futex_result(cpus_[cpu].thread, 0);
      if (futexes_.is_in_use(thread.trap.futex)) join_spinlock(cpu);
      return;
    case Trap::Kind::serial_syscall: return join_spinlock(cpu);
    case Trap::Kind::exit: return dismiss(cpu, SwitchCause::exited);
    case Trap::Kind::sched_yield: scheduler_.yield(cpu); return reschedule(cpu, SwitchCause::yielded);
    default: return;
  }
}

void KernelModel::finish_locked_work(CpuId cpu) {
  ThreadState& thread = threads_[cpus_[cpu].thread];
  const Trap& trap = thread.trap;
  if (trap.kind == Trap::Kind::futex_wait && thread.stage == Stage::holding &&
      !user_.fetch_for_kernel(cpu, trap.futex)) {
    return thread.begin(Stage::fetching, 0);
  }
  release_spinlock(cpu);
  if (trap.kind == Trap::Kind::futex_wait) wait_on_futex(cpu, trap);
  if (trap.kind == Trap::Kind::futex_wake) wake_futex(cpu, trap);
}

void KernelModel::line_arrived(CpuId cpu) {
  count_work(cpu);
  threads_[cpus_[cpu].thread].begin(Stage::comparing, 0);
  step(cpu);
}

void KernelModel::block(CpuId cpu, Alarm alarm, Picoseconds duration) {
  set_alarm(cpus_[cpu].thread, alarm, now() + duration);
  dismiss(cpu, SwitchCause::blocked);
}

void KernelModel::wait_on_futex(CpuId cpu, const Trap& trap) {
  futexes_.count_arriving(trap.futex, -1);
  const bool sleeps = user_.futex_unchanged(cpus_[cpu].thread);
  user_.set_futex_result(cpus_[cpu].thread, sleeps ? 0 : futex_word_differed);
  if (!sleeps) return;
  futexes_.add(cpus_[cpu].thread, trap.futex);
  if (trap.duration > 0) return block(cpu, Alarm::futex_timeout, trap.duration + settings_.timer_slack);
  dismiss(cpu, SwitchCause::blocked);
}

// The waiters come off the futex together, under its lock. They are woken afterwards, one after another.
void KernelModel::wake_futex(CpuId cpu, const Trap& trap) {
  const ThreadId first = futexes_.take(trap.futex, trap.count);
  int woken = 0;
  for (ThreadId waiter = first; waiter != none; waiter = futexes_.taken_after(waiter), ++woken) {
    queue_.cancel(first_alarm_ + waiter);
  }
  user_.set_futex_result(cpus_[cpu].thread, woken);
  threads_[cpus_[cpu].thread].first_to_wake = first;
}

void KernelModel::wake_next_waiter(CpuId cpu) {
  ThreadState& waker = threads_[cpus_[cpu].thread];
  const ThreadId waiter = std::exchange(waker.first_to_wake, futexes_.taken_after(waker.first_to_wake));
  waker.begin(Stage::waking, settings_.wake_up);
  wake(waiter, {.cpu = cpu, .on_cpu = true, .synchronous = settings_.synchronous_wake});
}

}  // namespace spinlab
