// How a CPU spends its time in the kernel, and how it changes threads.

#include <algorithm>
#include <utility>

#include "kernel/kernel_model.h"

namespace spinlab {

void KernelModel::step(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  if (state.mode == Mode::leaving_idle) {
    state.mode = Mode::kernel;
    state.overhead_until = now() + std::exchange(state.overhead_owed, 0);
    user_.set_use(cpu, CpuUse::kernel);
    stop_if_absent(cpu);
  }
  count_work(cpu);
  while (state.mode == Mode::kernel) {
    if (next_step_time(cpu) > now()) return plan(cpu);
    act(cpu);
  }
  queue_.cancel(event_of(cpu, CpuEvent::step));
}

// Called whenever something may have moved the CPU's next step.
void KernelModel::plan(CpuId cpu) {
  if (cpus_[cpu].mode != Mode::kernel) return;
  count_work(cpu);
  const Picoseconds time = next_step_time(cpu);
  if (time == never) {
    queue_.cancel(event_of(cpu, CpuEvent::step));
  } else {
    queue_.schedule(event_of(cpu, CpuEvent::step), time);
  }
}

void KernelModel::count_work(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  const Picoseconds worked = now() - state.overhead_until;
  if (worked <= 0) return;
  state.overhead_until = now();
  if (state.thread == none) return;
  threads_[state.thread].work_done += worked;
  threads_[state.thread].work_left -= worked;
}

Picoseconds KernelModel::next_step_time(CpuId cpu) const {
  const KernelCpu& state = cpus_[cpu];
  if (state.thread == none) return state.overhead_until;
  const ThreadState& thread = threads_[state.thread];
  if (thread.stage == Stage::spinning || thread.stage == Stage::fetching) return never;
  if (thread.works_under_lock()) return state.overhead_until + thread.work_left;
  if (thread.suspend_for > 0) return state.overhead_until;
  return state.overhead_until + std::min(thread.work_left, work_before_preemption(cpu));
}

// Does whichever thing next_step_time() was waiting for.
void KernelModel::act(CpuId cpu) {
  const ThreadId id = cpus_[cpu].thread;
  if (id == none) return reschedule(cpu, SwitchCause::blocked);
  ThreadState& thread = threads_[id];
  if (thread.works_under_lock()) {
    finish_locked_work(cpu);
  } else if (thread.suspend_for > 0) {
    set_alarm(id, Alarm::release, now() + std::exchange(thread.suspend_for, 0));
    dismiss(cpu, SwitchCause::scripted);
  } else if (thread.work_left > 0) {
    reschedule(cpu, preemption_cause(cpu));
  } else if (thread.stage == Stage::working) {
    finish_work(cpu);
  } else if (thread.first_to_wake != none) {
    wake_next_waiter(cpu);
  } else {
    return_to_user(cpu);
  }
}

// Linux's schedule(). `cause` applies only if another thread is picked.
void KernelModel::reschedule(CpuId cpu, SwitchCause cause) {
  KernelCpu& state = cpus_[cpu];
  state.resched = Resched::no;
  state.grant = Grant::available;
  queue_.cancel(event_of(cpu, CpuEvent::grant_expiry));

  const ThreadId next = scheduler_.pick(cpu);
  if (next == none) {
    return_unused_quota(cpu);
  } else if (!stops_for_quota(cpu)) {
    if (next == state.thread) return;
    if (state.thread != none) user_.switched_out(cpu, state.thread, cause);
    return switch_in(cpu, next);
  }
  state.mode = Mode::idle;
  queue_.cancel(event_of(cpu, CpuEvent::hrtick));
  user_.set_use(cpu, scheduler_.is_throttled(cpu) ? CpuUse::throttled : CpuUse::idle);
}

// The running thread stops being runnable.
void KernelModel::dismiss(CpuId cpu, SwitchCause cause) {
  const ThreadId thread = std::exchange(cpus_[cpu].thread, none);
  threads_[thread].runnable = false;
  if (cause == SwitchCause::blocked) {
    scheduler_.sleep(cpu);
  } else {
    scheduler_.remove(thread);
  }
  user_.switched_out(cpu, thread, cause);
}

void KernelModel::switch_in(CpuId cpu, ThreadId thread) {
  ThreadState& state = threads_[thread];
  const CpuId last_cpu = std::exchange(state.last_cpu, cpu);
  if (!std::exchange(state.arrives_free, false)) {
    cpus_[cpu].overhead_until += settings_.context_switch + (last_cpu != cpu ? settings_.migration : 0);
  }
  cpus_[cpu].thread = thread;
  arm_interrupts(cpu);
  start_hrtick(cpu);
  user_.switched_in(cpu, thread);
}

}  // namespace spinlab
