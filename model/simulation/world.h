#pragma once

#include <vector>

#include "coherence/homes.h"
#include "program/shared_memory.h"
#include "simulation/cpu_state.h"
#include "simulation/lock_ledger.h"
#include "simulation/meter.h"
#include "simulation/observer.h"
#include "simulation/progress.h"
#include "simulation/recent_events.h"
#include "simulation/run_spec.h"
#include "simulation/time_accounts.h"

namespace spinlab {

// The run's own events. They have the lowest ids, so they come first among simultaneous ones; then come
// the homes, the store buffers, the CPUs and the kernel.
enum ControlEvent : EventId {
  window_edge_event,
  watchdog_event,
  script_event,
  pause_event,
  control_event_count
};

// Labels for the replica's independent random streams.
enum Stream : std::uint64_t {
  homes_stream,
  arbitration_stream,
  kernel_stream,
  start_stream,
  first_thread_stream
};

inline Random random_stream(const RunSpec& spec, std::uint64_t label) {
  return Random(spec.seed).split(spec.replica).split(label);
}

// The state of one run, which the classes that advance it share.
class World {
 public:
  World(const RunSpec& run_spec, Observer* run_observer);

  void set_observer(Observer* run_observer);
  [[nodiscard]] Observer* observer() const { return observer_; }
  [[nodiscard]] int thread_count() const { return static_cast<int>(threads.size()); }

  [[nodiscard]] bool monitor_holds(const CpuState& cpu, LineId line) const {
    return cpu.monitor == Monitor{line, false} && caches.state(cpu.core, line) != LineState::invalid;
  }

  // The instruction at `pc` stands still for a line between these two.
  void begin_stall(CpuState& cpu, LineId line, int pc) {
    cpu.awaited_line = line;
    cpu.waiting_since = cpu.clock;
    if (time.activity(cpu.id) == Activity::work) time.set_activity(cpu.id, Activity::line_wait, cpu.clock);
    if (observer_ != nullptr) [[unlikely]]
      observer_->on_miss(cpu.id, cpu.thread, pc, line, cpu.clock);
  }
  void end_stall(const CpuState& cpu, Picoseconds ends) {
    meter.count_line_wait(cpu.awaited_line, cpu.waiting_since, ends);
    if (time.activity(cpu.id) == Activity::line_wait) time.set_activity(cpu.id, Activity::work, ends);
  }

  // Fills in the step's CPU, thread and time. Field by field, so that it is not built unless it is observed.
  void report(const CpuState& cpu, const Step& step) const {
    if (observer_ != nullptr) [[unlikely]]
      observer_->on_step({cpu.id, cpu.thread, step.pc, queue.now(), step.address, step.before, step.after,
                          step.missed, step.failed, step.forwarded});
  }

  const RunSpec& spec;
  const Machine& machine;
  const Program& program;

  // What is simulated.
  EventQueue queue;
  Caches caches;
  Homes homes;
  SharedMemory memory;
  std::vector<CpuState> cpus;
  std::vector<CpuState*> first_cpu_of_core;  // of those that threads may use
  std::vector<ThreadState> threads;

  // What is recorded about it.
  Meter meter;
  RecentEvents recent;
  LockLedger locks;
  TimeAccounts time;
  RunProgress progress;

 private:
  Observer* observer_ = nullptr;
  std::vector<Mshrs> mshrs_;                         // by core
  std::vector<SiblingWrites> sibling_writes_;        // by core
  std::vector<std::vector<InstructionCost>> costs_;  // by core type
  std::vector<Word> registers_;
};

}  // namespace spinlab
