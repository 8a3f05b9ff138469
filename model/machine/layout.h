#pragma once

#include <vector>

#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

inline constexpr int most_cpus = 4096;
inline constexpr int most_stops = 4096;  // and homes, over all sockets
inline constexpr int most_sockets = 16;
// For any one link or path. It keeps the latency tables within 32 bits.
inline constexpr Picoseconds longest_latency = millisecond;

enum class Shape { mesh, ring, graph };

// Where a core or a cluster's cache joins the fabric.
struct Attachment {
  int socket = 0;
  int stop = 0;
  Picoseconds link = 0;
};

struct PlacedCore {
  std::vector<CpuId> cpus;
  int type = 0;
  int cluster =
      none;  // if it has one, `at` is the cluster's socket and stop, and the link leads to its cache
  Attachment at;
};

struct StopLink {
  int from = 0;
  int to = 0;
  Picoseconds latency = 0;
};

// A machine's topology with nothing left implicit. Every socket has the same fabric of stops and the same
// homes, and each stop is linked to its counterpart in every other socket.
struct Layout {
  Shape shape = Shape::mesh;
  int stops = 1;    // in each socket
  int columns = 1;  // of a mesh, whose stops are numbered row by row
  Picoseconds hop = 0;
  std::vector<StopLink> links;  // besides those of the shape

  int sockets = 1;
  Picoseconds socket_link = 0;
  bool socket_caches = false;  // a socket's own homes serve the lines that only its cores hold

  std::vector<int> home_stops;
  Picoseconds home_link = 0;
  std::vector<Attachment> clusters;
  std::vector<PlacedCore> cores;
};

}  // namespace spinlab
