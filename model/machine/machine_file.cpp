#include "machine/machine_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "machine/cost_keys.h"
#include "machine/drawing.h"
#include "machine/latency_tables.h"
#include "machine/layout_keys.h"
#include "settings/keys.h"
#include "settings/value_range.h"

namespace spinlab {
namespace {

struct MachineFile : Machine {
  std::string description;
  std::string family;
  Node topology;
  Layout layout;
};

// The topology is read last, since it names core types.
struct PostponedTopology : Any {
  static TypeInfo describe() { return topology_keys(); }
};

// Says where a figure came from.
struct Source : Text {
  static std::string read(const Node& node, double /*gigahertz*/) {
    const std::string& text = node.text();
    if (text.starts_with("sourced") || text.starts_with("fitted") || text.starts_with("estimated"))
      return text;
    throw InputError(node.place(), "a source starts with 'sourced', 'fitted' or 'estimated'");
  }
};

void set_core_types(MachineFile& file, std::vector<std::pair<std::string, CoreType>> types) {
  for (auto& [name, type] : types) {
    type.name = name;
    file.core_types.push_back(std::move(type));
  }
}

void finish(MachineFile& file, const Node& map) {
  check_instructions(file, map);
  file.layout = read_layout(file.topology, file.core_types);
  const bool smt =
      std::ranges::any_of(file.layout.cores, [](const PlacedCore& core) { return core.cpus.size() > 1; });
  // An estimate, for a machine that is given SMT: real ones take 7 to 12 ns.
  constexpr Picoseconds usual_sibling_handoff = 10 * nanosecond;
  if (smt && file.coherence.sibling_handoff == 0) file.coherence.sibling_handoff = usual_sibling_handoff;
  reduce_to_tables(file.layout, file.topology.place(), file);
}

const Keys<MachineFile>& machine_table() {
  using T = MachineFile;
  static const auto table =
      Keys<T>()
          .add("name", &T::name, Text(), "What results call the machine")
          .add("description", &T::description, Text(), "One line for `list`")
          .add("family", &T::family, Text(), "The measured hosts whose errors give this machine its band")
          .add("architecture", &T::architecture,
               Choice<Architecture>{{"arm", Architecture::arm}, {"x86", Architecture::x86}},
               "The instruction set", required)
          .add("lse", &T::has_lse, Boolean(), "Whether an Arm machine has single-instruction atomics")
          .add("generic_entry", &T::generic_entry, Boolean(),
               "Whether Linux on an Arm machine has the generic entry code that `hrtick` needs")
          .add("core_types", set_core_types, Named(core_type_keys()), "Each kind of core, by name", required)
          .clock(
              [](const T& file) { return file.core_types.empty() ? 1 : file.core_types.front().gigahertz; })
          .add("coherence", &T::coherence, coherence_keys(), "How lines change hands", required)
          .add("topology", &T::topology, PostponedTopology(), "Where cores and homes are", required)
          .add(
              "sources", [](T&, const auto&) {}, Named(Source()),
              "Where each figure came from, by dotted key")
          .add(
              "ranges", [](T&, const auto&) {}, PlausibleRanges(), "The plausible values of estimates")
          .check(finish);
  return table;
}

}  // namespace

const TypeInfo& machine_keys() {
  return machine_table().describe();
}

Machine read_machine(const Node& file) {
  MachineFile read = machine_table().read(file);
  return std::move(static_cast<Machine&>(read));
}

Layout read_machine_layout(const Node& file) {
  return machine_table().read(file).layout;
}

std::string machine_dot(const Node& file) {
  const MachineFile machine = machine_table().read(file);
  std::vector<std::string> notes;
  for (const PlacedCore& core : machine.layout.cores) {
    std::string note = machine.core_types.size() > 1 ? machine.core_types[core.type].name + ", CPU" : "CPU";
    for (const CpuId cpu : core.cpus) note += fmt::format(" {}", cpu);
    notes.push_back(note);
  }
  const char* separator = machine.name.empty() || machine.description.empty() ? "" : ": ";
  return to_dot(build_topology(machine.layout), machine.name + separator + machine.description, notes);
}

}  // namespace spinlab
