#include <algorithm>

#include "commands/calibrate/structure.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

constexpr std::size_t most_threads = 8;
constexpr double sibling_gap = 1.5;
// Two cores behind one cache take 35 ns or more, but a chiplet's three or more may take only 16.
constexpr double slowest_pair_ns = 22;
constexpr double slowest_group_ns = 13;
// If this share of the cores follows one numbering, a disturbed measurement is likelier than an odd core.
constexpr double regular_share = 0.75;
constexpr double nearly_nearest = 1.1;

// The CPU and those that look like its siblings, in order.
Group threads_beside(const LatencyMatrix& matrix, CpuId cpu) {
  Group others = by_distance(matrix, cpu);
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

// Firmware numbers a core's threads either in a row, or a whole set of cores apart.
Groups numbered(int cpus, int threads, bool in_a_row) {
  Groups cores(cpus / threads);
  for (int cpu = 0; cpu < cpus; ++cpu) cores[in_a_row ? cpu / threads : cpu % cores.size()].push_back(cpu);
  return cores;
}

double sibling_latency(const LatencyMatrix& matrix, const Groups& cores) {
  std::vector<double> latencies;
  for (const Group& core : cores) {
    if (const double ns = matrix.median_between(core, core); ns > 0) latencies.push_back(ns);
  }
  return median(latencies);
}

Groups closer_numbering(const LatencyMatrix& matrix, int threads) {
  return std::min(numbered(matrix.size(), threads, true), numbered(matrix.size(), threads, false),
                  [&](const Groups& a, const Groups& b) {
                    return sibling_latency(matrix, a) < sibling_latency(matrix, b);
                  });
}

// Fills in the cores that the others' numbering implies, unless a CPU is clearly nearer to some other.
Groups completed(const LatencyMatrix& matrix, const Groups& found) {
  const auto threads = static_cast<int>(std::ranges::max(found, {}, &Group::size).size());
  if (threads == 1 || matrix.size() % threads != 0) return found;
  Groups regular = closer_numbering(matrix, threads);
  double agreeing = 0;
  for (const Group& core : regular) {
    if (std::ranges::count(found, core) > 0) {
      ++agreeing;
    } else if (const double nearest = matrix.at(core[0], by_distance(matrix, core[0]).front());
               matrix.median_between(core, core) > nearly_nearest * nearest) {
      return found;
    }
  }
  return agreeing >= regular_share * static_cast<double>(regular.size()) ? regular : found;
}

Groups threads_of_cores(const LatencyMatrix& matrix) {
  std::vector<Group> views(matrix.size());
  for (CpuId cpu = 0; cpu < matrix.size(); ++cpu) views[cpu] = threads_beside(matrix, cpu);
  return completed(matrix, agreed_groups(views));
}

}  // namespace

Cores find_cores(const LatencyMatrix& cpus, int threads) {
  Cores cores;
  cores.cpus = threads > 0 ? closer_numbering(cpus, threads) : threads_of_cores(cpus);
  cores.sibling_ns = sibling_latency(cpus, cores.cpus);
  cores.matrix = LatencyMatrix(static_cast<int>(cores.cpus.size()));
  for (CoreId a = 0; a < cores.matrix.size(); ++a) {
    for (CoreId b = 0; b < a; ++b) cores.matrix.set(a, b, cpus.median_between(cores.cpus[a], cores.cpus[b]));
  }
  return cores;
}

}  // namespace spinlab
