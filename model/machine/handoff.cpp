#include "machine/handoff.h"

namespace spinlab {

Picoseconds handoff_time(const Machine& machine, CpuId a, CpuId b, HomeId home) {
  const Cpu& one = machine.cpus[a];
  const Cpu& other = machine.cpus[b];
  const CoherenceRules& rules = machine.coherence;
  if (one.core == other.core) return rules.sibling_handoff;

  const bool local = one.cluster == other.cluster && !machine.cluster_site.empty();
  HomeId site = home;
  if (local) {
    site = machine.cluster_site[one.cluster * machine.home_count + home];
  } else if (one.socket == other.socket && !machine.socket_site.empty()) {
    site = machine.socket_site[one.socket * machine.home_count + home];
  }
  const Picoseconds through_site = machine.from_site(site, one.core) + machine.from_site(site, other.core);
  const Picoseconds data =
      rules.forwards_directly ? machine.between_cores(one.core, other.core) : through_site;
  return rules.home_lookup + rules.owner_response + through_site + data;
}

}  // namespace spinlab
