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
  Picoseconds catch_up(CpuState& cpu) {
    Pass& pass = passes_[cpu.id];
    const Picoseconds behind = world_.queue.now() - cpu.clock;
    if (behind >= pass.period) skip(cpu, pass, behind / pass.period);
    cpu.enter(CpuMode::running);
    return world_.queue.is_past(cpu.clock, cpu.event) ? replay(cpu) : cpu.clock;
  }

  // Makes the CPU an ordinary one again, if it is parked.
  void unpark(CpuState& cpu) {
    if (cpu.mode == CpuMode::parked) world_.queue.schedule(cpu.event, catch_up(cpu));
  }

  void notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop) {
    const Pass& pass = passes_[cpu.id];
    for (const Pass::Access& access : pass.accesses) {
      if (access.line != line || world_.caches.is_quiet_hit(snoop.next, access.event)) continue;
      const Picoseconds wakes = first_difference(cpu, pass, snoop.lands);
      if (wakes < world_.queue.time_of(cpu.event)) world_.queue.schedule(cpu.event, wakes);
      return;
    }
  }

  [[nodiscard]] bool watches(const CpuState& cpu, LineId line) const;

  [[nodiscard]] std::uint64_t skipped_passes() const { return skipped_passes_; }

 private:
  // Parking for fewer passes costs more than it saves.
  static constexpr int fewest_passes = 3;

  // With one access in the loop, nothing differs until it next comes round: waking only then saves an event.
  static Picoseconds first_difference(const CpuState& cpu, const Pass& pass, Picoseconds disturbed_at) {
    if (pass.accesses.size() != 1 || disturbed_at == never) return disturbed_at;
    const Picoseconds first = cpu.clock + pass.accesses.front().offset;
    return first +
           (std::max<Picoseconds>(0, disturbed_at - first) + pass.period - 1) / pass.period * pass.period;
  }

  void park(CpuState& cpu, const Pass& pass) {
    Picoseconds wakes = first_difference(cpu, pass, pass.disturbed_at);
    if (!pass.strides.empty()) {
      // The last like pass runs for real, since the code after its last timed instruction may leave the loop.
      const __int128_t skippable = static_cast<__int128_t>(pass.repeats - 1) * pass.period;
      if (skippable < wakes - cpu.clock) wakes = cpu.clock + static_cast<Picoseconds>(skippable);
    }
    if (wakes != never) world_.queue.schedule(cpu.event, wakes);
    cpu.enter(CpuMode::parked);
  }

  void skip(CpuState& cpu, Pass& pass, std::int64_t count) {
    const int last_pc = pass.charges.back().pc;
    world_.time.charge(cpu.id, last_pc, cpu.clock);
    for (const Pass::Charge& charge : pass.charges)
      world_.time.add_skipped_time(charge.pc, count * charge.time);
    for (const Pass::Stride& stride : pass.strides) {
      Word& counter = cpu.registers[stride.counter];
      counter = evaluate(Op::add, counter, evaluate(Op::multiply, stride.step, count));
    }
    cpu.clock += count * pass.period;
    pass.repeats -= count;
    world_.time.start_charging(cpu.id, last_pc, cpu.clock);
    world_.progress.note_delay(pass.longest_work);
    skipped_passes_ += count;
  }

  // Runs what is past of the present pass, and returns when the CPU is next due.
  Picoseconds replay(CpuState& cpu);

  World& world_;
  Rehearsal rehearsal_;
  std::vector<Pass> passes_;  // by CPU
  std::uint64_t skipped_passes_ = 0;
};

}  // namespace spinlab
