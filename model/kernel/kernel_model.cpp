#include "kernel/kernel_model.h"

#include <algorithm>

#include "kernel/kernel_advice.h"

namespace spinlab {

KernelModel::KernelModel(const KernelSettings& settings, const Machine& machine, const KernelSetup& setup,
                         EventQueue& queue, UserMode& user)
    : settings_(settings),
      machine_(machine),
      queue_(queue),
      user_(user),
      allowed_(setup.cpus),
      cpus_(machine.cpus.size()),
      threads_(setup.pinned_to.size()),
      scheduler_(settings, machine, setup, queue),
      futexes_(threads_.size()),
      quota_(static_cast<Picoseconds>(settings.cpu_quota * static_cast<double>(settings.cpu_period)),
             cpus_.size()),
      io_random_(setup.random.split(0)),
      first_cpu_event_(queue.reserve(static_cast<int>(cpus_.size()) * cpu_event_count)),
      first_quota_event_(queue.reserve(quota_event_count)),
      first_alarm_(queue.reserve(static_cast<int>(threads_.size()))) {
  settings_.hrtick = settings.hrtick && has_generic_entry(machine);
  for (const CpuId cpu : allowed_) {
    cpus_[cpu].random = setup.random.split(1 + cpu);
    cpus_[cpu].hypervisor_random = cpus_[cpu].random.split(0);
    if (settings.steal > 0) start_hypervisor(cpu);
  }
  if (quota_.is_limited()) queue.schedule(event_of(QuotaEvent::new_period), settings.cpu_period);
  // The last goes first, so that the queue never has to search past the others that start at the same time.
  for (int thread = static_cast<int>(threads_.size()) - 1; thread >= 0; --thread) {
    set_alarm(thread, Alarm::release, setup.start_times[thread]);
  }
}

void KernelModel::handle(EventId event) {
  if (event >= first_alarm_) return ring_alarm(event - first_alarm_);
  if (event >= first_quota_event_)
    return share_out_quota(static_cast<QuotaEvent>(event - first_quota_event_));
  const CpuId cpu = (event - first_cpu_event_) / cpu_event_count;
  const auto kind = static_cast<CpuEvent>((event - first_cpu_event_) % cpu_event_count);
  if (kind == CpuEvent::step) return step(cpu);
  if (kind == CpuEvent::hypervisor) return begin_or_end_absence(cpu);
  if (is_absent(cpu)) return queue_.schedule(event, cpus_[cpu].absent_until);
  // An interrupt would change nothing on a CPU without a thread, so its sources stop until one comes.
  if (cpus_[cpu].thread == none) return;

  if (kind == CpuEvent::tick) {
    tick(cpu);
  } else if (kind == CpuEvent::hrtick) {
    hrtick(cpu);
  } else if (kind == CpuEvent::device_interrupt) {
    interrupt(cpu, settings_.device_interrupt);
  } else {
    if (kind == CpuEvent::grant_expiry) end_grant(cpu);
    interrupt(cpu, settings_.interrupt);
  }
  arm_interrupts(cpu);
}

void KernelModel::suspend(ThreadId thread, Picoseconds duration) {
  if (duration <= 0) return;
  ThreadState& state = threads_[thread];
  const CpuId cpu = scheduler_.cpu_of(thread);
  if (cpus_[cpu].thread == thread) {
    state.suspend_for = std::max(state.suspend_for, duration);
    return interrupt(cpu, 0);
  }
  // If the thread is asleep, wake() holds it back until then.
  state.suspended_until = std::max(state.suspended_until, now() + duration);
  if (state.runnable) {
    scheduler_.remove(thread);
    state.runnable = false;
    set_alarm(thread, Alarm::release, state.suspended_until);
  }
}

std::unique_ptr<Kernel> make_kernel(const KernelSettings& settings, const Machine& machine,
                                    const KernelSetup& setup, EventQueue& queue, UserMode& user) {
  return std::make_unique<KernelModel>(settings, machine, setup, queue, user);
}

}  // namespace spinlab
