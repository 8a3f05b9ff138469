#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "coherence/directory.h"
#include "engine/dice.h"
#include "machine/machine.h"

namespace spinlab {

// How far messages travel, and the noise on their way.
class Interconnect {
 public:
  // Noise makes a message faster or slower by this factor, in units of 2^-16.
  struct Pace {
    Picoseconds factor;
    [[nodiscard]] Picoseconds of(Picoseconds time) const { return time * factor >> 16; }
  };

  // The mean of a core's tenure is `time`, and `share` of a round trip to the home.
  struct Tenure {
    Picoseconds time = 0;
    Pace share{};
  };

  Interconnect(const Machine& from, Random random)
      : machine(from),
        has_cluster_caches(!machine.cluster_site.empty()),
        has_tenures(
            machine.coherence.tenure > 0 || machine.coherence.tenure_share > 0 ||
            std::ranges::any_of(machine.core_types, [](const CoreType& type) { return type.tenure > 0; })),
        core_count_(machine.core_count),
        core_to_core_(machine.core_to_core.data()),
        request_delay_(machine.coherence.request_delay),
        fastest_pace_(even_pace - static_cast<Picoseconds>(machine.coherence.noise * even_pace)),
        pace_count_(2 * (even_pace - fastest_pace_) + 1),
        noise_seed_(random.next()),
        tenures_(machine.core_count),
        clusters_(machine.core_count) {
    const CoherenceRules& rules = machine.coherence;
    const Tenure usual{rules.tenure, {static_cast<Picoseconds>(rules.tenure_share * even_pace)}};
    for (const Cpu& cpu : machine.cpus) {
      const std::optional<Picoseconds>& own = machine.core_types[cpu.type].tenure;
      tenures_[cpu.core] = own ? Tenure{*own} : usual;
      clusters_[cpu.core] = cpu.cluster;
    }
  }

  [[nodiscard]] const Tenure& tenure_of(CoreId core) const { return tenures_[core]; }
  [[nodiscard]] int cluster_of(CoreId core) const { return clusters_[core]; }

  // By core.
  [[nodiscard]] const std::int32_t* distances_from(HomeId site) const {
    return machine.site_to_core.data() + site * core_count_;
  }

  [[nodiscard]] Picoseconds between_cores(CoreId a, CoreId b) const {
    return core_to_core_[a * core_count_ + b];
  }

  // By core, from the site that serves this request: the home, or a cache that stands in for it.
  [[nodiscard]] const std::int32_t* distances_for(const Request& request, const DirectoryEntry& line) const {
    if (!has_cluster_caches) return line.from_home;
    if (line.cluster == request.cluster)
      return distances_from(machine.cluster_site[line.cluster * machine.home_count + line.home]);
    if (machine.socket_site.empty() || line.socket != socket_of(request)) return line.from_home;
    return distances_from(machine.socket_site[line.socket * machine.home_count + line.home]);
  }

  [[nodiscard]] int socket_of(const Request& request) const { return machine.cpus[request.cpu].socket; }

  [[nodiscard]] Pace draw_pace(Dice& dice) const {
    return {fastest_pace_ + static_cast<Picoseconds>(dice.below(pace_count_))};
  }

  // Fills in how far the request travels and when it arrives. Its noise is a hash of who sends it and when,
  // so it does not matter in which order requests are worked out, or how often.
  [[nodiscard]] Request route(const Request& request, const DirectoryEntry& line) const {
    Random hash(noise_seed_ + request.sent + (static_cast<std::uint64_t>(request.cpu) << 44) +
                (static_cast<std::uint64_t>(line.id) << 56));
    Dice dice(hash);
    const std::int32_t distance = distances_for(request, line)[request.core];
    const Picoseconds travel = std::max<Picoseconds>(1, draw_pace(dice).of(request_delay_ + distance));
    return {request.sent, request.sent + travel, distance,    request.cpu,
            request.core, request.cluster,       request.kind};
  }

  const Machine& machine;
  const bool has_cluster_caches;
  const bool has_tenures;  // if not, every snoop awaits the owner's acknowledgement

 private:
  static constexpr Picoseconds even_pace = 1 << 16;

  std::ptrdiff_t core_count_;
  const std::int32_t* core_to_core_;
  Picoseconds request_delay_;
  Picoseconds fastest_pace_;
  Picoseconds pace_count_;
  std::uint64_t noise_seed_;
  std::vector<Tenure> tenures_;  // by core
  std::vector<int> clusters_;
};

}  // namespace spinlab
