#pragma once

#include <cstddef>
#include <vector>

#include "simulation/observer.h"
#include "simulation/run_spec.h"

namespace spinlab {

struct HolderPreemption {
  LockId lock = none;
  Picoseconds acquired = 0;  // when the holder took it
  Picoseconds time = 0;
  Picoseconds released = never;
  bool in_fault = false;  // it came as the holder returned from a page fault
  bool was_contended = false;
  std::size_t waiters = 0;  // that gathered during the absence
};

// Lists the holder preemptions between two times, for a trace or a lesson. They are too rare to be met by
// chance in a stretch of the run that is short enough to show.
class HolderPreemptionFinder : public Observer {
 public:
  HolderPreemptionFinder(const RunSpec& spec, Picoseconds from, Picoseconds until)
      : from_(from), until_(until), absences_(spec.pinned_to.size(), none) {}

  void on_start(const LockLedger& ledger) override { ledger_ = &ledger; }
  void on_lock(CpuId cpu, ThreadId id, LockId lock, LockEvent event, bool shared, Picoseconds time) override;
  void on_holder_preempted(CpuId cpu, ThreadId id, LockId lock, SwitchCause cause, Picoseconds time) override;

  // In order of time. A hold has at most one.
  [[nodiscard]] const std::vector<HolderPreemption>& found() const { return found_; }

 protected:
  const LockLedger* ledger_ = nullptr;

 private:
  Picoseconds from_;
  Picoseconds until_;
  std::vector<int> absences_;  // by thread; it indexes `found_`, until the thread releases that lock
  std::vector<HolderPreemption> found_;
};

}  // namespace spinlab
