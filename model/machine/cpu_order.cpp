#include "machine/cpu_order.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace spinlab {
namespace {

// A CPU's position at each level, counted within the level above, in order of CPU number.
struct Ranks {
  int slowness = 0;  // how many core types have a faster clock
  int socket = 0;
  int cluster = 0;
  int core = 0;
  int sibling = 0;
};

std::vector<Ranks> ranks_of(const Machine& machine) {
  std::map<std::vector<int>, std::map<int, int>> ranks_within;
  std::vector<Ranks> all;
  for (CpuId id = 0; id < machine.cpus.size(); ++id) {
    const Cpu& cpu = machine.cpus[id];
    const auto slowness =
        static_cast<int>(std::ranges::count_if(machine.core_types, [&](const CoreType& type) {
          return type.gigahertz > machine.core_types[cpu.type].gigahertz;
        }));
    std::vector<int> path{slowness};
    const auto descend = [&](int part) {
      std::map<int, int>& ranks = ranks_within[path];
      path.push_back(part);
      return ranks.try_emplace(part, static_cast<int>(ranks.size())).first->second;
    };
    all.push_back({slowness, descend(cpu.socket), descend(cpu.cluster), descend(cpu.core), descend(id)});
  }
  return all;
}

using SortKey = std::array<int, 5>;

std::vector<CpuId> ordered(const Machine& machine, SortKey (*key)(const Ranks&)) {
  const std::vector<Ranks> ranks = ranks_of(machine);
  std::vector<CpuId> cpus(ranks.size());
  std::iota(cpus.begin(), cpus.end(), 0);
  std::ranges::sort(cpus, {}, [&](CpuId cpu) { return key(ranks[cpu]); });
  return cpus;
}

}  // namespace

std::vector<CpuId> compact_order(const Machine& machine) {
  return ordered(machine,
                 [](const Ranks& r) { return SortKey{r.slowness, r.socket, r.cluster, r.core, r.sibling}; });
}

std::vector<CpuId> cores_before_siblings(const Machine& machine, std::vector<CpuId> cpus) {
  std::vector<int> seen_in_core(machine.core_count);
  std::vector<int> earlier_siblings(machine.cpus.size());
  for (const CpuId cpu : cpus) earlier_siblings[cpu] = seen_in_core[machine.cpus[cpu].core]++;
  std::ranges::stable_sort(cpus, {}, [&](CpuId cpu) { return earlier_siblings[cpu]; });
  return cpus;
}

std::vector<CpuId> spread_order(const Machine& machine) {
  return ordered(machine,
                 [](const Ranks& r) { return SortKey{r.sibling, r.slowness, r.core, r.cluster, r.socket}; });
}

}  // namespace spinlab
