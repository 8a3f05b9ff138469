#include "kernel/scheduler.h"

#include <algorithm>
#include <utility>

namespace spinlab {
namespace {

// Bounds on each search, so that its cost grows with neither the machine nor the number of threads.
constexpr int most_tasks_tried = 32;
constexpr int most_queues_tried = 4;
constexpr int most_peers_compared = 128;

// Linux's mean idle time starts at this limit, and moves an eighth of the way to each new spell's length.
constexpr Picoseconds longest_mean_idle_time = millisecond;
constexpr int idle_spells_averaged = 8;

}  // namespace

Scheduler::Scheduler(const KernelSettings& settings, const Machine& machine, const KernelSetup& setup,
                     const EventQueue& clock)
    : clock_(clock),
      cache_hot_(settings.cache_hot),
      balance_interval_(settings.balance_interval),
      idle_balance_cost_(settings.idle_balance_cost),
      balances_before_hot_(settings.balances_before_hot),
      map_(machine, setup.cpus, settings.scan_limit_percent),
      tasks_(setup.pinned_to.size()),
      cpus_(machine.cpus.size()) {
  for (const CpuId cpu : setup.cpus) {
    cpus_[cpu].queue = make_run_queue(settings, static_cast<int>(machine.cpus.size()));
    cpus_[cpu].last_compared = cpu;
    cpus_[cpu].mean_idle_time = longest_mean_idle_time;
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

bool Scheduler::wake(ThreadId thread, Waker waker) {
  Task& task = tasks_[thread];
  return enqueue(task, choose_cpu(task, waker), Arrival::woken);
}

CpuId Scheduler::choose_cpu(const Task& task, Waker waker) {
  if (task.pinned || task.asleep_on_queue || load(task.cpu) == 0) return task.cpu;
  // A synchronous waker does not count itself, and wins a tie.
  const int wakers_load = load(waker.cpu) - (waker.synchronous && waker.on_cpu ? 1 : 0);
  const CpuId target = wakers_load < load(task.cpu) + (waker.synchronous ? 1 : 0) ? waker.cpu : task.cpu;
  if (load(target) == 0) return target;
  const CpuId earlier = task.earlier_cpu;
  if (earlier != none && load(earlier) == 0 && share_cache(earlier, target)) return earlier;
  const CpuId idle = map_.scan_for_idle(target, clock_.now());
  return idle != none ? idle : target;
}

bool Scheduler::enqueue(Task& task, CpuId cpu, Arrival arrival) {
  end_idle_spell(cpu);
  const bool preempts = cpus_[cpu].queue->add(task, *cpus_[task.cpu].queue, arrival, clock_.now());
  if (cpu != task.cpu) {
    task.cache_hot_until = 0;
    task.earlier_cpu = std::exchange(task.cpu, cpu);
  }
  note_change(task, 1);
  return preempts;
}

void Scheduler::end_idle_spell(CpuId cpu) {
  PerCpu& state = cpus_[cpu];
  if (state.idle_since == never) return;
  const Picoseconds spell = clock_.now() - std::exchange(state.idle_since, never);
  state.mean_idle_time += (spell - state.mean_idle_time) / idle_spells_averaged;
  state.mean_idle_time = std::min(state.mean_idle_time, longest_mean_idle_time);
}

void Scheduler::remove(ThreadId thread) {
  Task& task = tasks_[thread];
  RunQueue& queue = *cpus_[task.cpu].queue;
  if (queue.running() == &task) task.cache_hot_until = clock_.now() + cache_hot_;
  queue.remove(task, clock_.now());
  note_change(task, -1);
}

void Scheduler::sleep(CpuId cpu) {
  Task& task = *cpus_[cpu].queue->running();
  task.cache_hot_until = clock_.now() + cache_hot_;
  cpus_[cpu].queue->sleep(clock_.now());
  note_change(task, -1);
}

void Scheduler::set_throttled(CpuId cpu, bool throttled) {
  cpus_[cpu].throttled = throttled;
  if (throttled) cpus_[cpu].queue->pause(clock_.now());
  update_map(cpu);
}

void Scheduler::note_change(const Task& task, int added) {
  if (!task.pinned) cpus_[task.cpu].movable += added;
  update_map(task.cpu);
}

void Scheduler::update_map(CpuId cpu) {
  map_.set_idle(cpu, load(cpu) == 0, clock_.now());
  map_.set_overloaded(cpu, load(cpu) > 1 && cpus_[cpu].movable > 0 && !cpus_[cpu].throttled);
}

ThreadId Scheduler::pick(CpuId cpu) {
  PerCpu& state = cpus_[cpu];
  if (state.throttled) return none;
  if (Task* previous = state.queue->running()) previous->cache_hot_until = clock_.now() + cache_hot_;
  const Task* next = state.queue->pick(clock_.now());
  if (next == nullptr && state.mean_idle_time >= idle_balance_cost_) {
    pull(cpu);
    next = state.queue->pick(clock_.now());
  }
  if (next != nullptr) return next->id;
  state.idle_since = std::min(state.idle_since, clock_.now());
  return none;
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

// Idle CPUs have no tick, so a busy CPU pushes tasks to them.
CpuId Scheduler::balance(CpuId cpu) {
  PerCpu& state = cpus_[cpu];
  if (load(cpu) < 2 || state.movable == 0) return none;
  CpuId to = map_.nearest_idle(cpu);
  if (to == none) {
    if (clock_.now() < state.next_balance) return none;
    state.next_balance = clock_.now() + balance_interval_;
    to = least_loaded_peer(cpu);
  }
  if (cpus_[to].throttled) return none;
  const auto is_uneven = [&] { return load(cpu) - load(to) > 1; };
  const bool even_if_hot = state.failed_balances >= balances_before_hot_;
  int moved = 0;
  while (moved < most_tasks_tried && is_uneven() && move_one(cpu, to, even_if_hot)) ++moved;
  state.failed_balances = moved == 0 && is_uneven() ? state.failed_balances + 1 : 0;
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
