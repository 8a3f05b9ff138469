#pragma once

#include "simulation/look_ahead.h"
#include "simulation/pollers.h"

namespace spinlab {

// Sends a core's misses to their homes, and wakes whoever waits for the answers. A second miss on a line
// sends nothing, but *follows* the first.
class Misses {
 public:
  Misses(World& world, Pollers& pollers) : world_(world), pollers_(pollers), look_ahead_(world) {}

  // The instruction at `pc` stalls until the line has come.
  [[gnu::noinline, gnu::flatten]] void stall_for(CpuState& cpu, LineId line, RequestKind kind, int pc) {
    if (cpu.mode == CpuMode::running) {
      world_.begin_stall(cpu, line, pc);
    } else {
      world_.meter.count_line_wait(line, std::exchange(cpu.waiting_since, cpu.clock), cpu.clock);
    }
    if (const Mshrs::Miss* earlier = find(cpu, line)) {
      cpu.enter(CpuMode::following);
      return follow(*earlier, cpu.event);
    }
    const bool far = kind == RequestKind::far_atomic;
    cpu.enter(far ? CpuMode::far_atomic : CpuMode::missed);
    send(cpu, line, kind, far ? cpu.costs->load : std::max(cpu.cost_at[pc].time, 1));
  }

  void end_stall(CpuState& cpu) {
    world_.end_stall(cpu, world_.queue.now());
    cpu.enter(CpuMode::running);
  }

  void fetch_for_oldest_store(CpuState& cpu) {
    const LineId line = line_of(cpu.stores.front().address);
    if (const Mshrs::Miss* earlier = find(cpu, line)) return follow(*earlier, cpu.store_event);
    send(cpu, line, RequestKind::own, 0);
  }

  // Nothing depends on such a request, so it is dropped if the MSHRs are full.
  void ask_early(CpuState& cpu, LineId line, RequestKind kind) {
    const CacheEvent need = kind == RequestKind::share ? CacheEvent::read : CacheEvent::write;
    if (!world_.caches.would_hit(cpu.core, line, need)) ask_if_there_is_room(cpu, line, kind);
  }

  // Asks for the lines that the core can foresee behind the load at `pc`.
  [[gnu::noinline, gnu::flatten]] void ask_ahead(CpuState& cpu, int pc) {
    for (const LookAhead::Want& want : look_ahead_.lines_wanted(cpu, pc))
      ask_if_there_is_room(cpu, want.line, want.kind);
  }

  // False if the CPU must wait for its next event. A line that is already on its way counts as a hit.
  bool fetch_for_kernel(CpuState& cpu, LineId line) {
    if (world_.caches.would_hit(cpu.core, line, CacheEvent::read) || find(cpu, line) != nullptr) return true;
    send(cpu, line, RequestKind::share, std::max<Picoseconds>(cpu.costs->load, 1));
    return false;
  }

  // The home has served this CPU's request.
  void receive(CpuState& cpu, LineId line, Picoseconds arrives) {
    const Mshrs::Miss& miss = cpu.mshrs->answer(line, arrives);
    if (miss.first_use != 0) world_.queue.schedule(cpu.event, arrives);
    wake_followers(cpu, miss);
    cpu.for_each_sibling([&](const CpuState& sibling) { wake_followers(sibling, miss); });
  }

 private:
  // Wakes the CPU's stalled instruction or its oldest store, if it was waiting for the miss.
  void wake_followers(const CpuState& cpu, const Mshrs::Miss& miss) {
    const auto wake = [&](EventId follower) {
      if (world_.queue.time_of(follower) == never) follow(miss, follower);
    };
    if (cpu.mode == CpuMode::following && cpu.awaited_line == miss.line) wake(cpu.event);
    if (!cpu.stores.empty() && line_of(cpu.stores.front().address) == miss.line) wake(cpu.store_event);
  }

  const Mshrs::Miss* find(CpuState& cpu, LineId line) {
    pollers_.show_misses_of_siblings(cpu);
    return cpu.mshrs->find(line, world_.queue.now());
  }

  void ask_if_there_is_room(CpuState& cpu, LineId line, RequestKind kind) {
    if (find(cpu, line) == nullptr && cpu.mshrs->in_flight() < cpu.costs->misses_in_flight)
      send(cpu, line, kind, 0);
  }

  void send(CpuState& cpu, LineId line, RequestKind kind, Picoseconds first_use) {
    world_.meter.count_requests(line, world_.queue.now(), 1);
    cpu.mshrs->open({line, static_cast<std::int32_t>(first_use)});
    world_.homes.request(cpu.id, line, kind, world_.queue.now());
  }

  void follow(const Mshrs::Miss& miss, EventId follower) {
    if (miss.arrives != never) world_.queue.schedule(follower, miss.followed_at());
  }

  World& world_;
  Pollers& pollers_;
  LookAhead look_ahead_;
};

}  // namespace spinlab
