// Which CPU a new or woken task goes to.

#include <algorithm>
#include <utility>

#include "kernel/scheduler.h"

namespace spinlab {

void Scheduler::assign_first_cpus(const Machine& machine, const KernelSetup& setup, bool for_good) {
  std::vector<bool> taken(machine.cpus.size());
  for (const CpuId cpu : setup.pinned_to) {
    if (cpu != none) taken[cpu] = true;
  }
  std::vector<CpuId> order = map_.spread_order(machine);
  const auto is_taken = [&](CpuId cpu) { return taken[cpu]; };
  if (for_good && !std::ranges::all_of(order, is_taken)) std::erase_if(order, is_taken);

  const int node = machine.cpus[order.front()].socket;
  if (std::ranges::count(setup.pinned_to, CpuId(none)) <= tasks_kept_on_node(machine, node))
    std::ranges::stable_partition(order, [&](CpuId cpu) { return machine.cpus[cpu].socket == node; });

  std::size_t unpinned = 0;
  for (ThreadId thread = 0; thread < static_cast<ThreadId>(tasks_.size()); ++thread) {
    const CpuId pin = setup.pinned_to[thread];
    const CpuId cpu = pin != none ? pin : order[unpinned++ % order.size()];
    tasks_[thread] = {.id = thread, .cpu = cpu, .pinned = for_good || pin != none};
    // Linux assumes that a new task will be busy.
    tasks_[thread].load.add_history(1, 0);
    cpus_[cpu].load_average.add_history(1, 0);
  }
}

CpuId Scheduler::choose_cpu(Task& task, Waker waker) {
  if (task.pinned || task.asleep_on_queue || waker.keeps_cpu) return task.cpu;
  return idle_cpu_near(waker.cpu != task.cpu && follows_waker(task, waker) ? waker.cpu : task.cpu, task);
}

// Linux's wake_affine(): whether the search starts at the waker's CPU, and not at the task's last.
bool Scheduler::follows_waker(const Task& task, Waker waker) const {
  const bool last_is_idle = runnable(task.cpu) == 0;
  const bool about_to_sleep = waker.synchronous && waker.on_cpu;
  if (about_to_sleep && runnable(waker.cpu) == 1) return true;
  if (last_is_idle) return false;
  if (runnable(waker.cpu) == 0 && share_cache(waker.cpu, task.cpu)) return true;

  const Picoseconds now = clock_.now();
  const Task* running = cpus_[waker.cpu].queue->running();
  const double leaving = about_to_sleep && running != nullptr ? running->load.at(now) : 0;
  const double here = cpus_[waker.cpu].load_average.at(now) - leaving + task.load.at(now);
  const double there = cpus_[task.cpu].load_average.at(now) - task.load.at(now);
  constexpr double bias_towards_waker = 1.08;  // half of a cache domain's imbalance_pct
  return here < there * bias_towards_waker;
}

// Linux's select_idle_sibling().
CpuId Scheduler::idle_cpu_near(CpuId target, Task& task) {
  const auto suits = [&](CpuId cpu) { return cpu != none && runnable(cpu) == 0 && share_cache(cpu, target); };
  if (suits(target)) return target;
  if (suits(task.cpu)) return task.cpu;
  if (const CpuId earlier = std::exchange(task.earlier_cpu, task.cpu); suits(earlier)) return earlier;
  const CpuId idle = map_.scan_for_idle(target, clock_.now());
  return idle != none ? idle : target;
}

}  // namespace spinlab
