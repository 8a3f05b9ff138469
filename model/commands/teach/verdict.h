#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/ids.h"
#include "simulation/holder_preemptions.h"
#include "simulation/run_result.h"
#include "simulation/run_spec.h"

namespace spinlab::teach {

// When, where and by whom something was done.
struct Act {
  Picoseconds time = 0;
  CpuId cpu = none;
  ThreadId thread = none;
};

// The step at which a run went wrong, which can be long before the simulator gave it up.
struct Fault {
  Act act;
  std::string title;
  std::string text;
  std::vector<Picoseconds> causes;  // earlier instants that the story must also show
};

// How a run ends.
struct Verdict {
  RunStatus status = RunStatus::ok;
  std::string reason;
  std::optional<Fault> fault;  // unless the status is `ok`
  Picoseconds last_lock_event = 0;
  std::vector<HolderPreemption> holder_preemptions;
  std::vector<Picoseconds> preemptions;  // of any thread, in order; only the first thousands
};

// Told now and then what fraction of some work is done.
using OnProgress = std::function<void(double done)>;

// Runs `spec` to its end.
Verdict judge(const RunSpec& spec, const OnProgress& on_progress);

}  // namespace spinlab::teach
