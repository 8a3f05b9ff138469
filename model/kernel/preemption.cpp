// The four preemption modes, and the rseq slice extension.

#include <algorithm>
#include <utility>

#include "kernel/kernel_model.h"

namespace spinlab {
namespace {

// Kernel work can be preempted after each `interval` of it. This is the work left until the next such point.
Picoseconds until_next_point(Picoseconds work_done, Picoseconds interval) {
  return work_done == 0 ? interval : (interval - work_done % interval) % interval;
}

}  // namespace

// The scheduler wants the running thread off its CPU.
void KernelModel::request_resched(CpuId cpu, SwitchCause requester, bool remote) {
  KernelCpu& state = cpus_[cpu];
  if (state.resched != Resched::no) return;
  state.requester = requester;
  if (settings_.preempt == PreemptMode::lazy) {
    // No IPI: the flag waits until the CPU next leaves the kernel, or until its tick.
    state.resched = Resched::lazy;
    return;
  }
  state.resched = Resched::now;
  if (remote) send_ipi(cpu);
  plan(cpu);
}

// How much more of its kernel work the thread may do.
Picoseconds KernelModel::work_before_preemption(CpuId cpu) const {
  if (cpus_[cpu].resched != Resched::now) return never;
  const Picoseconds done = threads_[cpus_[cpu].thread].work_done;
  switch (settings_.preempt) {
    case PreemptMode::non_preemptive: return until_next_point(done, settings_.cond_resched_interval);
    case PreemptMode::voluntary:
      return std::min(until_next_point(done, settings_.cond_resched_interval),
                      until_next_point(done, settings_.might_sleep_interval));
    case PreemptMode::full:
    case PreemptMode::lazy: break;
  }
  // Preemptible code does not poll the flag: it stops when the interrupt arrives.
  return pending(cpu, CpuEvent::ipi) ? never : 0;
}

SwitchCause KernelModel::preemption_cause(CpuId cpu) const {
  const Trap::Kind kind = threads_[cpus_[cpu].thread].trap.kind;
  if (kind == Trap::Kind::interrupted) return cpus_[cpu].requester;
  return kind == Trap::Kind::page_fault ? SwitchCause::fault_return : SwitchCause::syscall_return;
}

// On the way back to user mode, every preemption mode honours a request, lazy or not.
void KernelModel::return_to_user(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  const bool kernel_ran = !std::exchange(state.only_stolen, false);
  if (scheduler_.is_throttled(cpu)) return throttle_thread(cpu);
  if (kernel_ran && state.resched != Resched::no && !try_grant(cpu))
    return reschedule(cpu, preemption_cause(cpu));
  state.mode = Mode::user;
  user_.resume(cpu, state.thread);
}

// Extends the slice of a thread in a critical section, instead of switching. That works once: at a second
// request, the thread goes.
bool KernelModel::try_grant(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  if (settings_.slice_extension == 0 || state.grant != Grant::available) return false;
  const Trap::Kind kind = threads_[state.thread].trap.kind;
  const bool after_fault = kind == Trap::Kind::page_fault && settings_.extend_after_fault;
  if (kind != Trap::Kind::interrupted && !after_fault) return false;
  if (!user_.in_critical_section(state.thread)) return false;

  state.grant = Grant::active;
  state.resched = Resched::no;
  queue_.schedule(event_of(cpu, CpuEvent::grant_expiry), now() + settings_.slice_extension);
  return true;
}

// The extension is over, so the switch that it put off is due.
void KernelModel::end_grant(CpuId cpu) {
  cpus_[cpu].grant = Grant::spent;
  cpus_[cpu].resched = Resched::now;
  queue_.cancel(event_of(cpu, CpuEvent::grant_expiry));
}

}  // namespace spinlab
