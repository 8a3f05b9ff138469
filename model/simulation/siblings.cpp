// What SMT siblings, which share a cache, do to each other's accesses.
#include "simulation/execution.h"

namespace spinlab {

bool Execution::awaits_siblings_write(LineId line, int pc) {
  const Picoseconds visible_at = world_.coherence.sibling_write_visible_at(cpu_.id, line);
  if (visible_at <= cpu_.clock) return false;
  begin_wait(line, pc);
  cpu_.mode = CpuMode::following;
  world_.queue.schedule(cpu_.event, visible_at);
  return true;
}

// Their misses on one line merge into one request.
bool Execution::sibling_is_fetching(LineId line) const {
  const auto siblings = world_.coherence.cpus_of(cpu_.core);
  return std::any_of(siblings.begin(), siblings.end(), [&](CpuId id) {
    const CpuState& sibling = world_.cpus[id];
    return id != cpu_.id && (sibling.mode == CpuMode::missed || sibling.mode == CpuMode::far_atomic) &&
           sibling.awaited_line == line;
  });
}

// The instruction that fetched the line has it until it is done, and by then a snoop may have taken it.
// Followers then go just ahead of this CPU's next instruction, or a spinner could starve its sibling.
void Execution::release_followers() {
  for (const CpuId id : world_.coherence.cpus_of(cpu_.core)) {
    const CpuState& sibling = world_.cpus[id];
    if (sibling.mode == CpuMode::following && sibling.awaited_line == cpu_.awaited_line &&
        world_.queue.time_of(sibling.event) == never) {
      world_.queue.schedule(sibling.event, cpu_.clock - 1);
    }
  }
}

// The write sends no snoop, so siblings that wait on the line must be told.
void Execution::tell_siblings_of_write(LineId line) {
  for (const CpuId id : world_.coherence.cpus_of(cpu_.core)) {
    CpuState& sibling = world_.cpus[id];
    if (processors_.fast_forward_.watches(sibling, line)) processors_.fast_forward_.unpark(sibling);
    if (sibling.mode == CpuMode::in_wfe && world_.coherence.monitor(id).line == line) {
      processors_.end_wfe(sibling, world_.queue.now());
    }
  }
  world_.coherence.note_write_for_siblings(cpu_.id, line);
}

}  // namespace spinlab
