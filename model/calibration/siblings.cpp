#include <algorithm>

#include "calibration/structure.h"

namespace spinlab {
namespace {

constexpr std::size_t most_threads = 8;
constexpr double sibling_gap = 1.5;
// Two cores behind one cache take 35 ns or more, but a chiplet's three or more may take only 16.
constexpr double slowest_pair_ns = 22;
constexpr double slowest_group_ns = 13;

// The CPU and those that look like its siblings, in order.
std::vector<int> threads_beside(const LatencyMatrix& matrix, CpuId cpu) {
  std::vector<int> others;
  for (CpuId other = 0; other < matrix.size(); ++other) {
    if (matrix.at(cpu, other) > 0) others.push_back(other);
  }
  std::ranges::sort(others, {}, [&](CpuId other) { return std::pair{matrix.at(cpu, other), other}; });
  for (std::size_t count = 1; count < most_threads && count <= others.size(); ++count) {
    const double last = matrix.at(cpu, others[count - 1]);
    const bool all = count == others.size();
    if (last > (count == 1 && !all ? slowest_pair_ns : slowest_group_ns)) break;
    if (all || matrix.at(cpu, others[count]) >= sibling_gap * last) {
      others.resize(count);
      others.push_back(cpu);
      std::ranges::sort(others);
      return others;
    }
  }
  return {cpu};
}

}  // namespace

Cores find_cores(const LatencyMatrix& cpus) {
  std::vector<std::vector<int>> threads(cpus.size());
  for (CpuId cpu = 0; cpu < cpus.size(); ++cpu) threads[cpu] = threads_beside(cpus, cpu);

  Cores cores;
  std::vector<double> sibling_latencies;
  for (CpuId cpu = 0; cpu < cpus.size(); ++cpu) {
    const std::vector<int>& group = threads[cpu];
    if (!std::ranges::all_of(group, [&](CpuId other) { return threads[other] == group; })) {
      cores.cpus.push_back({cpu});
    } else if (group.front() == cpu) {
      cores.cpus.push_back(group);
      if (group.size() > 1) sibling_latencies.push_back(cpus.median_between(group, group));
    }
  }
  cores.sibling_ns = median(sibling_latencies);
  cores.matrix = LatencyMatrix(static_cast<int>(cores.cpus.size()));
  for (CoreId a = 0; a < cores.matrix.size(); ++a) {
    for (CoreId b = 0; b < a; ++b) cores.matrix.set(a, b, cpus.median_between(cores.cpus[a], cores.cpus[b]));
  }
  return cores;
}

}  // namespace spinlab
