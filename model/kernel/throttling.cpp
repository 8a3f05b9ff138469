// Stopping and restarting CPUs under a quota.

#include <utility>

#include "kernel/kernel_model.h"

namespace spinlab {

// Does the CPU's accounts, and throttles it if they are overdrawn. True if that stops its whole queue: its
// threads then stay queued, whatever locks they hold, and the CPU goes idle.
bool KernelModel::stops_for_quota(CpuId cpu) {
  if (quota_.admits(cpu, now())) return false;
  quota_.throttle(cpu);
  scheduler_.set_throttled(cpu, true);
  if (settings_.throttle_on_return) return false;
  quota_.go_idle(cpu, now());
  const ThreadId thread = std::exchange(cpus_[cpu].thread, none);
  if (thread != none) user_.switched_out(cpu, thread, SwitchCause::throttled);
  return true;
}

// With `throttle_on_return`, each thread of a throttled CPU finishes its kernel work, and then leaves the
// queue.
void KernelModel::throttle_thread(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  threads_[state.thread].next_throttled = std::exchange(state.first_throttled, state.thread);
  dismiss(cpu, SwitchCause::throttled);
}

void KernelModel::return_unused_quota(CpuId cpu) {
  quota_.go_idle(cpu, now());
  const EventId event = event_of(QuotaEvent::time_returned);
  if (quota_.can_spare_time_for_throttled() && queue_.time_of(event) == never) {
    queue_.schedule(event, now() + CpuQuota::delay_of_returned_time);
  }
}

void KernelModel::share_out_quota(QuotaEvent event) {
  if (event == QuotaEvent::new_period) {
    quota_.refill();
    queue_.schedule(event_of(event), now() + settings_.cpu_period);
  }
  for (CpuId cpu = quota_.release_next(); cpu != none; cpu = quota_.release_next()) {
    scheduler_.set_throttled(cpu, false);
    for (ThreadId& thread = cpus_[cpu].first_throttled; thread != none;
         thread = threads_[thread].next_throttled)
      wake(thread, {.cpu = cpu, .on_cpu = true, .keeps_cpu = true});
    rouse_from_afar(cpu);
  }
}

}  // namespace spinlab
