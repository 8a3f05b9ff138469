#pragma once

#include "engine/event_queue.h"
#include "engine/random.h"
#include "kernel/kernel.h"
#include "machine/machine.h"
#include "program/bytecode.h"
#include "simulation/run_result.h"

namespace spinlab {

// What a CPU's next event means.
enum class CpuMode : std::uint8_t {
  away,        // in the kernel or idle: there is none
  running,     // its next timed instruction is due
  missed,      // the line has come, and the instruction is tried again
  following,   // the same, but an SMT sibling fetched or wrote the line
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
  CpuMode mode = CpuMode::away;
  bool has_siblings = false;
  bool interrupt_wanted = false;
  bool extension_done = false;
  const CoreCosts* costs = nullptr;

  // The thread on this CPU.
  ThreadId thread = none;
  int pc = 0;
  Word* registers = nullptr;
  Picoseconds clock = 0;  // when it can begin its next instruction

  LineId awaited_line = none;
  Picoseconds waiting_since = 0;

  // The instruction to which time is being charged.
  int charged_pc = 0;
  Picoseconds charged_since = 0;

  Activity activity = Activity::idle;
  LockId spinning_on = none;
  Picoseconds activity_since = 0;
  Picoseconds stalled_time_then = 0;  // of the lock that it spins on

  // To catch a loop in which no time passes.
  Picoseconds last_repeat = 0;
  std::int64_t instant_repeats = 0;

  Trap trap;
};

struct ThreadState {
  CpuId cpu = none;
  int pc = 0;       // while it is not in user mode
  int last_pc = 0;  // its latest timed instruction, likewise
  Picoseconds work_left = 0;
  Picoseconds operation_began = never;
  std::int64_t operations = 0;
  Random random;
};

inline Picoseconds access_cost(const CoreCosts& costs, Op op) {
  switch (op) {
    case Op::load: return costs.load;
    case Op::store: return costs.store;
    case Op::swap: return costs.swap;
    case Op::cas: return costs.cas;
    case Op::load_exclusive: return costs.load_exclusive;
    case Op::store_exclusive: return costs.store_exclusive;
    default: return costs.add;
  }
}

// Of a fence or a hint.
inline Picoseconds delay_cost(const CoreCosts& costs, const Instruction& instruction) {
  if (instruction.op == Op::fence) return costs.fence;
  switch (static_cast<Hint>(instruction.target)) {
    case Hint::isb: return costs.isb;
    case Hint::sb: return costs.sb;
    case Hint::yield: return costs.yield;
    default: return costs.pause;
  }
}

}  // namespace spinlab
