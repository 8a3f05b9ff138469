#include "machine/idle_keys.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "machine/layout_keys.h"

namespace spinlab {
namespace {

bool has_hops(const Machine& machine, const Node& file) {
  const Layout layout = read_layout(*file.find("topology"), machine.core_types);
  return layout.stops > 1 && layout.shape != Shape::graph;
}

std::string why_core_key_has_no_effect(const Machine& machine, const std::string& key) {
  for (int type = 0; type < std::ssize(machine.core_types); ++type) {
    const std::string prefix = "core_types." + machine.core_types[type].name + ".";
    if (!key.starts_with(prefix)) continue;
    const std::string inner = key.substr(prefix.size());
    const bool counts_cycles = type == 0 && inner == "gigahertz";
    if (!counts_cycles && std::ranges::count(machine.cpus, type, &Cpu::type) == 0)
      return "no core is of that type";
    if (machine.architecture == Architecture::x86 && (inner == "relaxed_store" || inner == "release"))
      return "on x86, every store and atomic releases";
  }
  return "";
}

}  // namespace

std::string why_key_has_no_effect(const Machine& machine, const Node& file, const std::string& key) {
  struct Rule {
    bool applies;
    std::vector<std::string_view> keys;
    const char* reason;
  };
  const std::vector<Rule> rules{
      {machine.socket_count == 1,
       {"topology.socket_link", "topology.socket_caches"},
       "the machine has one socket"},
      {machine.site_count == machine.home_count, {"topology.cluster_link"}, "the machine has no clusters"},
      {key == "topology.hop" && !has_hops(machine, file),
       {"topology.hop"},
       "the machine has no mesh or ring of several stops"},
      {machine.socket_count == 1 && machine.site_count == machine.home_count,
       {"coherence.cluster_stay"},
       "the machine has one socket, and no clusters"},
      {std::ranges::all_of(machine.core_types, [](const CoreType& type) { return type.tenure.has_value(); }),
       {"coherence.tenure", "coherence.tenure_share"},
       "every core type has a `tenure` of its own"},
      {std::ssize(machine.cpus) == machine.core_count,
       {"coherence.sibling_handoff"},
       "the machine has no SMT"},
      {machine.coherence.atomics_place == AtomicsPlace::near,
       {"coherence.far_occupancy"},
       "`coherence.atomics_place` is `near`"},
      {machine.architecture == Architecture::x86,
       {"coherence.exclusive_hold", "coherence.exclusive_fetch", "coherence.event_stream"},
       "x86 has no exclusives and no WFE"},
  };
  for (const Rule& rule : rules) {
    if (rule.applies && std::ranges::count(rule.keys, key) > 0) return rule.reason;
  }
  return why_core_key_has_no_effect(machine, key);
}

}  // namespace spinlab
