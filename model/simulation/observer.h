#pragma once

#include "coherence/coherence_observer.h"
#include "kernel/kernel.h"
#include "program/bytecode.h"
#include "simulation/run_result.h"

namespace spinlab {

class LockLedger;

// A timed instruction that has taken effect. One that missed is reported once, when its answer came.
struct Step {
  CpuId cpu = 0;
  ThreadId thread = 0;
  int pc = 0;
  Picoseconds time = 0;
  int address = none;  // for shared memory
  Word before = 0;     // the addressed bytes
  Word after = 0;
  bool missed = false;
  bool failed = false;     // a store-exclusive that stored nothing
  bool forwarded = false;  // a load that took its value from the store buffer, and needed no line
};

enum class LockEvent { wait_begins, acquired, release_begins, released };

// Watches a run, warm-up included, without changing it. Times can run a little ahead of each other.
class Observer : public CoherenceObserver {
 public:
  // Who holds and who waits for each lock. It is up to date in every call below, and lasts as long as the
  // run.
  virtual void on_start(const LockLedger&) {}

  // Passes that fast-forward skips are not reported: turn it off to see every step.
  virtual void on_step(const Step&) {}
  // The instruction at `pc` must wait for a line.
  virtual void on_miss(CpuId, ThreadId, int /*pc*/, LineId, Picoseconds) {}
  // The store at `pc` has gone into the store buffer, and its thread runs on. Its step comes when it takes
  // effect.
  virtual void on_buffered(CpuId, ThreadId, int /*pc*/, LineId, Picoseconds) {}
  virtual void on_operation(ThreadId, Picoseconds) {}
  virtual void on_lock(CpuId, ThreadId, LockId, LockEvent, bool /*shared*/, Picoseconds) {}

  // What the CPU does from now on. Both kinds of spinning are reported as spin_on_running.
  virtual void on_activity(CpuId, Activity, Picoseconds) {}
  virtual void on_trap(CpuId, ThreadId, Trap::Kind, Picoseconds) {}
  virtual void on_switch_in(CpuId, ThreadId, Picoseconds) {}
  virtual void on_switch_out(CpuId, ThreadId, SwitchCause, Picoseconds) {}
  virtual void on_holder_preempted(CpuId, ThreadId, LockId, SwitchCause, Picoseconds) {}

  // Asked between events; true ends the run there.
  [[nodiscard]] virtual bool has_seen_enough(Picoseconds /*now*/) const { return false; }
};

}  // namespace spinlab
