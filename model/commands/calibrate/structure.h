#pragma once

#include <vector>

#include "commands/calibrate/groups.h"
#include "commands/calibrate/latency_matrix.h"
#include "engine/ids.h"

namespace spinlab {

// A matrix with SMT siblings merged.
struct Cores {
  Groups cpus;
  LatencyMatrix matrix;   // between cores
  double sibling_ns = 0;  // 0 without SMT
};

// Siblings are CPUs whose hand-off is both short and far shorter than any other of theirs.
// If `threads` is not 0, every core has that many, and it divides the number of CPUs.
Cores find_cores(const LatencyMatrix& cpus, int threads = 0);

// One way in which the cores may be grouped. The measured line's home is in socket 0.
struct Structure {
  std::vector<int> cluster;  // of each core, or `none`
  std::vector<int> socket;
  int cluster_count = 0;
  int socket_count = 1;
  bool socket_caches = false;
  bool has_slow_clusters = false;  // as slow_groups finds them
};

// The groupings that gaps in the latencies suggest, the simplest and likeliest first.
// If `sockets` is not 0, only those with that many, which may be none.
std::vector<Structure> candidate_structures(const Cores& cores, int sockets);

}  // namespace spinlab
