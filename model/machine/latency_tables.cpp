#include "machine/latency_tables.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include "machine/topology.h"

namespace spinlab {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                    boost::property<boost::edge_weight_t, Picoseconds>>;

// Cores and homes are leaves, so only the stops and caches need searching, and each of those only once.
class Paths {
 public:
  Paths(const Topology& topology, const Place& place)
      : topology_(topology),
        place_(place),
        fabric_(topology.first_home),
        entries_(topology.nodes.size()),
        distances_(topology.first_home) {
    for (int node = 0; node < topology.first_home; ++node) entries_[node] = {node, node, 0};
    for (const TopologyLink& link : topology.links) {
      if (link.from < topology.first_home) {
        boost::add_edge(link.from, link.to, link.latency, fabric_);
      } else {
        entries_[link.from] = link;
      }
    }
  }

  void append_latencies_to_cores(int node, std::vector<std::int32_t>& table) {
    const TopologyLink& start = entries_[node];
    const std::vector<Picoseconds>& distances = distances_from(start.to);
    for (std::size_t core = topology_.first_core; core < entries_.size(); ++core) {
      const TopologyLink& end = entries_[core];
      if (distances[end.to] == never) refuse(node, end.from, "no links lead");
      const Picoseconds latency = core == node ? 0 : start.latency + distances[end.to] + end.latency;
      if (latency > longest_latency) refuse(node, end.from, "it takes over 1 ms to get");
      table.push_back(static_cast<std::int32_t>(latency));
    }
  }

 private:
  const std::vector<Picoseconds>& distances_from(int node) {
    std::vector<Picoseconds>& distances = distances_[node];
    if (distances.empty()) {
      distances.resize(distances_.size());
      boost::dijkstra_shortest_paths_no_color_map(fabric_, node,
                                                  boost::distance_map(distances.data()).distance_inf(never));
    }
    return distances;
  }

  [[noreturn]] void refuse(int from, int to, const std::string& cause) const {
    throw InputError(place_,
                     cause + " from " + label(topology_.nodes[from]) + " to " + label(topology_.nodes[to]));
  }

  const Topology& topology_;
  const Place& place_;
  Graph fabric_;
  std::vector<TopologyLink> entries_;  // how each node reaches the fabric
  std::vector<std::vector<Picoseconds>> distances_;
};

void number_cpus(const Layout& layout, Machine& machine) {
  // Cores outside every cluster make one more, which the homes serve.
  const int rest = static_cast<int>(layout.clusters.size());
  const bool by_socket = layout.socket_caches && layout.clusters.empty();
  machine.cluster_count = by_socket ? layout.sockets : rest;
  machine.cpus.clear();
  for (CoreId id = 0; id < machine.core_count; ++id) {
    const PlacedCore& core = layout.cores[id];
    const int own_cluster = core.cluster == none ? rest : core.cluster;
    const int cluster = by_socket ? core.at.socket : own_cluster;
    machine.cluster_count = std::max(machine.cluster_count, cluster + 1);
    for (const CpuId cpu : core.cpus) {
      if (cpu >= machine.cpus.size()) machine.cpus.resize(cpu + 1);
      machine.cpus[cpu] = {id, core.type, cluster, core.at.socket};
    }
  }
}

std::vector<HomeId> socket_sites(const Layout& layout, const Machine& machine) {
  std::vector<HomeId> sites;
  if (!layout.socket_caches || layout.sockets == 1) return sites;
  const int homes_per_socket = static_cast<int>(layout.home_stops.size());
  for (int socket = 0; socket < layout.sockets; ++socket) {
    for (HomeId home = 0; home < machine.home_count; ++home)
      sites.push_back(socket * homes_per_socket + home % homes_per_socket);
  }
  return sites;
}

std::vector<HomeId> cluster_sites(const Layout& layout, const Machine& machine) {
  if (layout.clusters.empty()) return socket_sites(layout, machine);
  std::vector<HomeId> sites;
  for (int cluster = 0; cluster < machine.cluster_count; ++cluster) {
    for (HomeId home = 0; home < machine.home_count; ++home)
      sites.push_back(cluster < layout.clusters.size() ? machine.home_count + cluster : home);
  }
  return sites;
}

}  // namespace

void reduce_to_tables(const Layout& layout, const Place& place, Machine& machine) {
  const Topology topology = build_topology(layout);
  machine.core_count = static_cast<int>(layout.cores.size());
  machine.socket_count = layout.sockets;
  machine.home_count = topology.first_core - topology.first_home;
  machine.site_count = topology.first_core - topology.first_cache;
  number_cpus(layout, machine);
  machine.cluster_site = cluster_sites(layout, machine);
  if (!layout.clusters.empty()) machine.socket_site = socket_sites(layout, machine);

  Paths paths(topology, place);
  const auto rows = [&](int first, int count, std::vector<std::int32_t>& table) {
    for (int node = first; node < first + count; ++node) paths.append_latencies_to_cores(node, table);
  };
  machine.core_to_core.clear();
  machine.site_to_core.clear();
  rows(topology.first_core, machine.core_count, machine.core_to_core);
  rows(topology.first_home, machine.home_count, machine.site_to_core);
  rows(topology.first_cache, topology.first_home - topology.first_cache, machine.site_to_core);
}

}  // namespace spinlab
