#include "machine/contention_keys.h"

#include <fmt/format.h>

#include <cmath>

namespace spinlab {
namespace {

// The steps grow with the value, so that they are fine where a little matters, yet can start at 0.
std::vector<std::string> values_between(double least, double most, const char* unit) {
  constexpr int steps = 24;
  std::vector<std::string> values;
  for (int step = 0; step <= steps; ++step) {
    const double value = least + (most - least) * step * (step + 2) / (steps * (steps + 2));
    const double places = value < 2 ? 100 : value < 10 ? 10 : 1;
    values.push_back(fmt::format("{:g}{}", std::round(value * places) / places, unit));
  }
  return values;
}

}  // namespace

Node ContentionKey::range(int low, int high) const {
  if (is_ordered) return values[low] + ".." + values[high];
  return Node::list({values.begin() + low, values.begin() + high + 1});
}

// Times in cycles follow the clock, so they carry over between a family's fast and slow members.
const std::vector<ContentionKey>& contention_keys() {
  static const std::vector<ContentionKey> keys{
      {"tenure_share", 2, values_between(0.01, 1.4, "")},
      {"tenure", 4, values_between(1, 128, " cycles")},  // two CPUs cannot tell it from its share
      {"request_delay", 4, values_between(0, 40, " cycles")},
      {"home_read", 4, values_between(0, 160, " cycles")},
      {"read_occupancy", 4, values_between(0, 160, " cycles")},
      // A longer gap fits no better than a slow home_read, and is absurd with 96 sharers.
      {"invalidation_gap", 8, values_between(0, 12, " cycles")},
      {"cluster_stay", 8, values_between(0, 1200, "ns")},
      {"protocol", 4, {"mesi", "migratory"}, false},
      {"arbitration", 4, {"first-come", "random"}, false},
  };
  return keys;
}

}  // namespace spinlab
