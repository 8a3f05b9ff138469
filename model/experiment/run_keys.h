#pragma once

#include <cstdint>
#include <optional>

#include "settings/keys.h"
#include "simulation/run_spec.h"

namespace spinlab {

inline constexpr int most_threads = 65'536;
inline constexpr int most_replicas = 1'000;
inline constexpr int most_replicas_for_precision = 100;  // unless `replicas` says otherwise
inline constexpr Picoseconds default_max_duration = 100 * second;

enum class Placement { cores, compact, spread, unpinned };
enum class Starts { calm, stampede, both };

// The experiment's keys that one point reads, besides its four parts. Many go straight into its spec.
struct RunSettings : RunSpec {
  int threads = 0;
  Placement placement = Placement::cores;
  bool llsc = false;
  Picoseconds max_duration = 0;
  int replicas = 0;
  double precision = 0;
  std::optional<int> only_replica;
  Starts starts = Starts::both;
};

const Keys<RunSettings>& run_keys();

// Every key of an experiment file, in the order in which we write them.
const TypeInfo& experiment_keys();

}  // namespace spinlab
