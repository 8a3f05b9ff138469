#include "commands/probe/contention_keys.h"

#include "commands/calibrate/fitted_file.h"

namespace spinlab::probe {
namespace {

std::vector<std::string> times(double least_ns, double most_ns) {
  constexpr double step = 1.15;
  std::vector<std::string> values;
  for (double ns = least_ns; ns < most_ns * step; ns *= step) values.push_back(nanoseconds(ns).text());
  return values;
}

}  // namespace

const std::vector<ContentionKey>& contention_keys() {
  static const std::vector<ContentionKey> keys{
      {"hold", 2, times(1, 100)},
      {"tenure", 4, times(1, 60)},  // two CPUs cannot tell it from `hold`
      {"home_read", 4, times(1, 50)},
      {"read_occupancy", 4, times(1, 80)},
      {"invalidation_gap", 8, times(0.1, 10)},
      {"cluster_stay", 8, times(20, 1500)},
      {"arbitration", 4, {"first-come", "random"}, false},
  };
  return keys;
}

}  // namespace spinlab::probe
