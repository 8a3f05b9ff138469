#pragma once

#include <string>
#include <vector>

#include "engine/time.h"
#include "machine/layout.h"

namespace spinlab {

enum class NodeKind { stop, cache, home, core };

struct TopologyNode {
  NodeKind kind = NodeKind::stop;
  int number = 0;  // among those of its kind: the CoreId, the HomeId, the cluster
  int socket = 0;
  // For drawing: y grows downwards, and no two nodes are less than 1 apart.
  double x = 0;
  double y = 0;
};

struct TopologyLink {
  int from = 0;  // indexes into Topology::nodes
  int to = 0;
  Picoseconds latency = 0;
};

// The machine as a graph. Stops come first, then cluster caches, homes and cores. All but the stops have
// exactly one link towards the fabric, of which they are the `from`.
struct Topology {
  std::vector<TopologyNode> nodes;
  std::vector<TopologyLink> links;
  int first_cache = 0;
  int first_home = 0;
  int first_core = 0;
};

Topology build_topology(const Layout& layout);

// "core 3", "home 0" and so on.
std::string label(const TopologyNode& node);

// Whether a drawing should show the link. Of the many between two sockets, one stands for all.
bool is_drawn(const Topology& topology, const TopologyLink& link);

}  // namespace spinlab
