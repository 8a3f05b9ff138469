// The kernel's own locks: one for serial system calls, and one for each bucket of futexes.

#include <algorithm>
#include <utility>

#include "kernel/kernel_model.h"
#include "machine/handoff.h"

namespace spinlab {

KernelSpinlock& KernelModel::spinlock_for(const Trap& trap) {
  return trap.kind == Trap::Kind::serial_syscall ? serial_lock_ : futexes_.lock_of(trap.futex);
}

Picoseconds KernelModel::time_under_lock(CpuId cpu, CpuId last_holder) const {
  const Trap& trap = threads_[cpus_[cpu].thread].trap;
  if (trap.kind == Trap::Kind::serial_syscall) return std::max<Picoseconds>(trap.duration, 0);
  if (last_holder == none || last_holder == cpu) return settings_.futex_hold;
  const auto home = static_cast<HomeId>(trap.futex % machine_.home_count);
  const Picoseconds miss = machine_.coherence.request_delay + handoff_time(machine_, last_holder, cpu, home);
  return settings_.futex_hold + settings_.futex_misses * miss;
}

void KernelModel::join_spinlock(CpuId cpu) {
  ThreadState& thread = threads_[cpus_[cpu].thread];
  const CpuId ahead = std::exchange(spinlock_for(thread.trap).tail, cpu);
  if (ahead == none) return take_spinlock(cpu);
  cpus_[ahead].next_spinner = cpu;
  thread.stage = Stage::spinning;
}

void KernelModel::take_spinlock(CpuId cpu) {
  count_work(cpu);
  ThreadState& thread = threads_[cpus_[cpu].thread];
  const CpuId last_holder = std::exchange(spinlock_for(thread.trap).last_holder, cpu);
  thread.begin(Stage::holding, time_under_lock(cpu, last_holder));
}

void KernelModel::release_spinlock(CpuId cpu) {
  ThreadState& thread = threads_[cpus_[cpu].thread];
  thread.stage = Stage::returning;
  const CpuId next = std::exchange(cpus_[cpu].next_spinner, none);
  if (next == none) {
    spinlock_for(thread.trap).tail = none;
  } else {
    take_spinlock(next);
    plan(next);
  }
}

}  // namespace spinlab
