#pragma once

#include "simulation/access.h"
#include "simulation/store_buffers.h"

namespace spinlab {

// Decides what becomes of each access: it hits, misses, joins the store buffer, overtakes it or waits for it.
//
// Requests may leave early, but only a load takes effect before an earlier access, and only before a buffered
// store: total store order. An access whose line has come and gone before its turn asks again.
class LoadStoreUnit {
 public:
  LoadStoreUnit(World& world, FastForward& fast_forward)
      : misses(world, fast_forward.pollers),
        writes(world, fast_forward),
        store_buffers(world, fast_forward, misses, writes),
        world_(world),
        pollers_(fast_forward.pollers) {}

  // False if the CPU must wait. It is then woken to offer the access again.
  template <Op op>
  bool access(CpuState& cpu, const Instruction& instruction, int pc) {
    const bool retry = cpu.mode != CpuMode::running;
    const LineId line = line_of(cpu.registers[instruction.b]);
    const InstructionCost cost = cpu.cost_at[pc];
    const bool may_buffer = op == Op::store && cost.stores == StoreWait::passes;
    if (!cpu.stores.empty()) {
      if (may_buffer) return store_buffers.add(cpu, instruction, pc);
      if (op != Op::load) return queue_behind_stores(cpu, cpu.stores.size(), instruction, pc);
      const auto address = static_cast<int>(cpu.registers[instruction.b]);
      const auto [must_leave, source] = cpu.stores.bypass(address, instruction.width, cost.stores);
      if (must_leave > 0) return queue_behind_stores(cpu, must_leave, instruction, pc);
      if (source != nullptr) return forward(cpu, *source, instruction, pc);
    }
    if (cpu.has_siblings() && !retry && !may_buffer && stalls_for_sibling(cpu, line, pc)) return false;

    if (op == Op::store_exclusive && !world_.monitor_holds(cpu, line)) {
      fail_exclusive(cpu, instruction, pc, retry);
    } else if (const CacheAction action = look_up(cpu, op, line); action == CacheAction::hit) {
      perform(cpu, op, instruction, pc, retry);
    } else if (may_buffer) {
      return store_buffers.add(cpu, instruction, pc);
    } else {
      misses.stall_for(cpu, line, request_for(op, action), pc);
      if (op == Op::load && cost.looks_ahead) misses.ask_ahead(cpu, pc);
      return false;
    }
    cpu.clock += cost.time;
    if (retry) misses.end_stall(cpu);
    return true;
  }

  // The CPU's cache, or for a far atomic the home, has the line.
  void perform(CpuState& cpu, Op op, const Instruction& instruction, int pc, bool missed) {
    const auto address = static_cast<int>(cpu.registers[instruction.b]);
    const Word before = world_.memory.read(address, instruction.width);
    const Word after = perform_access(op, instruction, before, cpu.registers, cpu.monitor);
    world_.report(cpu, {.pc = pc, .address = address, .before = before, .after = after, .missed = missed});
    if (writes_memory(op)) writes.commit(cpu, address, {before, after});
    if (after != before) writes.end_release(cpu, world_.queue.now());
  }

  Misses misses;
  Writes writes;
  StoreBuffers store_buffers;

 private:
  [[nodiscard]] const CoherenceRules& rules() const { return world_.machine.coherence; }

  CacheAction look_up(const CpuState& cpu, Op op, LineId line) {
    if (is_atomic(op) && rules().atomics_place == AtomicsPlace::far) return CacheAction::ask_to_own;
    return world_.caches.access(cpu.core, line, cache_event_of(op));
  }

  [[nodiscard]] RequestKind request_for(Op op, CacheAction action) const {
    if (action == CacheAction::ask_to_share) {
      const bool unique = is_exclusive(op) && rules().exclusive_fetch == ExclusiveFetch::unique;
      return unique ? RequestKind::own_exclusively : RequestKind::share;
    }
    if (is_exclusive(op)) return RequestKind::upgrade;
    const bool far = is_atomic(op) && rules().atomics_place != AtomicsPlace::near;
    return far ? RequestKind::far_atomic : RequestKind::own;
  }

  [[gnu::noinline]] bool queue_behind_stores(CpuState& cpu, int count, const Instruction& instruction,
                                             int pc) {
    const Op op = instruction.op;
    if (op == Op::load) {
      misses.ask_ahead(cpu, pc);
    } else if (cpu.cost_at[pc].stores == StoreWait::asks_early && writes_memory(op) &&
               request_for(op, CacheAction::ask_to_own) == RequestKind::own) {
      misses.ask_early(cpu, line_of(cpu.registers[instruction.b]), RequestKind::own);
    }
    store_buffers.await_oldest(cpu, count, pc);
    return false;
  }

  bool forward(CpuState& cpu, const BufferedStore& source, const Instruction& load, int pc) {
    const auto address = static_cast<int>(cpu.registers[load.b]);
    const Word value = cpu.registers[load.a] = StoreQueue::forward(source, address, load.width);
    world_.report(cpu, {.pc = pc, .address = address, .before = value, .after = value, .forwarded = true});
    cpu.clock += cpu.cost_at[pc].time;
    return true;
  }

  [[gnu::noinline]] bool stalls_for_sibling(CpuState& cpu, LineId line, int pc) {
    pollers_.show_writes_of_sibling(cpu, line);
    const SiblingWrite write = cpu.sibling_writes->latest(line);
    if (!write.delays(cpu.id, cpu.clock)) return false;
    world_.begin_stall(cpu, line, pc);
    cpu.enter(CpuMode::following);
    world_.queue.schedule(cpu.event, write.visible_at);
    return true;
  }

  void fail_exclusive(CpuState& cpu, const Instruction& instruction, int pc, bool missed) {
    const auto address = static_cast<int>(cpu.registers[instruction.b]);
    const Word value = world_.memory.read(address, instruction.width);
    cpu.monitor = {};
    cpu.registers[instruction.a] = 0;
    if (world_.meter.covers(cpu.clock)) ++world_.meter.totals().failed_exclusives;
    world_.report(
        cpu,
        {.pc = pc, .address = address, .before = value, .after = value, .missed = missed, .failed = true});
  }

  World& world_;
  Pollers& pollers_;
};

}  // namespace spinlab
