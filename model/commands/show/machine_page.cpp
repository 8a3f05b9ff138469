#include "commands/show/machine_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "experiment/part.h"
#include "experiment/uncertain_keys.h"
#include "machine/handoff.h"
#include "machine/machine_file.h"
#include "machine/topology.h"
#include "output/figures.h"
#include "output/page/json.h"
#include "output/page/page.h"
#include "settings/units.h"

namespace spinlab {
namespace {

// The matrix grows with the square of this.
constexpr int most_cpus_shown = 256;

Json topology_data(const Topology& topology) {
  constexpr std::array kinds{"stop", "cache", "home", "core"};
  Json data{{"nodes", Json::array()}, {"links", Json::array()}};
  for (const TopologyNode& node : topology.nodes) {
    data["nodes"].push_back({{"kind", kinds.at(static_cast<int>(node.kind))},
                             {"number", node.number},
                             {"socket", node.socket},
                             {"x", node.x},
                             {"y", node.y}});
  }
  for (const TopologyLink& link : topology.links) {
    if (is_drawn(topology, link)) data["links"].push_back({link.from, link.to, in_ns(link.latency)});
  }
  return data;
}

std::vector<CpuId> shown_cpus(const Machine& machine) {
  const int count = static_cast<int>(machine.cpus.size());
  std::vector<CpuId> cpus;
  for (int cpu = 0; cpu < count; cpu += (count - 1) / most_cpus_shown + 1) cpus.push_back(cpu);
  return cpus;
}

// Over every home that the line could have, in nanoseconds to one decimal place.
double mean_handoff(const Machine& machine, CpuId a, CpuId b) {
  Picoseconds sum = 0;
  for (HomeId home = 0; home < machine.home_count; ++home) sum += handoff_time(machine, a, b, home);
  const Picoseconds tenths = (sum / machine.home_count + 50) / 100;
  return static_cast<double>(tenths) / 10;
}

std::string finding_of(std::vector<double> handoffs) {
  if (handoffs.empty()) return "With one CPU, no line ever changes hands.";
  std::sort(handoffs.begin(), handoffs.end());
  if (handoffs.front() == handoffs.back()) {
    return fmt::format("Handing a cache line to any other CPU takes {}.", short_time(handoffs.front()));
  }
  return fmt::format("Handing a cache line to another CPU takes from {} to {}; the median is {}.",
                     short_time(handoffs.front()), short_time(handoffs.back()),
                     short_time(handoffs[handoffs.size() / 2]));
}

Json facts_of(const Machine& machine) {
  std::string cores;
  for (const CoreType& type : machine.core_types) {
    cores += fmt::format("{}{} at {} GHz", cores.empty() ? "" : ", ", type.name, type.gigahertz);
  }
  const char* arm = machine.has_lse ? "Arm with LSE atomics" : "Arm without LSE atomics";
  return {{"Architecture", machine.architecture == Architecture::arm ? arm : "x86"},
          {"CPUs", machine.cpus.size()},
          {"Cores", machine.core_count},
          {"Sockets", machine.socket_count},
          {"Homes", machine.home_count},
          {"Core types", cores}};
}

// A row for each plain value, with the range over which `sensitivity` moves it. The topology can have
// thousands of values, so it has a row only for each group that moves.
void add_figures(Json& data, const Part& machine) {
  const std::vector<UncertainKey> moved = uncertain_keys(machine);
  const auto add = [&](const std::string& key, const std::string& value, const UncertainKey* mover,
                       bool is_default) {
    data["figures"].push_back(
        {{"key", key},
         {"value", value},
         {"source", source_for(machine, key)},
         {"is_default", is_default && machine.sources().find(key) == nullptr},
         {"range", mover != nullptr && !mover->range.values.empty() ? mover->range.text() : ""}});
  };
  std::map<std::string, const UncertainKey*> movers;
  for (const UncertainKey& key : moved) {
    for (const PartFigure& figure : key.figures) movers[figure.key] = &key;
  }
  for (const PartFigure& figure : figures_of(machine)) {
    if (is_within(figure.key, "core_types") || is_within(figure.key, "coherence"))
      add(figure.key, figure.text, movers[figure.key], figure.is_default);
  }
  if (std::ranges::count(moved, "machine.topology", &UncertainKey::name) == 0)
    add("topology", "as drawn", nullptr, false);
  for (const UncertainKey& key : moved) {
    if (!is_within(key.name, "machine.topology")) continue;
    add(key.name.substr(key.name.find('.') + 1), key.figures.size() == 1 ? key.figures[0].text : "as drawn",
        &key, false);
  }
  data["moved"] =
      std::ranges::count_if(moved, [](const UncertainKey& key) { return !key.range.values.empty(); });
}

}  // namespace

std::string machine_page(const Node& file) {
  const Machine machine = read_machine(file);
  const std::vector<CpuId> cpus = shown_cpus(machine);
  Json data = topology_data(build_topology(read_machine_layout(file)));
  std::vector<double> handoffs;
  for (const CpuId a : cpus) {
    Json row = Json::array();
    for (const CpuId b : cpus) {
      if (a != b) handoffs.push_back(mean_handoff(machine, a, b));
      row.push_back(a != b ? Json(handoffs.back()) : Json());
    }
    data["handoffs"].push_back(std::move(row));
    data["cpus"].push_back({{"number", a}, {"core", machine.cpus[a].core}});
  }
  for (const Cpu& cpu : machine.cpus) data["type_of_core"][static_cast<std::size_t>(cpu.core)] = cpu.type;
  for (const CoreType& type : machine.core_types) data["core_types"].push_back(type.name);
  add_figures(data, Part::load(PartKind::machine, file));
  data["facts"] = facts_of(machine);
  const bool reads_first = !machine.has_lse && machine.coherence.exclusive_fetch == ExclusiveFetch::shared;
  data["finding"] =
      finding_of(std::move(handoffs)) +
      (reads_first ? " An atomic here takes about twice that: it reads the line, and then upgrades it." : "");
  data["description"] = file.text_at("description");
  return render_page({.title = machine.name,
                      .styles = {"output/page/pages.css"},
                      .scripts = {"output/page/heat_map.js", "commands/show/machine.js"},
                      .data = json_text(data)});
}

}  // namespace spinlab
