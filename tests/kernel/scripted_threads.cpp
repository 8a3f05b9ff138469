#include "kernel/scripted_threads.h"

#include <gtest/gtest.h>

#include <ostream>

namespace spinlab {

KernelSettings round_kernel(SchedulerKind scheduler, PreemptMode preempt) {
  return {.scheduler = scheduler,
          .preempt = preempt,
          .hz = scheduler == SchedulerKind::bare ? 0 : 100,
          .cond_resched_interval = 400 * us,
          .might_sleep_interval = 30 * us,
          .syscall = 1 * us,
          .page_fault = 20 * us,
          .context_switch = 5 * us,
          .migration = 4 * us,
          .wake_up = 7 * us,
          .idle_exit = 10 * us,
          .ipi_latency = 1 * us,
          .interrupt = 2 * us,
          .tick = 3 * us};
}

Machine flat_machine(int cpus, int cpus_per_socket, int cpus_per_core) {
  Machine machine;
  machine.architecture = Architecture::x86;
  machine.core_types.resize(1);
  machine.core_count = (cpus + cpus_per_core - 1) / cpus_per_core;
  machine.home_count = machine.site_count = 1;
  machine.site_to_core.resize(machine.core_count);
  machine.coherence.forwards_directly = false;
  for (CpuId cpu = 0; cpu < cpus; ++cpu) {
    machine.cpus.push_back({.core = cpu / cpus_per_core, .socket = cpu / cpus_per_socket});
  }
  return machine;
}

std::ostream& operator<<(std::ostream& out, const Departure& departure) {
  return out << departure.time << " ps, cause " << static_cast<int>(departure.cause);
}

ScriptedThreads::ScriptedThreads(const KernelSettings& settings, const Machine& machine,
                                 const std::vector<Script>& scripts, std::uint64_t seed)
    : machine_(machine), cpus_(machine.cpus.size()) {
  KernelSetup setup{.random = Random(seed)};
  for (CpuId cpu = 0; cpu < static_cast<CpuId>(cpus_.size()); ++cpu) setup.cpus.push_back(cpu);
  for (const Script& script : scripts) {
    threads_.push_back({.script = script});
    setup.pinned_to.push_back(script.pinned_to);
    setup.start_times.push_back(script.start);
  }
  queue_.reserve(static_cast<int>(cpus_.size()));
  pause_ = queue_.reserve(1);
  kernel_ = make_kernel(settings, machine_, setup, queue_, *this);
}

ScriptedThreads& ScriptedThreads::run_until(Picoseconds time) {
  queue_.schedule(pause_, time);
  for (EventId event = queue_.pop(); event != pause_; event = queue_.pop()) {
    if (event < pause_) {
      step(event);
    } else {
      kernel_->handle(event);
    }
  }
  for (CpuId cpu = 0; cpu < pause_; ++cpu) count_user_time(cpu);
  return *this;
}

const Action& ScriptedThreads::action_of(const Thread& thread) {
  static const Action exit = call(Trap::Kind::exit);
  const std::vector<Action>& actions = thread.script.actions;
  const bool finished = thread.actions_done >= actions.size() * thread.script.rounds;
  return finished ? exit : actions[thread.actions_done % actions.size()];
}

void ScriptedThreads::count_user_time(CpuId cpu) {
  CpuState& state = cpus_[cpu];
  if (!state.in_user_mode) return;
  threads_[state.thread].user_time += queue_.now() - state.counted_until;
  threads_[state.thread].work_done += queue_.now() - state.counted_until;
  state.counted_until = queue_.now();
}

// Moves the script on until it traps, or has work left to do.
std::optional<Trap> ScriptedThreads::next_trap(CpuId cpu) {
  Thread& thread = threads_[cpus_[cpu].thread];
  while (true) {
    const Action& action = action_of(thread);
    thread.critical = action.critical;
    if (!action.critical && kernel_->slice_extended(cpu)) return Trap{.kind = Trap::Kind::extension_done};
    if (thread.work_done < action.work) break;
    thread.work_done = 0;
    ++thread.actions_done;
    if (action.trap) return action.trap;
  }
  return cpus_[cpu].interrupted ? std::optional(Trap{}) : std::nullopt;
}

void ScriptedThreads::step(CpuId cpu) {
  count_user_time(cpu);
  if (const std::optional<Trap> trap = next_trap(cpu)) {
    cpus_[cpu].in_user_mode = cpus_[cpu].interrupted = false;
    return kernel_->enter(cpu, *trap);
  }
  const Thread& thread = threads_[cpus_[cpu].thread];
  queue_.schedule(cpu, queue_.now() + action_of(thread).work - thread.work_done);
}

void ScriptedThreads::resume(CpuId cpu, ThreadId thread) {
  ASSERT_TRUE(cpus_[cpu].thread == thread && !cpus_[cpu].in_user_mode);
  cpus_[cpu].in_user_mode = true;
  cpus_[cpu].counted_until = queue_.now();
  threads_[thread].resumes.push_back(queue_.now());
  queue_.schedule(cpu, queue_.now());
}

void ScriptedThreads::interrupt(CpuId cpu) {
  ASSERT_TRUE(cpus_[cpu].in_user_mode);
  Thread& thread = threads_[cpus_[cpu].thread];
  ++thread.interrupts;
  cpus_[cpu].interrupted = true;
  if (!action_of(thread).stalls) queue_.schedule(cpu, queue_.now());
}

void ScriptedThreads::switched_in(CpuId cpu, ThreadId thread) {
  Thread& state = threads_[thread];
  ASSERT_TRUE(cpus_[cpu].thread == none && cpus_[cpu].use == CpuUse::kernel);
  ASSERT_TRUE(state.cpu == none && state.exit_time == never);
  ASSERT_TRUE(state.script.pinned_to == none || state.script.pinned_to == cpu);
  cpus_[cpu].thread = thread;
  state.cpu = cpu;
  state.cpus.push_back(cpu);
}

void ScriptedThreads::switched_out(CpuId cpu, ThreadId thread, SwitchCause cause) {
  ASSERT_TRUE(cpus_[cpu].thread == thread && !cpus_[cpu].in_user_mode);
  cpus_[cpu].thread = none;
  threads_[thread].cpu = none;
  threads_[thread].departures.push_back({queue_.now(), cause});
  if (cause == SwitchCause::exited) threads_[thread].exit_time = queue_.now();
}

void ScriptedThreads::set_use(CpuId cpu, CpuUse use) {
  ASSERT_TRUE(cpus_[cpu].thread == none && (cpus_[cpu].use == CpuUse::kernel) != (use == CpuUse::kernel));
  cpus_[cpu].use = use;
}

}  // namespace spinlab
