// Stopping and restarting CPUs under a quota.

#include <utility>

#include "kernel/kernel_model.h"

namespace spinlab {

// The CPU's threads stay on its queue, whatever locks they hold, and the CPU goes idle.
void KernelModel::throttle(CpuId cpu) {
  quota_.throttle(cpu, now());
  scheduler_.set_throttled(cpu, true);
  const ThreadId thread = std::exchange(cpus_[cpu].thread, none);
  if (thread != none) user_.switched_out(cpu, thread, SwitchCause::throttled);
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
    rouse_from_afar(cpu);
  }
}

}  // namespace spinlab
