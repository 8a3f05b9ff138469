#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/histogram.h"
#include "engine/time.h"
#include "kernel/kernel.h"

namespace spinlab {

enum class RunStatus {
  ok,
  broken,         // two holders, a deadlock or a livelock
  program_error,  // such as a division by zero: bad input that only running could find
  panic,
  unsupported,
};

// What a CPU is doing. Time inside acquire is spinning, its cache misses included; `line_wait` is the
// misses outside it, such as the holder's own.
enum class Activity { work, spin_on_running, spin_on_preempted, line_wait, kernel, idle, throttled, stolen };
inline constexpr int activity_count = 8;
// The activities before `idle` are those in which the CPU runs code.
inline constexpr int busy_activity_count = static_cast<int>(Activity::idle);

struct LockResult {
  std::uint64_t acquisitions = 0;
  Histogram waits;                  // those still open at the end included
  std::uint64_t cut_off_waits = 0;  // how many were
  Histogram cut_off;                // and how long they had lasted
  std::uint64_t holds = 0;
  Picoseconds hold_time = 0;  // until the release's first write takes effect
  Picoseconds spin_time = 0;  // CPU time in user mode inside acquire
  std::uint64_t sleeps = 0;   // inside acquire
  std::array<std::uint64_t, preemption_cause_count> holder_preemptions{};  // by SwitchCause

  bool operator==(const LockResult&) const = default;
};

struct LineResult {
  std::uint64_t requests = 0;
  Picoseconds wait_time = 0;  // from each miss until its answer

  bool operator==(const LineResult&) const = default;
};

// One replica's measured window. It is the same with and without fast-forward.
struct RunResult {
  RunStatus status = RunStatus::ok;
  std::string reason;   // one line
  std::string details;  // for `broken`: who held what, who waited for what, and the last events

  Picoseconds window = 0;
  std::uint64_t ops = 0;
  std::uint64_t requests = 0;
  std::uint64_t failed_exclusives = 0;
  std::uint64_t preemptions = 0;  // involuntary switches as Linux counts them, so yields too
  std::vector<std::uint64_t> ops_by_thread;
  Histogram op_latency;
  // Operations finished in consecutive slices of the window. With `iterations` the last may be partial.
  Picoseconds timeline_step = 0;
  std::vector<std::uint64_t> timeline;

  std::array<Picoseconds, activity_count> cpu_time{};  // adds up to window x allowed CPUs
  std::vector<LockResult> locks;                       // as Program::locks
  std::vector<LineResult> lines;
  std::vector<Picoseconds> instruction_time;  // CPU time in user mode, as Program::code

  // What the program measures for itself, as Program::roles, counters and timers.
  std::vector<Histogram> roles;     // the latency of each operation that finished in the role
  std::vector<int> role_by_thread;  // the latest that each took, or `none`
  std::vector<std::int64_t> counters;
  std::vector<Histogram> timers;

  // Those that were still waiting for a lock at the end, after half of the window or more.
  int starved_threads = 0;

  bool operator==(const RunResult&) const = default;
};

// What a whole run, warm-up included, cost the host.
struct HostCounts {
  std::uint64_t events = 0;
  std::uint64_t requests = 0;
  std::uint64_t skipped_passes = 0;
};

}  // namespace spinlab
