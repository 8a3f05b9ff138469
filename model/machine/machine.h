#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

enum class Architecture { arm, x86 };

inline constexpr int most_misses_in_flight = 32;

// What each instruction costs when it hits in the core's own cache. 0 means that the core lacks it.
struct CoreCosts {
  Picoseconds load = 0;
  Picoseconds store = 0;
  Picoseconds swap = 0;
  Picoseconds cas = 0;
  Picoseconds add = 0;  // and the other fetch-and-modify atomics
  Picoseconds load_exclusive = 0;
  Picoseconds store_exclusive = 0;
  Picoseconds fence = 0;
  Picoseconds isb = 0;
  Picoseconds sb = 0;
  Picoseconds yield = 0;
  Picoseconds pause = 0;
  Picoseconds wfe_wake = 0;       // from the event to the next instruction
  Picoseconds relaxed_store = 0;  // on Arm; 0 if it costs as much as a store that releases
  Picoseconds release = 0;        // on Arm, the part of an atomic's cost that only a releasing one pays
  Picoseconds loop_pass = 0;      // of a loop that only computes

  int store_buffer = 0;      // how many stores may wait for their lines while the thread runs on
  int misses_in_flight = 1;  // how many lines the core may be asking for at once
};

struct CoreType {
  std::string name;
  double gigahertz = 1;
  CoreCosts costs;
  std::optional<Picoseconds> tenure;  // in place of the machine's tenure and tenure_share
};

struct Cpu {
  CoreId core = 0;
  int type = 0;
  int cluster = 0;  // cores that share a cache; one cluster of all where only the homes do
  int socket = 0;   // the NUMA node that programs see
};

enum class ProtocolKind { mesi, msi, moesi, mesif, migratory };
inline constexpr int protocol_count = 5;
enum class Arbitration { first_come, random };
enum class AtomicsPlace { near, far, far_unless_owned };
enum class ExclusiveFetch { unique, shared };

// The home serves one request for a line at a time. Taking a line from its owner costs
//   home_lookup + (home to owner) + owner_response + (owner to requester),
// and the home is free again when the requester's acknowledgement reaches it.
struct CoherenceRules {
  Picoseconds request_delay = 0;     // from a miss until its request leaves the core
  Picoseconds home_lookup = 0;       // from the start of service until a snoop or a reply leaves the home
  Picoseconds owner_response = 0;    // from a snoop taking effect until the core's answer leaves
  Picoseconds home_read = 0;         // added to home_lookup when the home supplies the data itself
  Picoseconds read_occupancy = 0;    // how long a read of a shared line keeps the home from the next request
  Picoseconds invalidation_gap = 0;  // between the invalidations that one write sends to its sharers
  Picoseconds far_occupancy = 0;     // how long an atomic that runs at the home keeps it busy
  Picoseconds hold = 0;              // a core defers snoops this long after receiving a line
  Picoseconds exclusive_hold = 0;    // the same, for a line fetched by a load-exclusive
  Picoseconds sibling_handoff = 0;   // until an SMT sibling can use a word that this CPU has changed
  Picoseconds event_stream = 100 * microsecond;  // the period of the timer that ends every WFE
  // A core keeps a line that others wait for, on average, for `tenure` plus `tenure_share` of a round trip to
  // the home. If both are 0, it does so until the home has its acknowledgement and snoops it.
  Picoseconds tenure = 0;
  double tenure_share = 0;
  Picoseconds cluster_stay = 0;  // how long a cluster serves its own cores before those elsewhere
  double noise = 0;              // each request and answer takes up to this fraction more or less
  ProtocolKind protocol = ProtocolKind::mesi;
  Arbitration arbitration = Arbitration::first_come;
  AtomicsPlace atomics_place = AtomicsPlace::near;
  ExclusiveFetch exclusive_fetch = ExclusiveFetch::unique;
  bool forwards_directly = true;  // false: an owner's data goes back through the home
};

// A machine reduced to the tables that a run reads. Links are symmetric.
struct Machine {
  std::string name;
  Architecture architecture = Architecture::arm;
  bool has_lse = true;         // single-instruction atomics; always true on x86
  bool generic_entry = false;  // whether Linux on this Arm machine has the entry code that it has on x86
  std::vector<CoreType> core_types;
  std::vector<Cpu> cpus;
  CoherenceRules coherence;

  int core_count = 0;
  int cluster_count = 1;
  int socket_count = 1;
  // Lines are spread over homes 0 to home_count - 1. The sites are those homes, then any cluster caches.
  int home_count = 0;
  int site_count = 0;

  std::vector<std::int32_t> core_to_core;  // picoseconds, [core * core_count + core]
  std::vector<std::int32_t> site_to_core;  // picoseconds, [site * core_count + core]
  // The site that serves a line while the requester and all holders are in one cluster,
  // [cluster * home_count + home]. Empty if the home always does.
  std::vector<HomeId> cluster_site;
  // Failing that, the home that serves it while they are all in one socket, [socket * home_count + home].
  // Empty unless there are socket caches as well as clusters.
  std::vector<HomeId> socket_site;

  [[nodiscard]] Picoseconds between_cores(CoreId a, CoreId b) const {
    return core_to_core[a * core_count + b];
  }
  [[nodiscard]] Picoseconds from_site(HomeId site, CoreId core) const {
    return site_to_core[site * core_count + core];
  }
  [[nodiscard]] const CoreCosts& costs_of(CpuId cpu) const { return core_types[cpus[cpu].type].costs; }
};

}  // namespace spinlab
