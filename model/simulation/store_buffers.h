#pragma once

#include "simulation/misses.h"
#include "simulation/writes.h"

namespace spinlab {

// Holds the stores that miss while their threads run on, and writes each CPU's in program order.
class StoreBuffers {
 public:
  StoreBuffers(World& world, FastForward& fast_forward, Misses& misses, Writes& writes)
      : world_(world), fast_forward_(fast_forward), misses_(misses), writes_(writes) {}

  // False if the buffer is full. The CPU is then woken to offer the store again.
  bool add(CpuState& cpu, const Instruction& store, int pc) {
    if (cpu.stores.full()) {
      await_oldest(cpu, 1, pc);
      return false;
    }
    const auto address = static_cast<int>(cpu.registers[store.b]);
    cpu.stores.push({.value = SharedMemory::truncate(cpu.registers[store.c], store.width),
                     .pc = pc,
                     .address = address,
                     .releases = world_.locks.take_release(cpu.thread),
                     .width = store.width,
                     .is_store_release = releases(store.order)});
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

  // The instruction at `pc` stalls until `count` stores have been written.
  void await_oldest(CpuState& cpu, int count, int pc) {
    world_.begin_stall(cpu, line_of(cpu.stores.front().address), pc);
    cpu.stores_that_may_stay = cpu.stores.size() - count;
    cpu.enter(cpu.mode == CpuMode::trapping ? CpuMode::trap_draining : CpuMode::draining);
  }

  void await_empty(CpuState& cpu, int pc) { await_oldest(cpu, cpu.stores.size(), pc); }

  // The line of the CPU's oldest store has come. Returns when the CPU goes on if it was waiting for that, and
  // otherwise `never`.
  Picoseconds drain(CpuState& cpu) {
    // Its loop was rehearsed with these stores in the buffer.
    if (cpu.mode == CpuMode::parked) fast_forward_.unpark(cpu);
    while (!cpu.stores.empty() && write_oldest(cpu)) cpu.stores.pop();
    if (!cpu.stores.empty()) misses_.fetch_for_oldest_store(cpu);
    const bool waited = (cpu.mode == CpuMode::draining || cpu.mode == CpuMode::trap_draining) &&
                        cpu.stores.size() <= cpu.stores_that_may_stay &&
                        world_.queue.time_of(cpu.event) == never;
    // Writing the last store takes time, in which another core can see it and the line can go.
    return waited ? world_.queue.now() + cpu.costs->store : never;
  }

 private:
  // False if it misses.
  bool write_oldest(CpuState& cpu) {
    const BufferedStore& store = cpu.stores.front();
    if (world_.caches.access(cpu.core, line_of(store.address), CacheEvent::write) != CacheAction::hit)
      return false;
    const Word before = world_.memory.read(store.address, store.width);
    world_.report(
        cpu,
        {.pc = store.pc, .address = store.address, .before = before, .after = store.value, .missed = true});
    writes_.commit(cpu, store.address, {before, store.value});
    if (store.releases != none) writes_.end_hold(cpu, store.releases, world_.queue.now());
    return true;
  }

  World& world_;
  FastForward& fast_forward_;
  Misses& misses_;
  Writes& writes_;
};

}  // namespace spinlab
