#include "kernel/kernel_advice.h"

#include <algorithm>

namespace spinlab {

std::vector<std::string> kernel_warnings(const KernelSettings& settings, const Machine& machine,
                                         Picoseconds window) {
  std::vector<std::string> warnings;
  if (settings.slice_extension > 0 && machine.architecture == Architecture::arm) {
    warnings.emplace_back(
        "kernel.slice_extension is a what-if on Arm: Linux 7.0 cannot enable the slice extension on arm64");
  }
  constexpr int periods_that_average_out = 10;
  if (settings.cpu_quota > 0 && window < periods_that_average_out * settings.cpu_period &&
      window % settings.cpu_period != 0) {
    warnings.emplace_back(
        "the window covers only part of a kernel.cpu_period, so it sees too much or too little throttling: "
        "make "
        "`duration` a whole number of periods");
  }
  return warnings;
}

Picoseconds longest_wait_for_a_cpu(const KernelSettings& settings, int threads, int cpus) {
  // Every other thread on the CPU may use up a slice first.
  constexpr Picoseconds longest_slice = 100 * millisecond;
  const Picoseconds unlimited = ((threads - 1) / cpus + 1) * longest_slice;
  if (settings.cpu_quota == 0) return unlimited;
  const double slowdown = std::max(std::min(threads, cpus) / settings.cpu_quota, 1.0);
  const double slowed = std::min<double>(static_cast<double>(unlimited) * slowdown, 10'000 * second);
  return static_cast<Picoseconds>(slowed) + 2 * settings.cpu_period;
}

}  // namespace spinlab
