// Who else in a core waits for a line: its store buffers, and its SMT siblings, which share one cache.
#include "simulation/load_store_unit.h"

namespace spinlab {
namespace {

bool follows(const CpuState& cpu, LineId line) {
  return cpu.mode == CpuMode::following && cpu.awaited_line == line;
}

bool stores_next_to(const CpuState& cpu, LineId line) {
  return !cpu.stores.empty() && line_of(cpu.stores.front().address) == line;
}

}  // namespace

bool LoadStoreUnit::awaits_siblings_write(LineId line, int pc) {
  const Picoseconds visible_at = world_.coherence.sibling_write_visible_at(cpu_.id, line);
  if (visible_at <= cpu_.clock) return false;
  begin_wait(line, pc);
  cpu_.mode = CpuMode::following;
  world_.queue.schedule(cpu_.event, visible_at);
  return true;
}

void LoadStoreUnit::wake_followers(const MemoryPort::Miss& miss) {
  const auto wake = [&](EventId follower) {
    if (world_.queue.time_of(follower) == never) follow(miss, follower);
  };
  for (const CpuId id : world_.coherence.cpus_of(cpu_.core)) {
    const CpuState& cpu = world_.cpus[id];
    if (follows(cpu, miss.line)) wake(cpu.event);
    if (stores_next_to(cpu, miss.line)) wake(cpu.store_event);
  }
}

// Siblings that waited for the same line use it one after the other, and other cores wait for that.
void LoadStoreUnit::keep_line_for_followers(LineId line, Picoseconds use) {
  for (const CpuId id : world_.coherence.cpus_of(cpu_.core)) {
    const CpuState& sibling = world_.cpus[id];
    if (follows(sibling, line) || stores_next_to(sibling, line)) {
      return world_.coherence.postpone_tenure(cpu_.core, line, use);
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
