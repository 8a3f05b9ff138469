#pragma once

#include <vector>

#include "simulation/world.h"

namespace spinlab {

// When each thread first runs.
std::vector<Picoseconds> start_times(const RunSpec& spec, Random random);

// What is done to a run from outside: its scripted preemptions, and the stall that sets off a stampede.
class Script {
 public:
  explicit Script(World& world);

  // Whether the two notices below have anything to do.
  [[nodiscard]] bool watches_locks() const { return stampede_ != Stampede::over || awaits_holder_; }
  // Returns how long the new holder is to stall at most, or 0.
  Picoseconds notice_acquisition(ThreadId thread, LockId lock, int pc);
  void notice_waiter(LockId lock);

  void handle_event(Kernel& kernel);

 private:
  enum class Stampede { awaits_holder, piling_up, over };

  [[nodiscard]] bool piled_up(LockId lock) const;
  [[nodiscard]] ThreadId primary_holder() const;

  World& world_;
  std::vector<ScriptedPreemption> events_;  // the latest first
  bool awaits_holder_ = false;
  Stampede stampede_ = Stampede::over;
  ThreadId stalled_thread_ = none;
  LockId stalled_lock_ = none;
  int stalled_pc_ = 0;
};

}  // namespace spinlab
