#pragma once

#include <algorithm>

#include "engine/event_queue.h"
#include "engine/random.h"
#include "kernel/kernel.h"
#include "machine/machine.h"
#include "program/bytecode.h"
#include "simulation/instruction_costs.h"
#include "simulation/memory_port.h"
#include "simulation/store_buffer.h"

namespace spinlab {

// What a CPU's next event means.
enum class CpuMode : std::uint8_t {
  away,        // in the kernel or idle: a line that the kernel reads has come
  running,     // its next timed instruction is due
  missed,      // the line has come, and the instruction is tried again
  following,   // the same, but the line was asked for earlier, or an SMT sibling wrote it
  far_atomic,  // the result has come
  working,     // the work is done
  in_wfe,      // it wakes
  parked,      // its waiting loop, which fast-forward is skipping, may be about to change course
  trapping,    // it enters the kernel
};

constexpr bool awaits_line(CpuMode mode) {
  return mode == CpuMode::missed || mode == CpuMode::following || mode == CpuMode::far_atomic;
}

struct CpuState {
  CpuId id = 0;
  CoreId core = 0;
  EventId event = 0;
  EventId store_event = 0;  // the line of its oldest buffered store has come
  CpuMode mode = CpuMode::away;
  bool has_siblings = false;
  bool interrupt_wanted = false;
  bool extension_done = false;
  bool awaits_stores = false;  // its next event comes when its store buffer is empty
  bool poll_missed = false;    // its miss is that of a parked loop
  const CoreCosts* costs = nullptr;
  const InstructionCost* cost_at = nullptr;  // by pc
  MemoryPort* port = nullptr;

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

  StoreBuffer stores = StoreBuffer();
  Trap trap;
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
