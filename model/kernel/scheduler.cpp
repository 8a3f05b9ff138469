#include "kernel/scheduler.h"

#include <algorithm>
#include <utility>

namespace spinlab {
namespace {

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
      idle_balance_backoff_(settings.idle_balance_backoff),
      throttle_on_return_(settings.throttle_on_return),
      random_(setup.random.split(1 + machine.cpus.size())),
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

bool Scheduler::wake(ThreadId thread, Waker waker) {
  Task& task = tasks_[thread];
  return enqueue(task, choose_cpu(task, waker), Arrival::woken);
}

bool Scheduler::enqueue(Task& task, CpuId cpu, Arrival arrival) {
  end_idle_spell(cpu);
  const bool preempts = cpus_[cpu].queue->add(task, *cpus_[task.cpu].queue, arrival, clock_.now());
  if (cpu != task.cpu) {
    task.cache_hot_until = 0;
    const double load = task.load.at(clock_.now());
    cpus_[task.cpu].load_average.add_history(-load, clock_.now());
    cpus_[cpu].load_average.add_history(load, clock_.now());
    task.cpu = cpu;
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
  if (is_stopped(cpu)) cpus_[cpu].queue->pause(clock_.now());
  update_map(cpu);
}

void Scheduler::note_change(Task& task, int added) {
  runnable_ += added;
  task.load.add_runnable(added, clock_.now());
  cpus_[task.cpu].load_average.add_runnable(added, clock_.now());
  if (!task.pinned) cpus_[task.cpu].movable += added;
  update_map(task.cpu);
}

void Scheduler::update_map(CpuId cpu) {
  map_.set_idle(cpu, runnable(cpu) == 0, clock_.now());
  map_.set_overloaded(cpu, runnable(cpu) > 1 && cpus_[cpu].movable > 0 && !cpus_[cpu].throttled);
}

ThreadId Scheduler::pick(CpuId cpu) {
  PerCpu& state = cpus_[cpu];
  if (is_stopped(cpu)) return none;
  if (Task* previous = state.queue->running()) previous->cache_hot_until = clock_.now() + cache_hot_;
  const Task* next = state.queue->pick(clock_.now());
  if (next == nullptr && !state.throttled && state.mean_idle_time >= idle_balance_cost_) {
    pull_unless_backing_off(cpu);
    next = state.queue->pick(clock_.now());
  }
  if (next != nullptr) return next->id;
  state.idle_since = std::min(state.idle_since, clock_.now());
  return none;
}

}  // namespace spinlab
