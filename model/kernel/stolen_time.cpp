// Steal time: a hypervisor deschedules each virtual CPU now and then, whatever that CPU is running.

#include <algorithm>
#include <utility>

#include "kernel/kernel_model.h"

namespace spinlab {

// Absences and the gaps between them are exponential, so this starts the CPU in its steady state.
void KernelModel::start_hypervisor(CpuId cpu) {
  if (cpus_[cpu].hypervisor_random.fraction() < settings_.steal) return begin_absence(cpu);
  plan_next_absence(cpu);
}

void KernelModel::begin_or_end_absence(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  if (now() > state.absent_until) return begin_absence(cpu);
  if (std::exchange(state.stolen, false)) {
    user_.set_use(cpu, CpuUse::kernel);
    if (state.thread != none) user_.switched_in(cpu, state.thread);
  }
  plan_next_absence(cpu);
}

void KernelModel::begin_absence(CpuId cpu) {
  KernelCpu& state = cpus_[cpu];
  state.absent_until = now() + 1 + state.hypervisor_random.exponential(settings_.steal_time);
  queue_.schedule(event_of(cpu, CpuEvent::hypervisor), state.absent_until);
  if (state.mode == Mode::user) {
    interrupt(cpu, 0);
    state.only_stolen = true;
  } else if (state.mode == Mode::kernel) {
    stop_if_absent(cpu);
    plan(cpu);
  }
}

void KernelModel::plan_next_absence(CpuId cpu) {
  constexpr double longest_mean_gap = 10'000 * second;  // keeps the clock from overflowing
  const double mean_gap = static_cast<double>(settings_.steal_time) * (1 - settings_.steal) / settings_.steal;
  const Picoseconds gap = cpus_[cpu].hypervisor_random.exponential(
      static_cast<Picoseconds>(std::min(mean_gap, longest_mean_gap)));
  queue_.schedule(event_of(cpu, CpuEvent::hypervisor), now() + 1 + gap);
}

// The rest of the absence becomes overhead. As in /proc/stat, time is stolen only from a CPU that has work.
void KernelModel::stop_if_absent(CpuId cpu) {
  if (!is_absent(cpu)) return;
  KernelCpu& state = cpus_[cpu];
  count_work(cpu);
  state.overhead_until += state.absent_until - now();
  state.stolen = true;
  if (state.thread != none) user_.switched_out(cpu, state.thread, SwitchCause::stolen);
  user_.set_use(cpu, CpuUse::stolen);
}

}  // namespace spinlab
