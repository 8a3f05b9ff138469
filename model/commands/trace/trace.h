#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "simulation/run_result.h"
#include "simulation/run_spec.h"

namespace spinlab {

inline constexpr std::size_t megabyte = 1'000'000;

// Times count from the start of the run, warm-up included.
struct TraceOptions {
  std::optional<Picoseconds> from;  // by default, the end of the warm-up
  std::optional<Picoseconds>
      length;                  // by default 1 ms, plus any time that the preempted holder keeps its lock
  bool at_preemption = false;  // start just before the first holder preemption (at or after `from`)
  std::size_t most_bytes = 32 * megabyte;
  std::string title;
};

struct Trace {
  std::string json;  // Chrome's trace event format
  Picoseconds from = 0;
  Picoseconds to = 0;
  bool cut = false;  // it ends early, to stay within most_bytes
  std::optional<Picoseconds> preemption;

  // Of the run as far as it went.
  RunStatus status = RunStatus::ok;
  std::string reason;
};

// Runs the replica up to the end of the window. Throws an InputError if the run has no such window.
Trace trace_run(const RunSpec& spec, const TraceOptions& options);

}  // namespace spinlab
