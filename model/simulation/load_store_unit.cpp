// The rarer paths: failed exclusives, and what SMT siblings, which share a cache, do to each other.
#include "simulation/load_store_unit.h"

namespace spinlab {

void LoadStoreUnit::fail_exclusive(const Instruction& instruction, int pc, bool missed) {
  const auto address = static_cast<int>(cpu_.registers[instruction.b]);
  const Word value = world_.memory.read(address, instruction.width);
  world_.coherence.monitor(cpu_.id) = {};
  cpu_.registers[instruction.a] = 0;
  if (world_.meter.covers(cpu_.clock)) ++world_.meter.totals().failed_exclusives;
  report({.pc = pc, .address = address, .before = value, .after = value, .missed = missed, .failed = true});
}

bool LoadStoreUnit::awaits_siblings_write(LineId line, int pc) {
  const Picoseconds visible_at = world_.coherence.sibling_write_visible_at(cpu_.id, line);
  if (visible_at <= cpu_.clock) return false;
  begin_wait(line, pc);
  cpu_.mode = CpuMode::following;
  world_.queue.schedule(cpu_.event, visible_at);
  return true;
}

// The instruction that fetched the line has it until it is done, and by then a snoop may have taken it.
// Followers then go just ahead of this CPU's next instruction, or a spinner could starve its sibling.
void LoadStoreUnit::release_followers() {
  for (const CpuId id : world_.coherence.cpus_of(cpu_.core)) {
    const CpuState& sibling = world_.cpus[id];
    if (sibling.mode == CpuMode::following && sibling.awaited_line == cpu_.awaited_line &&
        world_.queue.time_of(sibling.event) == never) {
      world_.queue.schedule(sibling.event, cpu_.clock - 1);
    }
  }
}

// The write sends no snoop, so siblings that wait on the line must be told.
void LoadStoreUnit::tell_siblings_of_write(LineId line) {
  for (const CpuId id : world_.coherence.cpus_of(cpu_.core)) {
    CpuState& sibling = world_.cpus[id];
    if (fast_forward_.watches(sibling, line)) fast_forward_.unpark(sibling);
    if (sibling.mode == CpuMode::in_wfe && world_.coherence.monitor(id).line == line) {
      end_wfe(sibling, world_.queue, world_.queue.now());
    }
  }
  world_.coherence.note_write_for_siblings(cpu_.id, line);
}

}  // namespace spinlab
