#include "kernel/scheduler.h"

#include <algorithm>

namespace spinlab {
namespace {

// Bounds on each search, so that its cost grows with neither the machine nor the number of threads.
constexpr int most_tasks_tried = 32;
constexpr int most_queues_tried = 4;
constexpr int most_peers_compared = 128;

}  // namespace

Scheduler::Scheduler(const KernelSettings& settings, const Machine& machine, const KernelSetup& setup,
                     const EventQueue& clock)
    : clock_(clock),
      cache_hot_(settings.cache_hot),
      balance_interval_(settings.balance_interval),
      map_(machine, setup.cpus, settings.scan_limit_percent),
      tasks_(setup.pinned_to.size()),
      cpus_(machine.cpus.size()) {
  for (const CpuId cpu : setup.cpus) {
    cpus_[cpu].queue = make_run_queue(settings, static_cast<int>(machine.cpus.size()));
    cpus_[cpu].last_compared = cpu;
  }
  assign_first_cpus(machine, setup, settings.scheduler == SchedulerKind::bare);
}

void Scheduler::assign_first_cpus(const Machine& machine, const KernelSetup& setup, bool for_good) {
  std::vector<bool> taken(machine.cpus.size());
  for (const CpuId cpu : setup.pinned_to) {
    if (cpu != none) taken[cpu] = true;
  }
  std::vector<CpuId> order = map_.spread_order(machine);
  const auto is_taken = [&](CpuId cpu) { return taken[cpu]; };
  if (for_good && !std::ranges::all_of(order, is_taken)) std::erase_if(order, is_taken);

  std::size_t unpinned = 0;
  for (ThreadId thread = 0; thread < static_cast<ThreadId>(tasks_.size()); ++thread) {
    const CpuId pin = setup.pinned_to[thread];
    const CpuId cpu = pin != none ? pin : order[unpinned++ % order.size()];
    tasks_[thread] = {.id = thread, .cpu = cpu, .pinned = for_good || pin != none};
  }
}

bool Scheduler::wake(ThreadId thread, CpuId waker) {
  Task& task = tasks_[thread];
  return enqueue(task, choose_cpu(task, waker), Arrival::woken);
}

CpuId Scheduler::choose_cpu(const Task& task, CpuId waker) {
  if (task.pinned || load(task.cpu) == 0) return task.cpu;
  const CpuId target = load(waker) < load(task.cpu) ? waker : task.cpu;
  if (load(target) == 0) return target;
  const CpuId idle = map_.scan_for_idle(target, clock_.now());
  return idle != none ? idle : target;
}

bool Scheduler::enqueue(Task& task, CpuId cpu, Arrival arrival) {
  const bool preempts = cpus_[cpu].queue->add(task, *cpus_[task.cpu].queue, arrival, clock_.now());
  if (cpu != task.cpu) task.cache_hot_until = 0;
  task.cpu = cpu;
  note_change(task, 1);
  return preempts;
}

void Scheduler::remove(ThreadId thread) {
  Task& task = tasks_[thread];
  RunQueue& queue = *cpus_[task.cpu].queue;
  if (queue.running() == &task) task.cache_hot_until = clock_.now() + cache_hot_;
  queue.remove(task, clock_.now());
  note_change(task, -1);
}

void Scheduler::note_change(const Task& task, int added) {
  if (!task.pinned) cpus_[task.cpu].movable += added;
  map_.set_idle(task.cpu, load(task.cpu) == 0, clock_.now());
  map_.set_overloaded(task.cpu, load(task.cpu) > 1 && cpus_[task.cpu].movable > 0);
}

ThreadId Scheduler::pick(CpuId cpu) {
  RunQueue& queue = *cpus_[cpu].queue;
  if (queue.size() == 0) pull(cpu);
  if (Task* previous = queue.running()) previous->cache_hot_until = clock_.now() + cache_hot_;
  const Task* next = queue.pick(clock_.now());
  return next != nullptr ? next->id : ThreadId(none);
}

// Like Linux, it tries the busiest queue alone, and leaves cache-hot tasks where they are.
void Scheduler::pull(CpuId cpu) {
  const CpuId first = map_.nearest_overloaded(cpu);
  if (first == none) return;
  CpuId busiest = first;
  CpuId other = map_.nearest_overloaded(first);
  for (int tried = 1; tried < most_queues_tried && other != first; ++tried) {
    if (load(other) > load(busiest)) busiest = other;
    other = map_.nearest_overloaded(other);
  }
  move_one(busiest, cpu, false);
}

bool Scheduler::move_one(CpuId from, CpuId to, bool even_if_hot) {
  const TaskTree& waiting = cpus_[from].queue->waiting();
  Task* task = waiting.last_movable(clock_.now(), most_tasks_tried);
  if (task == nullptr && even_if_hot) task = waiting.last_movable(never, most_tasks_tried);
  if (task == nullptr) return false;
  remove(task->id);
  enqueue(*task, to, Arrival::moved);
  return true;
}

// Idle CPUs have no tick, so it is the busy one that acts.
CpuId Scheduler::balance(CpuId cpu) {
  if (load(cpu) < 2 || cpus_[cpu].movable == 0) return none;
  CpuId to = map_.nearest_idle(cpu);
  if (to == none) {
    if (clock_.now() < cpus_[cpu].next_balance) return none;
    cpus_[cpu].next_balance = clock_.now() + balance_interval_;
    to = least_loaded_peer(cpu);
  }
  int moved = 0;
  while (moved < most_tasks_tried && load(cpu) - load(to) > 1 && move_one(cpu, to, true)) ++moved;
  return moved > 0 ? to : CpuId(none);
}

CpuId Scheduler::least_loaded_peer(CpuId cpu) {
  CpuId least = cpu;
  CpuId& peer = cpus_[cpu].last_compared;
  for (int left = std::min(map_.size(), most_peers_compared); left > 0; --left) {
    peer = map_.after(peer);
    if (load(peer) < load(least)) least = peer;
  }
  return least;
}

}  // namespace spinlab
