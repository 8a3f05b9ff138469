#pragma once

#include <cstdlib>
#include <vector>

#include "commands/calibrate/latency_matrix.h"
#include "commands/calibrate/structure.h"

namespace spinlab {

struct Position {
  int x = 0;
  int y = 0;
};

inline int hops(Position a, Position b) {
  return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

// Where things stand on a socket's mesh. With one stop, everything meets at a hub.
struct Floorplan {
  int columns = 1;
  int rows = 1;
  bool forwards_directly = true;
  Position home;
  std::vector<Position> cores;  // those of a cluster share a point

  // How many hops the messages of one hand-off make.
  [[nodiscard]] int hops_round(Position a, Position b) const {
    const int through_home = hops(a, home) + hops(b, home);
    return through_home + (forwards_directly ? hops(a, b) : through_home);
  }
};

// A fitted topology, in ns. A hand-off is the sum of both cores' shares and, unless they are in one cluster,
// their clusters' shares, the hops and the crossings between sockets.
struct Fabric {
  Structure structure;
  Floorplan plan;
  std::vector<double> core_share;  // the core's link, both ways, and half of what no distance explains
  std::vector<double> cluster_share;
  double hop = 0;
  double socket_link = 0;
  double error = 0;  // mean, relative, on the pairs that it was fitted to
  // The same for each core and its nearest other. Clusters show in so few pairs that `error` can hide them.
  double nearest_error = 0;
};

// Least squares on relative error, with less weight on outliers.
Fabric fit_latencies(const LatencyMatrix& cores, const Structure& structure, const Floorplan& plan);

// Searches for the places on a mesh that best explain the latencies, by simulated annealing.
Floorplan find_floorplan(const LatencyMatrix& cores, const Structure& structure, bool forwards_directly);

// How many clusters, and cores outside them, the fullest socket has to place.
int tiles_per_socket(const Structure& structure);

// The best of the structures, on a mesh or round a hub. `forwards_directly` settles what the data does not.
Fabric fit_fabric(const LatencyMatrix& cores, const std::vector<Structure>& structures,
                  bool forwards_directly);

}  // namespace spinlab
