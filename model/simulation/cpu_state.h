#pragma once

#include <algorithm>
#include <cassert>

#include "engine/event_queue.h"
#include "engine/random.h"
#include "kernel/kernel.h"
#include "machine/machine.h"
#include "program/bytecode.h"
#include "simulation/cpu_mode.h"
#include "simulation/instruction_costs.h"
#include "simulation/mshrs.h"
#include "simulation/poll.h"
#include "simulation/store_queue.h"

namespace spinlab {

// A CPU's exclusive monitor.
struct Monitor {
  LineId line = none;
  bool lost = false;

  bool operator==(const Monitor&) const = default;
};

// Whether any CPU of a run has a sibling. The hottest code is compiled for each, as most of it is simpler
// without.
enum class Smt { off, on };

struct CpuState {
  CpuId id = 0;
  CoreId core = 0;
  EventId event = 0;
  EventId store_event = 0;  // the line of its oldest buffered store has come
  CpuMode mode = CpuMode::away;
  Interrupt interrupt = Interrupt::not_pending;
  CpuState* next_sibling = nullptr;  // in a ring of the core's CPUs that threads may use
  const CoreCosts* costs = nullptr;
  const InstructionCost* cost_at = nullptr;  // by pc
  Mshrs* mshrs = nullptr;
  SiblingWrites* sibling_writes = nullptr;
  Monitor monitor;

  // The thread on this CPU.
  ThreadId thread = none;
  int pc = 0;
  Word* registers = nullptr;
  Picoseconds clock = 0;  // when it can begin its next instruction

  LineId awaited_line = none;
  Picoseconds waiting_since = 0;

  // To catch a loop in which no time passes.
  Picoseconds last_repeat = 0;
  std::int64_t instant_repeats = 0;

  StoreQueue stores;
  int stores_that_may_stay = 0;  // while it is draining
  Poll poll;
  Trap trap;

  [[nodiscard]] bool has_siblings() const { return next_sibling != this; }
  template <class Action>
  void for_each_sibling(Action act) const {
    for (CpuState* sibling = next_sibling; sibling != this; sibling = sibling->next_sibling) act(*sibling);
  }

  [[nodiscard]] bool awaits_siblings_write(LineId line) const {
    return sibling_writes->latest(line).delays(id, clock);
  }

  [[nodiscard]] bool owes_interrupt() const { return interrupt != Interrupt::not_pending; }

  void enter(CpuMode next) {
    [[maybe_unused]] const CpuModeRule& rule = cpu_mode_rules[static_cast<int>(next)];
    assert(cpu_mode_rules[static_cast<int>(mode)].leads_to(next));
    assert((rule.may_owe_interrupt || !owes_interrupt()) && (rule.may_buffer_stores || stores.empty()));
    mode = next;
  }
};

struct ThreadState {
  CpuId cpu = none;
  Word* registers = nullptr;
  int pc = 0;       // while it is not in user mode
  int last_pc = 0;  // its latest timed instruction, likewise
  Picoseconds work_left = 0;
  Picoseconds operation_began = never;
  std::int64_t operations = 0;
  bool told_to_stop = false;  // when it ends an operation and holds no lock
  bool finished = false;
  Random random;
};

// An event at `event_time` ends the CPU's WFE, unless an earlier one does.
inline void end_wfe(const CpuState& cpu, EventQueue& queue, Picoseconds event_time) {
  const Picoseconds wakes = std::max(event_time, cpu.clock) + cpu.costs->wfe_wake;
  if (wakes < queue.time_of(cpu.event)) queue.schedule(cpu.event, wakes);
}

}  // namespace spinlab
