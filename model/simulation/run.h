#pragma once

#include <memory>

#include "simulation/observer.h"
#include "simulation/run_result.h"
#include "simulation/run_spec.h"

namespace spinlab {

// One replica, which can be advanced in steps and looked at in between. The steps do not change its result.
// Whatever goes wrong in the simulated world is in that result's status.
class Run {
 public:
  // Both must outlive the run.
  explicit Run(const RunSpec& spec, Observer* observer = nullptr);
  ~Run();

  // Handles every event before `time`, which counts from the start of the warm-up. False once the run is
  // over.
  bool advance_to(Picoseconds time);
  // Runs to the end. Call it once.
  RunResult finish();

  [[nodiscard]] Picoseconds now() const;
  [[nodiscard]] LineState state(CoreId core, LineId line) const;
  [[nodiscard]] Word read(int address) const;
  // Since the start, by one thread.
  [[nodiscard]] std::int64_t operations(ThreadId thread) const;
  [[nodiscard]] HostCounts counts() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace spinlab
