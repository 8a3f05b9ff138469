#pragma once

#include <vector>

#include "coherence/coherence.h"
#include "program/shared_memory.h"
#include "simulation/cpu_state.h"
#include "simulation/lock_ledger.h"
#include "simulation/meter.h"
#include "simulation/observer.h"
#include "simulation/recent_events.h"
#include "simulation/run_spec.h"

namespace spinlab {

// The run's own events. They have the lowest ids, so they come first among simultaneous ones; then come
// the homes, the CPUs and the kernel.
enum ControlEvent : EventId { window_edge_event, watchdog_event, script_event, control_event_count };

// Labels for the replica's independent random streams.
enum Stream : std::uint64_t {
  homes_stream,
  arbitration_stream,
  kernel_stream,
  start_stream,
  first_thread_stream
};

// The state that the parts of one run share, and the bookkeeping of CPU time.
struct World {
  World(const RunSpec& run_spec, Observer* run_observer);

  [[nodiscard]] int thread_count() const { return static_cast<int>(threads.size()); }
  Word* registers_of(ThreadId thread) { return &registers[thread * program.registers.size()]; }

  // From `time` on, the CPU's time goes to the instruction at `pc`.
  void charge(CpuState& cpu, int pc, Picoseconds time) {
    instruction_time[cpu.charged_pc] += time - cpu.charged_since;
    cpu.charged_pc = pc;
    cpu.charged_since = time;
  }

  void set_activity(CpuState& cpu, Activity activity, Picoseconds time) {
    close_activity(cpu, time);
    cpu.activity = activity;
    if (observer != nullptr) [[unlikely]]
      observer->on_activity(cpu.id, activity, time);
  }

  void begin_spinning(CpuState& cpu, LockId lock, Picoseconds time) {
    set_activity(cpu, Activity::spin_on_running, time);
    cpu.spinning_on = lock;
    cpu.stalled_time_then = locks.stalled_time(lock, time);
  }

  // Books the CPU's present activity up to `time`.
  void close_activity(CpuState& cpu, Picoseconds time) {
    Picoseconds spent = meter.clip(time) - meter.clip(cpu.activity_since);
    cpu.activity_since = time;
    auto& totals = meter.totals().cpu_time;
    if (cpu.activity == Activity::spin_on_running) {
      locks.metrics_of(cpu.spinning_on).spin_time += spent;
      const Picoseconds stalled_time = locks.stalled_time(cpu.spinning_on, time);
      const Picoseconds stalled = std::clamp<Picoseconds>(stalled_time - cpu.stalled_time_then, 0, spent);
      cpu.stalled_time_then = stalled_time;
      totals[static_cast<int>(Activity::spin_on_preempted)] += stalled;
      spent -= stalled;
    }
    totals[static_cast<int>(cpu.activity)] += spent;
  }

  // Brings every account up to the present. No CPU may be parked.
  void settle_accounts();

  const RunSpec& spec;
  const Machine& machine;
  const Program& program;
  Observer* observer;
  Random random;

  EventQueue queue;
  Coherence coherence;
  SharedMemory memory;
  Meter meter;
  RecentEvents recent;
  LockLedger locks;
  Picoseconds* instruction_time;

  std::vector<CpuState> cpus;
  std::vector<ThreadState> threads;
  std::vector<Word> registers;

  // For the watchdog.
  Picoseconds last_operation = 0;
  Picoseconds longest_delay = 0;      // the longest single work, sleep or stall so far
  Picoseconds kernel_delays_end = 0;  // when the last timed call or scripted preemption will be over
  int finished_threads = 0;
};

}  // namespace spinlab
