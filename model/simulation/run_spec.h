#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/ids.h"
#include "engine/time.h"
#include "kernel/kernel_settings.h"
#include "machine/machine.h"
#include "program/bytecode.h"

namespace spinlab {

enum class Start { calm, stampede };

struct ScriptedPreemption {
  Picoseconds at = 0;
  ThreadId thread = none;  // `none`: the primary lock's holder, or its next one if it is free
  Picoseconds duration = 0;
};

// Everything that decides one replica's result.
struct RunSpec {
  std::shared_ptr<const Machine> machine;
  std::shared_ptr<const Program> program;
  KernelSettings kernel;

  std::vector<CpuId> cpus;       // those that threads may use
  std::vector<CpuId> pinned_to;  // one for each thread; `none` lets the scheduler move it
  HomeId home = none;            // of line 0; `none` draws it from the replica's stream

  Picoseconds warmup = 0;
  Picoseconds duration = 0;
  // If positive, each thread stops after this many operations, and the window is the whole run.
  std::int64_t iterations = 0;
  // How long nothing may progress before the run is called broken; 0 derives it from the run.
  Picoseconds watchdog = 0;
  Start start = Start::calm;
  std::vector<ScriptedPreemption> events;

  std::uint64_t seed = 1;
  int replica = 0;
  bool fast_forward = true;  // changes the host's time alone

  // When the window closes; `never` if the threads decide that.
  [[nodiscard]] Picoseconds end() const { return iterations > 0 ? never : warmup + duration; }
};

// A run keeps a record for each pair of line and core; a spec may not need more than this many.
inline constexpr std::int64_t most_line_copies = std::int64_t{1} << 25;

}  // namespace spinlab
