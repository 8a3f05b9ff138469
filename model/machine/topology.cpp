#include "machine/topology.h"

#include <array>

#include "machine/drawing.h"

namespace spinlab {
namespace {

std::vector<StopLink> links_in_a_socket(const Layout& layout) {
  std::vector<StopLink> links = layout.links;
  for (int stop = 0; stop < layout.stops; ++stop) {
    if (layout.shape == Shape::mesh) {
      if ((stop + 1) % layout.columns != 0) links.push_back({stop, stop + 1, layout.hop});
      if (stop + layout.columns < layout.stops) links.push_back({stop, stop + layout.columns, layout.hop});
    } else if (layout.shape == Shape::ring && (stop + 1 < layout.stops || layout.stops > 2)) {
      links.push_back({stop, (stop + 1) % layout.stops, layout.hop});
    }
  }
  return links;
}

void add_fabric(const Layout& layout, Topology& topology) {
  const std::vector<StopLink> links = links_in_a_socket(layout);
  for (int socket = 0; socket < layout.sockets; ++socket) {
    const int first = socket * layout.stops;
    for (int stop = first; stop < first + layout.stops; ++stop) {
      topology.nodes.push_back({NodeKind::stop, stop, socket});
      for (int twin = stop - first; twin < first; twin += layout.stops) {
        topology.links.push_back({twin, stop, layout.socket_link});
      }
    }
    for (const StopLink& link : links) {
      topology.links.push_back({first + link.from, first + link.to, link.latency});
    }
  }
}

}  // namespace

Topology build_topology(const Layout& layout) {
  Topology topology;
  add_fabric(layout, topology);
  const auto next_node = [&] { return static_cast<int>(topology.nodes.size()); };
  const auto attach = [&](NodeKind kind, int first, const Attachment& at, int cluster = none) {
    const int parent = cluster == none ? at.socket * layout.stops + at.stop : topology.first_cache + cluster;
    topology.links.push_back({next_node(), parent, at.link});
    topology.nodes.push_back({kind, next_node() - first, at.socket});
  };

  topology.first_cache = next_node();
  for (const Attachment& cluster : layout.clusters) attach(NodeKind::cache, topology.first_cache, cluster);
  topology.first_home = next_node();
  for (int socket = 0; socket < layout.sockets; ++socket) {
    for (const int stop : layout.home_stops) {
      attach(NodeKind::home, topology.first_home, {socket, stop, layout.home_link});
    }
  }
  topology.first_core = next_node();
  for (const PlacedCore& core : layout.cores)
    attach(NodeKind::core, topology.first_core, core.at, core.cluster);

  place_for_drawing(layout, topology);
  return topology;
}

std::string label(const TopologyNode& node) {
  constexpr std::array kinds{"stop ", "cache ", "home ", "core "};
  return kinds.at(static_cast<std::size_t>(node.kind)) + std::to_string(node.number);
}

bool is_drawn(const Topology& topology, const TopologyLink& link) {
  const int socket = topology.nodes[link.from].socket;
  if (socket == topology.nodes[link.to].socket) return true;
  return link.from == 0 || topology.nodes[link.from - 1].socket != socket;
}

}  // namespace spinlab
