#include "machine/cost_keys.h"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "machine/layout.h"

namespace spinlab {
namespace {

constexpr Time delay{0, longest_latency};

enum class Group { basic, atomic, exclusive, optional };

struct Instruction {
  const char* key;
  Picoseconds CoreCosts::* cost;
  Group group;
  std::optional<Architecture> only_on;
  const char* help;
};

constexpr auto arm = Architecture::arm;
constexpr auto instructions = std::to_array<Instruction>({
    {"load", &CoreCosts::load, Group::basic, {}, "A load that hits"},
    {"store", &CoreCosts::store, Group::basic, {}, "A store that hits"},
    {"swap", &CoreCosts::swap, Group::atomic, {}, "SWP or XCHG on a line that the core owns"},
    {"cas", &CoreCosts::cas, Group::atomic, {}, "CAS or CMPXCHG, likewise"},
    {"add", &CoreCosts::add, Group::atomic, {}, "LDADD, XADD and the other fetch-and-modify atomics"},
    {"load_exclusive", &CoreCosts::load_exclusive, Group::exclusive, arm, "LDXR"},
    {"store_exclusive", &CoreCosts::store_exclusive, Group::exclusive, arm, "STXR"},
    {"fence", &CoreCosts::fence, Group::optional, {}, "DMB ISH or MFENCE"},
    {"isb", &CoreCosts::isb, Group::optional, arm, "ISB; left out, the core lacks it"},
    {"sb", &CoreCosts::sb, Group::optional, arm, "SB; left out, the core lacks it"},
    {"yield", &CoreCosts::yield, Group::optional, arm, "YIELD; left out, the core lacks it"},
    {"pause", &CoreCosts::pause, Group::optional, Architecture::x86, "PAUSE; left out, the core lacks it"},
    {"wfe_wake", &CoreCosts::wfe_wake, Group::optional, arm,
     "From the event that ends a WFE to the next instruction"},
});

// Why the core type cannot do without the instruction, or null if it can.
const char* need_for(const Instruction& instruction, const CoreCosts& costs, const Machine& machine) {
  if (instruction.group == Group::basic) return "every core has it";
  if (instruction.group == Group::atomic && machine.has_lse) {
    return machine.architecture == arm ? "the machine has LSE (or set 'lse: false')"
                                       : "every x86 core has it";
  }
  if (instruction.group == Group::exclusive && machine.architecture == arm) {
    if (!machine.has_lse) return "without LSE, atomics are made of exclusives";
    if (costs.load_exclusive + costs.store_exclusive > 0) return "the two exclusives go together";
  }
  for (const CoreType& other : machine.core_types) {
    if (other.costs.*instruction.cost > 0) return "another core type has it, and threads move between them";
  }
  return nullptr;
}

}  // namespace

const Keys<CoreType>& core_type_keys() {
  static const auto table = [] {
    Keys<CoreType> keys;
    keys.add("gigahertz", &CoreType::gigahertz, Real{0.01, 100}, "The clock", required);
    keys.clock([](const CoreType& type) { return type.gigahertz; });
    for (const Instruction& instruction : instructions) {
      const auto set = [cost = instruction.cost](CoreType& type, Picoseconds time) {
        type.costs.*cost = time;
      };
      keys.add(instruction.key, set, delay, instruction.help);
    }
    const auto time = [](Picoseconds CoreCosts::* cost) {
      return [cost](CoreType& type, Picoseconds value) { type.costs.*cost = value; };
    };
    const auto count = [](int CoreCosts::* size) {
      return [size](CoreType& type, std::int64_t value) { type.costs.*size = static_cast<int>(value); };
    };
    keys.add("relaxed_store", time(&CoreCosts::relaxed_store), delay,
             "On Arm, a store that does not release; left out, it costs `store`");
    keys.add("release", time(&CoreCosts::release), delay,
             "On Arm, what an atomic saves if it does not release", "0");
    keys.add("loop_pass", time(&CoreCosts::loop_pass), delay, "One pass of a loop that only computes",
             "1 cycle");
    keys.add(
        "tenure", [](CoreType& type, Picoseconds value) { type.tenure = value; }, delay,
        "The mean time for which such a core keeps a line; left out, `coherence` decides");
    keys.add("store_buffer", count(&CoreCosts::store_buffer), Integer{0, 256},
             "How many stores may wait for their lines while the thread runs on", "32");
    keys.add("misses_in_flight", count(&CoreCosts::misses_in_flight), Integer{1, most_misses_in_flight},
             "How many lines the core may be asking for at once", "12");
    return keys;
  }();
  return table;
}

const Keys<CoherenceRules>& coherence_keys() {
  using T = CoherenceRules;
  static const auto table =
      Keys<T>()
          .add("request_delay", &T::request_delay, delay, "From a miss until its request leaves the core",
               "0")
          .add("home_lookup", &T::home_lookup, Time{1, longest_latency},
               "From the start of service until a snoop or a reply leaves the home", required)
          .add("owner_response", &T::owner_response, delay,
               "From a snoop taking effect until the answer leaves", required)
          .add("home_read", &T::home_read, delay, "Added to home_lookup when the home supplies the data", "0")
          .add("read_occupancy", &T::read_occupancy, delay,
               "How long a read of a shared line keeps the home busy", "0")
          .add("invalidation_gap", &T::invalidation_gap, delay, "Between the invalidations of one write", "0")
          .add("tenure", &T::tenure, delay,
               "The mean time for which a core keeps a line that others wait for", "12ns")
          .add("tenure_share", &T::tenure_share, Real{0, 10},
               "The share of a round trip to the home that is added to `tenure`", "0")
          .add("cluster_stay", &T::cluster_stay, delay,
               "How long a cluster or socket serves its own cores first", "0")
          .add("noise", &T::noise, Real{0, 1},
               "Each request and answer takes up to this fraction more or less", "0.25")
          .add("hold", &T::hold, delay, "How long a core defers snoops after receiving a line", "0")
          .add("exclusive_hold", &T::exclusive_hold, delay, "The same, after a load-exclusive", "0")
          .add("far_occupancy", &T::far_occupancy, delay, "How long an atomic at the home keeps it busy", "0")
          .add("sibling_handoff", &T::sibling_handoff, delay, "The hand-off between SMT siblings", "0")
          .add("event_stream", &T::event_stream, Time{nanosecond, second},
               "The period of the timer that ends every WFE", "100us")
          .add("protocol", &T::protocol,
               Choice<ProtocolKind>{{"mesi", ProtocolKind::mesi},
                                    {"msi", ProtocolKind::msi},
                                    {"moesi", ProtocolKind::moesi},
                                    {"mesif", ProtocolKind::mesif},
                                    {"migratory", ProtocolKind::migratory}},
               "The states that a cached line can have", "mesi")
          .add("arbitration", &T::arbitration,
               Choice<Arbitration>{{"first-come", Arbitration::first_come}, {"random", Arbitration::random}},
               "Which waiting request the home serves next", "first-come")
          .add("atomics_place", &T::atomics_place,
               Choice<AtomicsPlace>{{"near", AtomicsPlace::near},
                                    {"far", AtomicsPlace::far},
                                    {"far-unless-owned", AtomicsPlace::far_unless_owned}},
               "Whether atomics run in the core's cache or at the home", "near")
          .add("exclusive_fetch", &T::exclusive_fetch,
               Choice<ExclusiveFetch>{{"unique", ExclusiveFetch::unique}, {"shared", ExclusiveFetch::shared}},
               "How a load-exclusive fetches its line", "unique")
          .add("forwards_directly", &T::forwards_directly, Boolean(),
               "Whether an owner sends data straight to the requester, not through the home", "true");
  return table;
}

void check_instructions(const Machine& machine, const Node& file) {
  if (machine.core_types.empty())
    throw InputError(file.place_of("core_types"), "give at least one core type");
  if (machine.architecture == Architecture::x86 && !machine.has_lse) {
    throw InputError(file.place_of("lse"), "'lse' is for Arm: x86 always has single-instruction atomics");
  }
  for (const CoreType& type : machine.core_types) {
    const Node& written = *file.find("core_types")->find(type.name);
    for (const Instruction& instruction : instructions) {
      const Place& place = written.place_of(instruction.key);
      if (type.costs.*instruction.cost == 0) {
        if (const char* need = need_for(instruction, type.costs, machine)) {
          throw InputError(place, fmt::format("'{}' needs a cost above 0: {}", instruction.key, need));
        }
      } else if (instruction.only_on && instruction.only_on != machine.architecture) {
        throw InputError(place, fmt::format("this architecture has no '{}'", instruction.key));
      }
    }
  }
}

}  // namespace spinlab
