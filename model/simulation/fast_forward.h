#pragma once

#include "simulation/pollers.h"

namespace spinlab {

// Skips the passes of loops that only wait. It changes the host's time, and no result.
class FastForward {
 public:
  explicit FastForward(World& world)
      : rehearsal(world), parking(world, rehearsal), pollers(world, parking), world_(world) {}

  // The CPU has just jumped back from `pc`. If this parks it, its clock stays at the top of the loop.
  bool try_to_park(CpuState& cpu, int pc) {
    if (!rehearsal.may_wait(pc) || cpu.owes_interrupt() || world_.queue.is_past(cpu.clock, cpu.event))
      return false;
    const Pass* pass = rehearsal.find_waiting(cpu, pc);
    if (pass == nullptr || pass->repeats < fewest_passes) return false;
    if (cpu.has_siblings()) {
      if (std::ranges::count(pass->accesses, CacheEvent::write, &Pass::Access::event) > 0)
        return may_duel(cpu, *pass) && try_to_poll(cpu, *pass);
      if (is_delayed_by_sibling(cpu, *pass)) return false;
    }
    return try_to_poll(cpu, *pass) || parking.try_to_park(cpu);
  }

  // Makes the CPU an ordinary one again, if it is parked or polling.
  void unpark(CpuState& cpu) {
    if (cpu.mode == CpuMode::polling) return pollers.wake(cpu);
    if (cpu.mode == CpuMode::parked) world_.queue.schedule(cpu.event, parking.catch_up(cpu));
  }

  [[nodiscard]] bool watches(const CpuState& cpu, LineId line) const {
    return (cpu.mode == CpuMode::parked || cpu.mode == CpuMode::polling) &&
           std::ranges::any_of(parking.pass_of(cpu).accesses,
                               [line](const Pass::Access& access) { return access.line == line; });
  }

  Rehearsal rehearsal;
  Parking parking;
  Pollers pollers;

 private:
  // Parking for fewer passes costs more than it saves.
  static constexpr int fewest_passes = 3;

  // An observer is told of each miss as it happens.
  bool try_to_poll(CpuState& cpu, const Pass& pass) {
    return pass.poll != none && world_.observer() == nullptr && pollers.try_to_start(cpu, pass);
  }

  // A loop's writes delay a sibling that uses the same line, and only a PollDuel can foresee by how much.
  [[nodiscard]] bool may_duel(const CpuState& cpu, const Pass& pass) const {
    const CpuState& sibling = *cpu.next_sibling;
    const LineId line = pass.accesses.front().line;
    return sibling.next_sibling == &cpu && (Pollers::duels(sibling, line) || !watches(sibling, line));
  }

  static bool is_delayed_by_sibling(const CpuState& cpu, const Pass& pass) {
    return std::ranges::any_of(pass.accesses, [&](const Pass::Access& access) {
      return cpu.awaits_siblings_write(access.line) || Pollers::duels(*cpu.next_sibling, access.line);
    });
  }

  World& world_;
};

}  // namespace spinlab
