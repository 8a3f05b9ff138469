#pragma once

#include "simulation/fast_forward.h"
#include "simulation/world.h"

namespace spinlab {

// Makes a write visible: in memory, to the writer's SMT siblings, and as the end of a lock's hold.
class Writes {
 public:
  Writes(World& world, FastForward& fast_forward) : world_(world), fast_forward_(fast_forward) {}

  // The CPU's cache, or for a far atomic the home, has the line.
  void commit(CpuState& cpu, int address, SharedMemory::Effect effect) {
    const bool changes = effect.after != effect.before;
    if (cpu.has_siblings()) tell_siblings(cpu, line_of(address), changes);
    if (!changes) return;
    fast_forward_.pollers.notice_write(line_of(address));
    world_.memory.apply(address, effect);
    world_.recent.add(RecentEvents::Kind::wrote, world_.queue.now(), cpu.thread, address,
                      world_.memory.read(address & -word_bytes, word_bytes));
  }

  // Completes the release that the thread has begun, if any.
  void end_release(const CpuState& cpu, Picoseconds time) {
    const LockId lock = world_.locks.take_release(cpu.thread);
    if (lock != none) end_hold(cpu, lock, time);
  }

  void end_hold(const CpuState& cpu, LockId lock, Picoseconds time) {
    const LockLedger::Hold hold = world_.locks.complete_release(cpu.thread, lock, time);
    if (world_.observer() != nullptr) [[unlikely]]
      world_.observer()->on_lock(cpu.id, cpu.thread, lock, LockEvent::released, hold.shared, time);
  }

 private:
  // Siblings share a cache, so a write passes between them with no snoop, though not at once.
  [[gnu::noinline]] void tell_siblings(const CpuState& writer, LineId line, bool changes) {
    const Picoseconds now = world_.queue.now();
    writer.for_each_sibling([&](CpuState& sibling) {
      if (fast_forward_.watches(sibling, line)) fast_forward_.unpark(sibling);
      if (!changes || sibling.monitor.line != line) return;
      sibling.monitor.lost = true;
      if (sibling.mode == CpuMode::in_wfe) end_wfe(sibling, world_.queue, now);
    });
    writer.sibling_writes->add(line, {writer.id, now + world_.machine.coherence.sibling_handoff}, now);
  }

  World& world_;
  FastForward& fast_forward_;
};

}  // namespace spinlab
