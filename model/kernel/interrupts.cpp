// Interrupts, and the wake-ups that they bring.

#include <algorithm>

#include "kernel/kernel_model.h"
#include "program/bytecode.h"

namespace spinlab {

// Charges the CPU `cost` for an interrupt, and brings it into the kernel. The caller applies the handler's
// effects at once.
void KernelModel::interrupt(CpuId cpu, Picoseconds cost) {
  KernelCpu& state = cpus_[cpu];
  state.only_stolen = false;
  if (state.mode == Mode::kernel) {
    count_work(cpu);
    state.overhead_until += cost;
    return plan(cpu);
  }
  state.overhead_owed += cost;
  if (state.mode == Mode::idle) {
    rouse(cpu, settings_.idle_exit);
  } else if (state.mode == Mode::user) {
    state.mode = Mode::leaving_user;
    user_.interrupt(cpu);
  }
}

void KernelModel::arm_interrupts(CpuId cpu) {
  if (settings_.hz > 0 && !pending(cpu, CpuEvent::tick)) {
    const Picoseconds period = second / settings_.hz;
    queue_.schedule(event_of(cpu, CpuEvent::tick), (now() / period + 1) * period);
  }
  if (settings_.device_interrupt_hz > 0 && !pending(cpu, CpuEvent::device_interrupt)) {
    const Picoseconds gap = cpus_[cpu].random.exponential(second / settings_.device_interrupt_hz);
    queue_.schedule(event_of(cpu, CpuEvent::device_interrupt), now() + gap);
  }
}

void KernelModel::tick(CpuId cpu) {
  // An earlier lazy request becomes urgent first, so one that this tick makes stays lazy until the next.
  if (cpus_[cpu].resched == Resched::lazy) cpus_[cpu].resched = Resched::now;
  interrupt(cpu, settings_.tick);
  if (!quota_.admits(cpu, now()) && !scheduler_.is_throttled(cpu))
    request_resched(cpu, SwitchCause::throttled, false);
  if (scheduler_.tick(cpu)) request_resched(cpu, SwitchCause::tick, false);
  balance(cpu);
}

// Sets a timer for the end of the running thread's slice, if another thread is queued. False if it did not.
bool KernelModel::start_hrtick(CpuId cpu) {
  constexpr Picoseconds shortest_timer = 10 * microsecond;
  const Picoseconds left = settings_.hrtick ? scheduler_.slice_left(cpu) : never;
  if (left == never) return false;
  queue_.schedule(event_of(cpu, CpuEvent::hrtick), now() + std::max(left, shortest_timer));
  return true;
}

// Its request is never lazy. It makes one even if the timer was set for an earlier thread.
void KernelModel::hrtick(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  if (state.resched == Resched::no) state.requester = SwitchCause::tick;
  state.resched = Resched::now;
  scheduler_.tick(cpu);
  interrupt(cpu, settings_.interrupt);
}

void KernelModel::balance(CpuId cpu) {
  const auto [to, preempts] = scheduler_.balance(cpu);
  if (to == none) return;
  if (cpus_[to].thread == none) return rouse_from_afar(to);
  if (!pending(to, CpuEvent::hrtick)) start_hrtick(to);
  // In Linux that CPU pulls the task itself, during its own tick, and so acts at once.
  if (preempts) {
    request_resched(to, SwitchCause::tick, false);
    interrupt(to, 0);
  }
}

void KernelModel::send_ipi(CpuId cpu) {
  if (!pending(cpu, CpuEvent::ipi))
    queue_.schedule(event_of(cpu, CpuEvent::ipi), now() + settings_.ipi_latency);
}

void KernelModel::rouse(CpuId cpu, Picoseconds delay) {
  cpus_[cpu].mode = Mode::leaving_idle;
  queue_.schedule(event_of(cpu, CpuEvent::step), now() + delay);
}

void KernelModel::rouse_from_afar(CpuId cpu) {
  if (cpus_[cpu].mode == Mode::idle) rouse(cpu, settings_.ipi_latency + settings_.idle_exit);
}

void KernelModel::set_alarm(ThreadId thread, Alarm alarm, Picoseconds time) {
  threads_[thread].alarm = alarm;
  queue_.schedule(first_alarm_ + thread, time);
}

void KernelModel::ring_alarm(ThreadId thread) {
  const Alarm alarm = threads_[thread].alarm;
  if (const CpuId cpu = scheduler_.cpu_of(thread);
      is_absent(cpu) && (alarm == Alarm::timer || alarm == Alarm::futex_timeout)) {
    interrupt(cpu, 0);
    return set_alarm(thread, alarm, cpus_[cpu].absent_until);
  }
  if (alarm == Alarm::futex_timeout) {
    futexes_.remove(thread);
    user_.set_futex_result(thread, futex_timed_out);
  }
  // A timer fires on the CPU that set it.
  Waker waker{.cpu = scheduler_.cpu_of(thread), .on_cpu = alarm != Alarm::release};
  if (alarm == Alarm::io) {
    waker.cpu = allowed_[io_random_.below(allowed_.size())];
    waker.on_cpu = static_cast<std::int64_t>(io_random_.below(100)) < settings_.io_interrupt_percent ||
                   threads_[thread].trap.ends_by_interrupt;
    waker.synchronous = true;
  }
  threads_[thread].arrives_free = alarm == Alarm::release;
  if (waker.on_cpu) interrupt(waker.cpu, settings_.interrupt + settings_.wake_up);
  wake(thread, waker);
}

void KernelModel::wake(ThreadId thread, Waker waker) {
  ThreadState& state = threads_[thread];
  if (now() < state.suspended_until) return set_alarm(thread, Alarm::release, state.suspended_until);
  state.runnable = true;
  const bool was_queued = scheduler_.is_asleep_on_queue(thread);
  const bool preempts = scheduler_.wake(thread, waker);
  const CpuId cpu = scheduler_.cpu_of(thread);

  // A CPU that is idle, or in another cache domain, is asked to queue the thread itself. That needs an IPI in
  // every mode.
  if (cpus_[cpu].mode == Mode::idle) {
    return rouse(cpu, state.arrives_free ? 0 : settings_.ipi_latency + settings_.idle_exit);
  }
  const bool remote = !waker.on_cpu || waker.cpu != cpu;
  if (!was_queued && cpus_[cpu].thread != none) {
    // Only a CPU itself can set its timer, so that too needs an IPI.
    const bool sets_timer = !pending(cpu, CpuEvent::hrtick) && start_hrtick(cpu);
    if (!scheduler_.share_cache(cpu, waker.cpu) || (sets_timer && remote)) send_ipi(cpu);
  }
  if (preempts) request_resched(cpu, SwitchCause::wake_up, remote);
}

}  // namespace spinlab
