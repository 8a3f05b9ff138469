#pragma once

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

  explicit Interconnect(const Machine& from)
      : machine(from),
        has_cluster_caches(!machine.cluster_site.empty()),
        core_count_(machine.core_count),
        core_to_core_(machine.core_to_core.data()),
        site_to_core_(machine.site_to_core.data()),
        noise_(static_cast<Picoseconds>(machine.coherence.noise * even_pace)) {}

  [[nodiscard]] Picoseconds between_cores(CoreId a, CoreId b) const {
    return core_to_core_[a * core_count_ + b];
  }

  // By core, from the site that serves this request: the home, or a cache that stands in for it.
  [[nodiscard]] const std::int32_t* distances_for(const Request& request, const DirectoryEntry& line) const {
    return site_to_core_ + site_for(request, line) * core_count_;
  }

  [[nodiscard]] int socket_of(const Request& request) const { return machine.cpus[request.cpu].socket; }

  [[nodiscard]] Pace draw_pace(Dice& dice) const {
    return {even_pace - noise_ + static_cast<Picoseconds>(dice.below(2 * noise_ + 1))};
  }

  const Machine& machine;
  const bool has_cluster_caches;

 private:
  static constexpr Picoseconds even_pace = 1 << 16;

  [[nodiscard]] HomeId site_for(const Request& request, const DirectoryEntry& line) const {
    if (!has_cluster_caches) return line.home;
    if (line.cluster == request.cluster)
      return machine.cluster_site[line.cluster * machine.home_count + line.home];
    if (machine.socket_site.empty() || line.socket != socket_of(request)) return line.home;
    return machine.socket_site[line.socket * machine.home_count + line.home];
  }

  std::ptrdiff_t core_count_;
  const std::int32_t* core_to_core_;
  const std::int32_t* site_to_core_;
  Picoseconds noise_;
};

}  // namespace spinlab
