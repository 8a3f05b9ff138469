#pragma once

#include <compare>
#include <cstdint>

#include "engine/ids.h"

namespace spinlab {

// Viewers keep whole nanoseconds. Rounding before they do keeps nested slices inside each other.
using Nanoseconds = std::int64_t;

struct TrackId {
  enum class Group : std::uint8_t { lock, cpu, thread, line };
  Group group = Group::cpu;
  std::int32_t number = 0;  // the LockId, CpuId, ThreadId or LineId

  auto operator<=>(const TrackId&) const = default;
};

// What a mark says. The comments give the meaning of `subject`.
struct Caption {
  enum class Kind : std::uint8_t {
    // Slices on a CPU's track.
    running,    // the thread
    hold,       // the lock
    spin,       // the lock
    line_wait,  //
    kernel,     // the Trap::Kind, or `none` for the scheduler
    throttled,  //
    stolen,     //
    // Slices on a lock's track.
    held_by,      // the thread, or `none` while it is shared
    holder_away,  //
    // Slices on a thread's track, while it has no CPU.
    sleep,      // the lock that it waits for, or `none`
    io_wait,    //
    yielded,    //
    preempted,  // the SwitchCause
    // Slices on a cache line's track.
    line_state,  // of the leading copy: its core times line_state_count, plus its LineState
    // Instants on a CPU's track.
    preemption,         // the SwitchCause
    holder_preemption,  // the SwitchCause
    // An arrow that ends on the new holder's CPU.
    handoff,  // the CPU that it comes from
  };
  Kind kind = Kind::running;
  std::int32_t subject = none;

  auto operator<=>(const Caption&) const = default;
};

// A slice, an instant or an arrow. Marks sort by time, each slice before all that is inside it.
struct Mark {
  static constexpr int innermost = 1 << 30;

  Nanoseconds time = 0;
  TrackId track;
  int depth = innermost;
  Caption caption;
  Nanoseconds other_end = 0;  // of a slice, its end; of an arrow, its start

  auto operator<=>(const Mark&) const = default;
};

}  // namespace spinlab
