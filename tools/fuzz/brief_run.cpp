#include "fuzz/brief_run.h"

#include "fuzz/harness.h"
#include "simulation/simulate.h"

namespace spinlab::fuzz {

void run_briefly(RunSpec spec) {
  spec.warmup = 1 * microsecond;
  spec.duration = 4 * microsecond;
  spec.watchdog = 4 * microsecond;
  spec.iterations = 0;
  const RunResult fast = simulate(spec);
  spec.fast_forward = false;
  require(simulate(spec) == fast, "fast-forward changes nothing");
  require(fast.status == RunStatus::ok || !fast.reason.empty(), "a failure has a reason");
}

}  // namespace spinlab::fuzz
