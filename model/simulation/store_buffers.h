#pragma once

#include "simulation/misses.h"
#include "simulation/writes.h"

namespace spinlab {

// Holds the stores that miss while their threads run on, and writes each CPU's in program order.
class StoreBuffers {
 public:
  StoreBuffers(World& world, Misses& misses, Writes& writes)
      : world_(world), misses_(misses), writes_(writes) {}

  // False if the buffer is full. The CPU is then woken to offer the store again.
  bool add(CpuState& cpu, const Instruction& store, int pc) {
    if (cpu.stores.full()) {
      await_empty(cpu, pc);
      return false;
    }
    const auto address = static_cast<int>(cpu.registers[store.b]);
    cpu.stores.push_back({pc, address, SharedMemory::truncate(cpu.registers[store.c], store.width),
                          world_.locks.take_release(cpu.thread)});
    if (world_.observer() != nullptr) [[unlikely]]
      world_.observer()->on_buffered(cpu.id, cpu.thread, pc, line_of(address), cpu.clock);
    if (cpu.stores.size() == 1) {
      misses_.fetch_for_oldest_store(cpu);
    } else {
      misses_.ask_early(cpu, line_of(address), RequestKind::own);
    }
    cpu.clock += cpu.cost_at[pc].time;
    return true;
  }

  void await_empty(CpuState& cpu, int pc) {
    world_.begin_stall(cpu, line_of(cpu.stores.front().address), pc);
    cpu.enter(cpu.mode == CpuMode::trapping ? CpuMode::trap_draining : CpuMode::draining);
  }

  // The line of the CPU's oldest store has come.
  void drain(CpuState& cpu) {
    const Picoseconds now = world_.queue.now();
    for (; !cpu.stores.empty(); cpu.stores.pop_front()) {
      const BufferedStore& store = cpu.stores.front();
      if (world_.caches.access(cpu.core, line_of(store.address), CacheEvent::write) != CacheAction::hit)
        return misses_.fetch_for_oldest_store(cpu);
      const Word before = world_.memory.read(store.address, world_.program.code[store.pc].width);
      world_.report(
          cpu,
          {.pc = store.pc, .address = store.address, .before = before, .after = store.value, .missed = true});
      writes_.commit(cpu, store.address, {before, store.value});
      if (store.releases != none) writes_.end_hold(cpu, store.releases, now);
    }
    // Writing the last store takes time, in which another core can see it and the line can go.
    if (cpu.mode == CpuMode::draining || cpu.mode == CpuMode::trap_draining)
      world_.queue.schedule(cpu.event, now + cpu.costs->store);
  }

 private:
  World& world_;
  Misses& misses_;
  Writes& writes_;
};

}  // namespace spinlab
