#include "commands/calibrate/fitted_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/units.h"

namespace spinlab {
namespace {

// The lookup and the response may take this much of the fastest hand-off; the rest is left for links.
constexpr double most_fixed_share = 0.85;

Node number(int value) {
  return {std::to_string(value)};
}

// A matrix shows only the sum of the fixed times and the links, so the fixed times stay as they were unless
// this machine is too fast for them. Returns home_lookup + owner_response.
double fit_fixed_times(Node& file, const Machine& like, const Fabric& fabric) {
  const CoherenceRules& rules = like.coherence;
  const double usual = in_ns(rules.home_lookup + rules.owner_response);
  const double room = std::max(most_fixed_share * 2 * std::ranges::min(fabric.core_share), 0.1);
  // Rounding must not make a second calibration shrink them again.
  if (usual <= room + 0.02) return usual;

  // An atomic that outlasted the response would delay the next hand-off.
  Picoseconds cas = 0;
  for (const CoreType& type : like.core_types) cas = std::max(cas, type.costs.cas);
  const double scale = room / usual;
  const double response = std::min(std::max(scale * in_ns(rules.owner_response), in_ns(cas)), 0.8 * room);
  const auto set = [&](const std::string& key, double ns) {
    file.find("coherence")->set(key, nanoseconds(ns));
    set_source(file, "coherence." + key, "estimated: shortened to fit inside the fastest hand-off");
  };
  set("home_lookup", room - response);
  set("owner_response", response);
  if (rules.hold > 0) set("hold", std::min(scale * in_ns(rules.hold), room - response));
  return room;
}

int stop_at(const Floorplan& plan, Position point) {
  return point.y * plan.columns + point.x;
}

void place(Node& entry, const Fabric& fabric, CoreId core) {
  if (fabric.structure.socket_count > 1) entry.set("socket", number(fabric.structure.socket[core]));
  if (fabric.plan.columns * fabric.plan.rows > 1)
    entry.set("stop", number(stop_at(fabric.plan, fabric.plan.cores[core])));
}

// A matrix says little of core types. Hybrid chips number one kind first, and that kind differs from the
// other in its cluster or in having SMT; so those like core 0 take the type of the model's first CPU.
// If all are alike, they take its fastest type.
std::vector<std::string> types_of_cores(Node& file, const Machine& like, const Cores& cores,
                                        const Structure& structure) {
  std::string first = like.core_types[like.cpus.front().type].name;
  std::string rest = like.core_types[like.cpus.back().type].name;
  // The cores are plainly of two kinds if only some have SMT, or only some are in slow clusters.
  const auto without_smt = std::ranges::count(cores.cpus, 1U, &Group::size);
  const bool by_smt = without_smt > 1 && without_smt < cores.cpus.size();
  if (first == rest &&
      (by_smt || (structure.has_slow_clusters && std::ranges::count(structure.cluster, none) > 0))) {
    Node& types = *file.find("core_types");
    rest = first + "-efficiency";
    if (types.find(rest) == nullptr) {
      types.set(rest, Node(*types.find(first)));
      set_source(file, "core_types." + rest,
                 "estimated: as " + first + ", since a matrix shows no instruction's cost");
    }
  }
  if (file.find("core_types")->entries().size() == 1) return {};
  std::vector<std::string> types(cores.cpus.size());
  for (CoreId core = 0; core < types.size(); ++core) {
    bool is_first = structure.cluster[core] == structure.cluster[0];
    if (structure.has_slow_clusters) is_first = structure.cluster[core] == none;
    if (by_smt) is_first = cores.cpus[core].size() == cores.cpus[0].size();
    types[core] = is_first ? first : rest;
  }
  if (first != rest && std::ranges::count(types, rest) == 0)
    types.assign(types.size(), std::ranges::max_element(like.core_types, {}, &CoreType::gigahertz)->name);
  return types;
}

Node listed_cores(const std::vector<std::string>& types, const Cores& cores, const Fabric& fabric,
                  double fixed_ns) {
  Node list = Node::list();
  for (CoreId core = 0; core < cores.cpus.size(); ++core) {
    Node& entry = list.items().emplace_back(Node::map({{"cpus", Node::list()}}));
    for (const CpuId cpu : cores.cpus[core]) entry.find("cpus")->items().push_back(number(cpu));
    if (!types.empty()) entry.set("type", types[core]);
    if (fabric.structure.cluster[core] == none) {
      place(entry, fabric, core);
    } else {
      entry.set("cluster", number(fabric.structure.cluster[core]));
    }
    entry.set("link", nanoseconds((fabric.core_share[core] - fixed_ns / 2) / 2));
  }
  return list;
}

Node listed_clusters(const Fabric& fabric) {
  const std::vector<int>& clusters = fabric.structure.cluster;
  Node list = Node::list();
  for (int cluster = 0; cluster < fabric.structure.cluster_count; ++cluster) {
    Node& entry = list.items().emplace_back();
    place(entry, fabric, static_cast<CoreId>(std::ranges::find(clusters, cluster) - clusters.begin()));
    entry.set("link", nanoseconds(fabric.cluster_share[cluster] / 2));
  }
  return list;
}

Node topology_of(const std::vector<std::string>& types, const Cores& cores, const Fabric& fabric,
                 double fixed_ns) {
  Node topology;
  if (const Floorplan& plan = fabric.plan; plan.columns * plan.rows > 1) {
    topology = Node::map({{"columns", number(plan.columns)},
                          {"rows", number(plan.rows)},
                          {"hop", nanoseconds(fabric.hop)},
                          {"first_home", number(stop_at(plan, plan.home))}});
  }
  if (fabric.structure.socket_count > 1) {
    topology.set("sockets", number(fabric.structure.socket_count));
    topology.set("socket_link", nanoseconds(fabric.socket_link));
    topology.set("socket_caches", fabric.structure.socket_caches ? "true" : "false");
  }
  if (fabric.structure.cluster_count > 0) topology.set("clusters", listed_clusters(fabric));
  topology.set("cores", listed_cores(types, cores, fabric, fixed_ns));
  return topology;
}

}  // namespace

Node fitted_file(Node like_file, const Machine& like, const Cores& cores, Fabric fabric) {
  // One core shows no distances, so it gets room for the fixed times and a link of the same order.
  if (cores.cpus.size() == 1)
    fabric.core_share = {in_ns(like.coherence.home_lookup + like.coherence.owner_response)};
  Node file = std::move(like_file);
  const std::vector<std::string> types = types_of_cores(file, like, cores, fabric.structure);
  Node topology = topology_of(types, cores, fabric, fit_fixed_times(file, like, fabric));
  for (const Node::Entry& entry : file.find("topology")->entries()) {
    if (!is_geometry("topology." + entry.key)) topology.set(entry);
  }
  file.set("topology", topology);
  Node& coherence = *file.find("coherence");
  coherence.set("forwards_directly", fabric.plan.forwards_directly ? "true" : "false");
  if (cores.sibling_ns > 0) coherence.set("sibling_handoff", nanoseconds(cores.sibling_ns));
  return file;
}

Node nanoseconds(double ns) {
  const auto hundredths = static_cast<std::int64_t>(std::max(ns, 0.0) * 200 + 1) / 2;
  return {fmt::format("{}ns", static_cast<double>(hundredths) / 100)};
}

}  // namespace spinlab
