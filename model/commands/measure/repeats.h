#pragma once

#include <string>
#include <vector>

#include "experiment/metrics.h"
#include "settings/input_error.h"
#include "simulation/run_result.h"

namespace spinlab::measure {

// A thread that spins and gets less of a CPU than this has shared it with something else.
inline constexpr double undisturbed_share = 0.9;
// Figures that should be equal disagree if the greatest is more than this many times the least.
inline constexpr double widest_agreement = 1.25;

// One run on real threads.
struct Repeat {
  Place place;
  std::string label;
  std::string digest;
  std::string arguments;  // of the command that emitted the program, escaped and with spaces between
  int threads = 0;
  int cpus = 0;  // how many of the threads could run at once
  RunStatus status = RunStatus::ok;
  std::string reason;
  double ops = 0;
  double seconds = 0;
  double fairness = 0;
  double cpu_share = 0;        // of the time that those CPUs had
  std::vector<int> placed_on;  // as native::Job::cpus; empty if the file does not say
  // Each is no_value if the host or the file does not say.
  double preemptions = no_value;
  double holder_preemptions = no_value;
  double sleeps = no_value;

  [[nodiscard]] double rate() const { return ops / seconds; }
};

// From what a native::source_file() printed. A row that stands twice, as in a quoted mail, counts once.
// Throws an InputError.
std::vector<Repeat> read_repeats(const std::string& text, const std::string& file);

}  // namespace spinlab::measure
