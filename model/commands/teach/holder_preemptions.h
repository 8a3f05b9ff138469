#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "simulation/observer.h"
#include "simulation/run_spec.h"

namespace spinlab::teach {

struct HolderPreemption {
  Picoseconds acquired = 0;  // when the holder took its lock
  Picoseconds time = 0;
  bool in_fault = false;  // it came as the holder returned from a page fault
};

// Picks the holder preemption that a story should be about. They are too rare to be met in a stretch of the
// run that is short enough to step through.
class HolderPreemptionFinder : public Observer {
 public:
  explicit HolderPreemptionFinder(const RunSpec& spec) : spec_(spec), threads_(spec.pinned_to.size()) {}

  void on_lock(CpuId cpu, ThreadId thread, LockId lock, LockEvent event, bool shared, Picoseconds time) override;
  void on_holder_preempted(CpuId cpu, ThreadId thread, LockId lock, SwitchCause cause,
                           Picoseconds time) override;

  [[nodiscard]] const std::optional<HolderPreemption>& clearest() const { return clearest_; }

 private:
  struct Thread {
    LockId awaited = none;
    Picoseconds acquired = 0;
  };
  struct Candidate {
    HolderPreemption preemption;
    LockId lock = none;
    bool was_uncontended = false;
    std::size_t waiters = 0;
  };

  void consider(const Candidate& candidate);

  const RunSpec& spec_;
  std::vector<Thread> threads_;
  std::optional<Candidate> current_;  // until its lock is released
  std::optional<HolderPreemption> clearest_;
  std::tuple<bool, std::size_t, bool> clarity_;
};

}  // namespace spinlab::teach
