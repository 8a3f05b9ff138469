#pragma once

#include <vector>

#include "simulation/rehearsal.h"
#include "simulation/world.h"

namespace spinlab {

// Skips the passes of loops that only wait. A parked CPU has no events until its loop might change course;
// it is then put exactly where running every pass would have left it.
class FastForward {
 public:
  explicit FastForward(World& world) : world_(world), rehearsal_(world), passes_(world.cpus.size()) {}

  // The CPU has just jumped back from `pc`. If this parks it, its clock stays at the top of the loop.
  bool try_to_park(CpuState& cpu, int pc);

  // Brings a parked CPU to the present, running or working. The caller schedules or continues it.
  // Returns when it is next due.
  Picoseconds catch_up(CpuState& cpu);

  // Makes the CPU an ordinary one again, if it is parked.
  void unpark(CpuState& cpu) {
    if (cpu.mode == CpuMode::parked) world_.queue.schedule(cpu.event, catch_up(cpu));
  }

  void notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop);
  [[nodiscard]] bool watches(const CpuState& cpu, LineId line) const;

  [[nodiscard]] std::uint64_t skipped_passes() const { return skipped_passes_; }

 private:
  void skip(CpuState& cpu, const Pass& pass, std::int64_t count);

  World& world_;
  Rehearsal rehearsal_;
  std::vector<Pass> passes_;  // by CPU
  std::uint64_t skipped_passes_ = 0;
};

}  // namespace spinlab
