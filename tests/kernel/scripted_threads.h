#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <vector>

#include "kernel/kernel.h"

namespace spinlab {

inline constexpr Picoseconds us = microsecond;
inline constexpr Picoseconds ms = millisecond;

// Some time in user mode, and then perhaps a trap.
struct Action {
  Picoseconds work = 0;
  std::optional<Trap> trap;
  bool critical = false;
  bool stalls = false;  // like a cache miss, the work cannot be interrupted
};

inline Action work(Picoseconds time) {
  return {.work = time};
}
inline Action call(Trap::Kind kind, Picoseconds duration = 0) {
  return {.trap = Trap{.kind = kind, .duration = duration}};
}
inline Action futex_wait(std::int64_t address, Picoseconds timeout = 0) {
  return {.trap = Trap{.kind = Trap::Kind::futex_wait, .duration = timeout, .futex = address}};
}
inline Action futex_wake(std::int64_t address, std::int64_t count) {
  return {.trap = Trap{.kind = Trap::Kind::futex_wake, .futex = address, .count = count}};
}
inline Action critical(Action action) {
  action.critical = true;
  return action;
}

struct Script {
  std::vector<Action> actions;
  CpuId pinned_to = none;
  Picoseconds start = 0;
  int rounds = 1;  // then it exits
};

inline Script busy(CpuId pinned_to = none, Picoseconds start = 0) {
  return {{work(1000 * second)}, pinned_to, start};
}

// Costs that can be told apart in a sum, a tick every 10 ms, and no random interrupts.
KernelSettings round_kernel(SchedulerKind scheduler, PreemptMode preempt = PreemptMode::non_preemptive);
Machine flat_machine(int cpus, int cpus_per_socket = 1024, int cpus_per_core = 1);

struct Departure {
  Picoseconds time = 0;
  SwitchCause cause = SwitchCause::exited;

  bool operator==(const Departure&) const = default;
};
std::ostream& operator<<(std::ostream& out, const Departure& departure);

// Runs scripts on a kernel, records what happens, and fails the test if the kernel breaks its contract.
class ScriptedThreads final : private UserMode {
 public:
  struct Thread {
    Script script;
    std::vector<Picoseconds> resumes;
    std::vector<Departure> departures;
    std::vector<CpuId> cpus;  // one for each time that it was switched in
    Picoseconds user_time = 0;
    Picoseconds exit_time = never;
    int interrupts = 0;

    CpuId cpu = none;
    std::size_t actions_done = 0;
    Picoseconds work_done = 0;
    bool critical = false;
  };

  ScriptedThreads(const KernelSettings& settings, const Machine& machine, const std::vector<Script>& scripts,
                  std::uint64_t seed = 1);
  ScriptedThreads(const KernelSettings& settings, int cpus, const std::vector<Script>& scripts)
      : ScriptedThreads(settings, flat_machine(cpus), scripts) {}

  ScriptedThreads& run_until(Picoseconds time);
  void suspend(ThreadId thread, Picoseconds duration) { kernel_->suspend(thread, duration); }

  const Thread& operator[](ThreadId thread) const { return threads_[thread]; }
  [[nodiscard]] bool idle(CpuId cpu) const { return use(cpu) == CpuUse::idle; }
  [[nodiscard]] CpuUse use(CpuId cpu) const { return cpus_[cpu].use; }
  [[nodiscard]] std::uint64_t events() const { return queue_.popped(); }

  Picoseconds futex_words_change_at = never;

 private:
  struct CpuState {
    ThreadId thread = none;
    CpuUse use = CpuUse::idle;
    bool in_user_mode = false;
    bool interrupted = false;
    Picoseconds counted_until = 0;
  };

  void resume(CpuId cpu, ThreadId thread) override;
  void interrupt(CpuId cpu) override;
  bool fetch_for_kernel(CpuId /*cpu*/, std::int64_t /*address*/) override { return true; }
  bool futex_unchanged(ThreadId /*thread*/) override { return queue_.now() < futex_words_change_at; }
  void set_futex_result(ThreadId /*thread*/, std::int64_t /*result*/) override {}
  bool in_critical_section(ThreadId thread) override { return threads_[thread].critical; }
  void switched_in(CpuId cpu, ThreadId thread) override;
  void switched_out(CpuId cpu, ThreadId thread, SwitchCause cause) override;
  void set_use(CpuId cpu, CpuUse use) override;

  static const Action& action_of(const Thread& thread);
  void count_user_time(CpuId cpu);
  std::optional<Trap> next_trap(CpuId cpu);
  void step(CpuId cpu);

  Machine machine_;
  EventQueue queue_;
  std::vector<Thread> threads_;
  std::vector<CpuState> cpus_;
  EventId pause_ = 0;  // the CPUs' ids come before it, and the kernel's after
  std::unique_ptr<Kernel> kernel_;
};

}  // namespace spinlab
