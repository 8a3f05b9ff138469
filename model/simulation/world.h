#pragma once

#include <vector>

#include "coherence/coherence.h"
#include "program/shared_memory.h"
#include "simulation/cpu_state.h"
#include "simulation/lock_ledger.h"
#include "simulation/memory_port.h"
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

// The parts of one run. Each keeps its own state; this only makes them and holds them together.
class World {
 public:
  World(const RunSpec& run_spec, Observer* run_observer);

  void set_observer(Observer* run_observer);
  [[nodiscard]] Observer* observer() const { return observer_; }
  [[nodiscard]] int thread_count() const { return static_cast<int>(threads.size()); }

  const RunSpec& spec;
  const Machine& machine;
  const Program& program;

  // What is simulated.
  EventQueue queue;
  Coherence coherence;
  SharedMemory memory;
  std::vector<CpuState> cpus;
  std::vector<ThreadState> threads;

  // What is recorded about it.
  Meter meter;
  RecentEvents recent;
  LockLedger locks;
  TimeAccounts time;
  RunProgress progress;

 private:
  Observer* observer_ = nullptr;
  std::vector<MemoryPort> ports_;                    // by core
  std::vector<std::vector<InstructionCost>> costs_;  // by core type
  std::vector<Word> registers_;
};

}  // namespace spinlab
