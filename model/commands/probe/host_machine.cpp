#include "commands/probe/host_machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "commands/calibrate/fitted_file.h"
#include "experiment/part.h"
#include "settings/units.h"

namespace spinlab::probe {
namespace {

constexpr double shortest_cost_ns = 0.01;  // a cost that rounded to 0 would mean that the core lacks it

// The default machine of each architecture supplies what is not measured.
Part like_machine(bool arm) {
  return Part::load(PartKind::machine, arm ? "graviton4" : "xeon-8375c");
}

Node file_with_costs(const Instructions& instructions) {
  const Part like = like_machine(instructions.arm);
  Node type =
      Node::map({{"gigahertz", fmt::format("{:.2f}", std::clamp(instructions.gigahertz, 0.01, 100.0))}});
  for (const auto& [key, ns] : instructions.ns) type.set(key, nanoseconds(std::max(ns, shortest_cost_ns)));
  const Picoseconds wake = like.machine().costs_of(0).wfe_wake;
  if (wake > 0) type.set("wfe_wake", nanoseconds(in_ns(wake)));

  Node file = Node::map({{"description", "The host that spinlab probe measured"},
                         {"architecture", instructions.arm ? "arm" : "x86"}});
  if (const Node* family = like.body().find("family")) file.set("family", *family);
  if (instructions.arm) file.set("lse", instructions.has_lse ? "true" : "false");
  file.set("core_types", Node::map({{"host", type}}));
  file.set("coherence", *like.body().find("coherence"));
  file.set("topology", Node::map({{"cores_per_socket", "1"}}));
  set_source(file, "core_types", "sourced: measured by spinlab probe");
  if (wake > 0) set_source(file, "core_types.host.wfe_wake", "estimated: as on " + like.name());
  set_source(file, "coherence", "estimated: as on " + like.name());
  return file;
}

LatencyMatrix matrix_of(const Handoffs& handoffs) {
  const int count = static_cast<int>(handoffs.cpus.size());
  if (count < 2) throw std::runtime_error("probe needs two CPUs to measure a hand-off, and may use only one");
  LatencyMatrix matrix(count);
  for (int a = 0; a < count; ++a) {
    for (int b = 0; b < count; ++b) {
      const double ns = handoffs.ns[a * count + b];
      if (a != b && (ns <= 0 || ns > longest_handoff_ns)) {
        throw std::runtime_error(fmt::format(
            "threads on CPUs {} and {} did not get to run at the same time; try again when the host is idle",
            handoffs.cpus[a], handoffs.cpus[b]));
      }
      matrix.set(a, b, ns);
    }
  }
  return matrix;
}

}  // namespace

Node stand_in_machine(bool arm, bool has_lse, int cpus) {
  Node file = like_machine(arm).body();
  if (arm) file.set("lse", has_lse ? "true" : "false");
  file.set("topology", Node::map({{"cores_per_socket", std::to_string(cpus)}, {"core_link", "10ns"}}));
  return file;
}

Calibration host_machine(const Instructions& instructions, const Handoffs& handoffs) {
  CalibrationRequest request{.matrix = matrix_of(handoffs),
                             .origin = "the hand-offs that spinlab probe measured",
                             .like = file_with_costs(instructions)};
  // A virtual machine may claim sockets that its latencies do not show.
  if (!candidate_structures(find_cores(request.matrix), handoffs.sockets).empty())
    request.sockets = handoffs.sockets;
  Calibration result = calibrate(request);
  if (!handoffs.pinned) {
    result.held_out = {};
    set_source(result.file, "topology", "estimated: one unpinned hand-off stands for every pair of CPUs");
    result.warnings.emplace_back(
        "this host cannot pin threads, so every pair of CPUs gets the same hand-off; for the real topology, "
        "give 'spinlab calibrate --like THIS_FILE' a matrix from hydroo/macos-core-to-core-latency");
  }
  if (handoffs.cpus.back() + 1 != handoffs.cpus.size()) {
    result.warnings.emplace_back("this process may use only some CPUs, which are renumbered from 0");
  }
  return result;
}

}  // namespace spinlab::probe
