#pragma once

#include "simulation/rehearsal.h"
#include "simulation/world.h"

namespace spinlab {

// A parked CPU has no events until its waiting loop might change course. It is then put exactly where
// running every pass would have left it.
class Parking {
 public:
  Parking(World& world, const Rehearsal& rehearsal) : world_(world), rehearsal_(rehearsal) {}

  [[nodiscard]] const Pass& pass_of(const CpuState& cpu) const { return rehearsal_.pass_of(cpu); }
  [[nodiscard]] std::uint64_t skipped_passes() const { return skipped_passes_; }

  // The CPU is at the top of the pass that was just rehearsed.
  bool try_to_park(CpuState& cpu);
  void notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop);

  // Brings a parked CPU to the present, running or working, and returns when it is next due. The caller
  // schedules or continues it.
  Picoseconds catch_up(CpuState& cpu);

  // Moves the CPU on by whole passes.
  void skip(CpuState& cpu, std::int64_t count);
  // Runs the arithmetic between the top of the loop and its poll.
  void run_to_poll(CpuState& cpu);

 private:
  World& world_;
  const Rehearsal& rehearsal_;
  std::uint64_t skipped_passes_ = 0;
};

}  // namespace spinlab
