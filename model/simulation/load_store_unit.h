#pragma once

#include "simulation/access.h"
#include "simulation/fast_forward.h"
#include "simulation/look_ahead.h"
#include "simulation/world.h"

namespace spinlab {

// Takes one CPU's accesses through its store buffer, and its core's cache and memory port.
//
// Requests may leave early, but accesses take effect in program order, so values are sequentially consistent.
// An access whose line has come and gone before its turn asks again.
class LoadStoreUnit {
 public:
  LoadStoreUnit(World& world, FastForward& fast_forward, LookAhead& look_ahead, CpuState& cpu)
      : world_(world), fast_forward_(fast_forward), look_ahead_(look_ahead), cpu_(cpu) {}

  // False if the CPU must wait. It is then woken to offer the access again.
  template <Op op>
  bool access(const Instruction& instruction, int pc) {
    const bool retry = cpu_.mode != CpuMode::running;
    const LineId line = line_of(cpu_.registers[instruction.b]);
    const InstructionCost cost = cpu_.cost_at[pc];
    const bool may_buffer = op == Op::store && cost.stores == StoreWait::passes;
    if (!cpu_.stores.empty()) [[unlikely]]
      return may_buffer ? buffer_store(instruction, pc) : queue_behind_stores(instruction, pc);
    if (cpu_.has_siblings && !retry && !may_buffer && awaits_siblings_write(line, pc)) return false;

    if (op == Op::store_exclusive && !world_.coherence.monitor_holds(cpu_.id, line)) {
      fail_exclusive(instruction, pc, retry);
    } else if (const CacheAction action = look_up(op, line); action == CacheAction::hit) {
      perform(op, instruction, pc, retry);
    } else if (may_buffer) {
      return buffer_store(instruction, pc);
    } else {
      miss(line, request_for(op, action), pc);
      if (op == Op::load && cost.looks_ahead) ask_ahead(pc);
      return false;
    }
    cpu_.clock += cost.time;
    if (retry) end_miss(cost.time);
    return true;
  }

  // A home has served one of this CPU's requests.
  void receive(const Service& service) {
    const MemoryPort::Miss& miss = cpu_.port->answer(service.request.id, service.answer_arrives);
    if (cpu_.has_siblings || miss.first_use == 0) wake_followers(miss);
    if (miss.first_use == 0) return;
    world_.queue.schedule(cpu_.event, service.answer_arrives);
    if (service.request.kind != RequestKind::far_atomic) return;
    const Instruction& atomic = world_.program.code[cpu_.pc];
    perform(atomic.op, atomic, cpu_.pc, true);
  }

  // The instruction that missed has had its line, for `use`.
  void end_miss(Picoseconds use) {
    end_wait();
    if (cpu_.has_siblings && cpu_.mode == CpuMode::missed) keep_line_for_followers(cpu_.awaited_line, use);
    cpu_.mode = CpuMode::running;
  }

  // Books the time that the CPU has stood still.
  void end_wait() {
    const Picoseconds now = world_.queue.now();
    world_.meter.count_line_wait(cpu_.awaited_line, cpu_.waiting_since, now);
    if (world_.time.activity(cpu_.id) == Activity::line_wait)
      world_.time.set_activity(cpu_.id, Activity::work, now);
  }

  // Completes the release that the thread has begun, if any.
  void let_go(Picoseconds time) {
    const LockId lock = world_.locks.take_release(cpu_.thread);
    if (lock != none) complete_release(lock, time);
  }

  // The CPU's next event comes when its store buffer is empty.
  void await_stores(int pc);
  // Handles the store buffer's event.
  void drain();
  void prefetch(const Instruction& instruction);

  // False if the CPU must wait for its next event. A line that is already on its way counts as a hit.
  bool fetch_for_kernel(LineId line) {
    if (world_.coherence.would_hit(cpu_.core, line, CacheEvent::read) ||
        cpu_.port->find(line, world_.queue.now()) != nullptr)
      return true;
    send(line, RequestKind::share, std::max<Picoseconds>(cpu_.costs->load, 1));
    return false;
  }

 private:
  [[nodiscard]] const CoherenceRules& rules() const { return world_.machine.coherence; }

  CacheAction look_up(Op op, LineId line) {
    if (is_atomic(op) && rules().atomics_place == AtomicsPlace::far) return CacheAction::ask_to_own;
    return world_.coherence.access(cpu_.core, line, cache_event_of(op));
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

  // The CPU's cache, or for a far atomic the home, has the line.
  void perform(Op op, const Instruction& instruction, int pc, bool missed) {
    const auto address = static_cast<int>(cpu_.registers[instruction.b]);
    const Word before = world_.memory.read(address, instruction.width);
    const Word after =
        perform_access(op, instruction, before, cpu_.registers, world_.coherence.monitor(cpu_.id));
    report({.pc = pc, .address = address, .before = before, .after = after, .missed = missed});
    if (cpu_.has_siblings && writes_memory(op)) tell_siblings_of_write(line_of(address));
    if (after == before) return;
    write(address, {before, after});
    let_go(world_.queue.now());
  }

  void write(int address, SharedMemory::Effect effect) {
    world_.memory.apply(address, effect);
    world_.recent.add(RecentEvents::Kind::wrote, world_.queue.now(), cpu_.thread, address,
                      world_.memory.read(address & -word_bytes, word_bytes));
  }

  void miss(LineId line, RequestKind kind, int pc) {
    if (cpu_.mode == CpuMode::running) begin_wait(line, pc);
    if (const MemoryPort::Miss* earlier = cpu_.port->find(line, world_.queue.now())) {
      cpu_.mode = CpuMode::following;
      follow(*earlier, cpu_.event);
      return;
    }
    cpu_.mode = kind == RequestKind::far_atomic ? CpuMode::far_atomic : CpuMode::missed;
    send(line, kind, kind == RequestKind::far_atomic ? cpu_.costs->load : std::max(cpu_.cost_at[pc].time, 1));
  }

  void send(LineId line, RequestKind kind, Picoseconds first_use) {
    world_.meter.count_request(line, world_.queue.now());
    world_.coherence.request(cpu_.id, line, kind, cpu_.port->open(line, first_use));
  }

  // Followers go just before the asking CPU's next instruction, or a spinner could starve its sibling.
  void follow(const MemoryPort::Miss& miss, EventId follower) {
    if (miss.arrives == never) return;
    world_.queue.schedule(follower, miss.arrives + std::max<Picoseconds>(miss.first_use - 1, 0));
  }

  void begin_wait(LineId line, int pc) {
    cpu_.awaited_line = line;
    cpu_.waiting_since = cpu_.clock;
    if (world_.time.activity(cpu_.id) == Activity::work)
      world_.time.set_activity(cpu_.id, Activity::line_wait, cpu_.clock);
    if (world_.observer() != nullptr) [[unlikely]] {
      world_.observer()->on_miss(cpu_.id, cpu_.thread, pc, line, cpu_.clock);
    }
  }

  void complete_release(LockId lock, Picoseconds time) {
    const LockLedger::Hold hold = world_.locks.complete_release(cpu_.thread, lock, time);
    if (world_.observer() != nullptr) [[unlikely]] {
      world_.observer()->on_lock(cpu_.id, cpu_.thread, lock, LockEvent::released, hold.shared, time);
    }
  }

  void report(Step step) const {
    if (world_.observer() == nullptr) [[likely]]
      return;
    step.cpu = cpu_.id;
    step.thread = cpu_.thread;
    step.time = world_.queue.now();
    world_.observer()->on_step(step);
  }

  void fail_exclusive(const Instruction& instruction, int pc, bool missed) {
    const auto address = static_cast<int>(cpu_.registers[instruction.b]);
    const Word value = world_.memory.read(address, instruction.width);
    world_.coherence.monitor(cpu_.id) = {};
    cpu_.registers[instruction.a] = 0;
    if (world_.meter.covers(cpu_.clock)) ++world_.meter.totals().failed_exclusives;
    report({.pc = pc, .address = address, .before = value, .after = value, .missed = missed, .failed = true});
  }

  // overlap.cpp
  bool buffer_store(const Instruction& instruction, int pc);
  bool queue_behind_stores(const Instruction& instruction, int pc);
  void fetch_for_oldest_store();
  void ask_early(LineId line, RequestKind kind);
  void ask_ahead(int pc);

  // siblings.cpp
  bool awaits_siblings_write(LineId line, int pc);
  void wake_followers(const MemoryPort::Miss& miss);
  void keep_line_for_followers(LineId line, Picoseconds use);
  void tell_siblings_of_write(LineId line);

  World& world_;
  FastForward& fast_forward_;
  LookAhead& look_ahead_;
  CpuState& cpu_;
};

}  // namespace spinlab
