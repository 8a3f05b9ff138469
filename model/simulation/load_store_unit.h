#pragma once

#include "simulation/access.h"
#include "simulation/fast_forward.h"
#include "simulation/world.h"

namespace spinlab {

// Takes one CPU's accesses through its core's cache and memory port.
class LoadStoreUnit {
 public:
  LoadStoreUnit(World& world, FastForward& fast_forward, CpuState& cpu)
      : world_(world), fast_forward_(fast_forward), cpu_(cpu) {}

  // False if the CPU must wait. It is then woken to offer the access again.
  template <Op op>
  bool access(const Instruction& instruction, int pc) {
    const bool retry = cpu_.mode != CpuMode::running;
    const LineId line = line_of(cpu_.registers[instruction.b]);
    if (cpu_.has_siblings && !retry && awaits_siblings_write(line, pc)) return false;

    if (op == Op::store_exclusive && !world_.coherence.monitor_holds(cpu_.id, line)) {
      fail_exclusive(instruction, pc, retry);
    } else if (const CacheAction action = look_up<op>(line); action == CacheAction::hit) {
      perform(op, instruction, pc, retry);
    } else {
      miss(line, request_for<op>(action), pc);
      return false;
    }
    cpu_.clock += cpu_.cost_at[pc];
    if (retry) end_wait();
    return true;
  }

  // A home has answered one of this CPU's requests.
  void receive(const Service& service) {
    world_.queue.schedule(cpu_.event, service.answer_arrives);
    if (service.request.kind != RequestKind::far_atomic) return;
    const Instruction& atomic = world_.program.code[cpu_.pc];
    perform(atomic.op, atomic, cpu_.pc, true);
  }

  void end_wait() {
    const Picoseconds now = world_.queue.now();
    world_.meter.count_line_wait(cpu_.awaited_line, cpu_.waiting_since, now);
    if (world_.time.activity(cpu_.id) == Activity::line_wait)
      world_.time.set_activity(cpu_.id, Activity::work, now);
    if (cpu_.mode != CpuMode::following) {
      cpu_.port->close(cpu_.request);
      if (cpu_.has_siblings) release_followers();
    }
    cpu_.mode = CpuMode::running;
  }

  // Completes the release that the thread has begun, if any.
  void let_go(Picoseconds time) {
    if (world_.locks.account(cpu_.thread).releasing == none) return;
    const LockLedger::Hold hold = world_.locks.complete_release(cpu_.thread, time);
    if (world_.observer() != nullptr) [[unlikely]] {
      world_.observer()->on_lock(cpu_.id, cpu_.thread, hold.lock, LockEvent::released, hold.shared, time);
    }
  }

 private:
  [[nodiscard]] const CoherenceRules& rules() const { return world_.machine.coherence; }

  template <Op op>
  CacheAction look_up(LineId line) {
    if (is_atomic(op) && rules().atomics_place == AtomicsPlace::far) return CacheAction::ask_to_own;
    return world_.coherence.access(cpu_.core, line, cache_event_of(op));
  }

  template <Op op>
  [[nodiscard]] RequestKind request_for(CacheAction action) const {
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
    const Word address = cpu_.registers[instruction.b];
    const Word before = world_.memory.read(address, instruction.width);
    const Word after =
        perform_access(op, instruction, before, cpu_.registers, world_.coherence.monitor(cpu_.id));
    report(
        {.pc = pc, .address = static_cast<int>(address), .before = before, .after = after, .missed = missed});
    if (after == before) return;
    write(address, {before, after});
    let_go(world_.queue.now());
  }

  void write(Word address, SharedMemory::Effect effect) {
    if (cpu_.has_siblings) tell_siblings_of_write(line_of(address));
    world_.memory.apply(address, effect);
    world_.recent.add(RecentEvents::Kind::wrote, world_.queue.now(), cpu_.thread, static_cast<int>(address),
                      world_.memory.read(address & -word_bytes, word_bytes));
  }

  void miss(LineId line, RequestKind kind, int pc) {
    if (cpu_.mode == CpuMode::running) begin_wait(line, pc);
    // Siblings' misses on one line merge into one request.
    if (cpu_.has_siblings && cpu_.port->find(line) != nullptr) {
      cpu_.mode = CpuMode::following;
      return;
    }
    cpu_.mode = kind == RequestKind::far_atomic ? CpuMode::far_atomic : CpuMode::missed;
    cpu_.request = cpu_.port->open(line);
    world_.meter.count_request(line, cpu_.clock);
    world_.coherence.request(cpu_.id, line, kind, cpu_.request);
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

  void report(Step step) const {
    if (world_.observer() == nullptr) [[likely]]
      return;
    step.cpu = cpu_.id;
    step.thread = cpu_.thread;
    step.time = world_.queue.now();
    world_.observer()->on_step(step);
  }

  void fail_exclusive(const Instruction& instruction, int pc, bool missed);

  bool awaits_siblings_write(LineId line, int pc);
  void release_followers();
  void tell_siblings_of_write(LineId line);

  World& world_;
  FastForward& fast_forward_;
  CpuState& cpu_;
};

}  // namespace spinlab
