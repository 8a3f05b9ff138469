#include "calibration/structure.h"

#include <algorithm>
#include <optional>

#include "machine/layout.h"

namespace spinlab {
namespace {

using Group = std::vector<int>;
using Groups = std::vector<Group>;

constexpr double level_gap = 1.2;  // between the latencies that join one level and those that join the next
constexpr std::size_t most_levels = 4;
constexpr double fastest_socket_ns = 28;  // within a chiplet it is less
constexpr double socket_gap = 1.6;        // crossing sockets costs at least this many hand-offs within one

// The cores that chains of hand-offs of at most `ns` connect.
Groups groups_within(const LatencyMatrix& matrix, double ns) {
  Groups groups;
  std::vector<bool> seen(matrix.size());
  for (CoreId first = 0; first < matrix.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    Group& group = groups.emplace_back(Group{first});
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (CoreId other = first; other < matrix.size(); ++other) {
        const double latency = matrix.at(group[i], other);
        if (seen[other] || latency == 0 || latency > ns) continue;
        seen[other] = true;
        group.push_back(other);
      }
    }
    std::ranges::sort(group);
  }
  return groups;
}

// Single linkage: a level is a grouping that lasts while the threshold grows by level_gap. Finest first.
std::vector<Groups> find_levels(const LatencyMatrix& matrix) {
  constexpr double step = 1.03;
  std::vector<Groups> levels;
  std::size_t count = matrix.size();
  double since = 0;
  for (double ns = 1; count > 1 && ns < 1e6; ns *= step) {
    Groups groups = groups_within(matrix, ns);
    if (groups.size() < count) {
      count = groups.size();
      since = ns;
    } else if (since > 0 && ns * step >= since * level_gap) {
      levels.push_back(std::move(groups));
      since = 0;
    }
  }
  if (levels.size() > most_levels) levels.erase(levels.begin(), levels.end() - most_levels);
  return levels;
}

double typical_latency(const LatencyMatrix& matrix, const Group& group) {
  return matrix.median_between(group, group);
}

bool are_alike(const Groups& groups) {
  const auto [smallest, largest] = std::ranges::minmax(groups, {}, &Group::size);
  return smallest.size() > 1 && 2 * smallest.size() > largest.size() && groups.size() <= most_sockets;
}

// A matrix cannot tell two sockets from two chiplets, so this goes by what has been built.
bool look_like_sockets(const Cores& cores, const Groups& groups) {
  if (groups.size() > 8 || typical_latency(cores.matrix, groups.front()) < fastest_socket_ns) return false;
  return groups.front().size() >= 12 || (cores.sibling_ns > 0 && groups.size() <= 4);
}

// Where every transfer visits the home, only the home's socket shows up as a group: the others' cores are as
// far from each other as from it. They are taken to be sockets of the same size, in order.
std::optional<Groups> sockets_round_the_home(const Groups& groups, int core_count) {
  const Group& near = *std::ranges::max_element(groups, {}, &Group::size);
  const std::size_t count = core_count / near.size();
  if (core_count % near.size() != 0 || count > most_sockets || count == groups.size()) return std::nullopt;
  Groups sockets{near};
  for (const Group& group : groups) {
    if (&group == &near) continue;
    if (sockets.back().size() >= near.size()) sockets.emplace_back();
    sockets.back().insert(sockets.back().end(), group.begin(), group.end());
  }
  return sockets;
}

Structure with_clusters(Structure structure, const Groups& groups) {
  for (const Group& group : groups) {
    if (group.size() < 2) continue;
    for (const CoreId core : group) structure.cluster[core] = structure.cluster_count;
    ++structure.cluster_count;
  }
  return structure;
}

Structure with_sockets(Structure structure, const Groups& groups, bool caches) {
  structure.socket_count = static_cast<int>(groups.size());
  structure.socket_caches = caches;
  for (int socket = 0; socket < structure.socket_count; ++socket) {
    for (const CoreId core : groups[socket]) structure.socket[core] = socket;
  }
  return structure;
}

Groups fastest_first(const LatencyMatrix& matrix, Groups groups) {
  std::iter_swap(groups.begin(), std::ranges::min_element(groups, {}, [&](const Group& group) {
                   return typical_latency(matrix, group);
                 }));
  return groups;
}

}  // namespace

std::vector<Structure> candidate_structures(const Cores& cores, int sockets) {
  const int count = cores.matrix.size();
  const Structure flat{std::vector<int>(count, none), std::vector<int>(count, 0)};
  const std::vector<Groups> levels = find_levels(cores.matrix);
  std::vector<Structure> all{flat};
  for (std::size_t level = levels.size(); level-- > 0;) {
    const Groups& groups = levels[level];
    const bool alike = are_alike(groups);
    if (alike && (sockets > 0 || look_like_sockets(cores, groups)))
      all.push_back(with_sockets(flat, groups, true));
    const std::optional<Groups> outer =
        alike ? fastest_first(cores.matrix, groups) : sockets_round_the_home(groups, count);
    if (outer && !alike) {
      // Long links on half of the cores fit as well as a second socket, but are less likely.
      const double crossing = cores.matrix.median_between(outer->front(), outer->back());
      const bool far = outer->front().size() >= 4 &&
                       crossing >= socket_gap * typical_latency(cores.matrix, outer->front());
      all.insert(far ? all.begin() : all.end(), with_sockets(flat, *outer, false));
    }
    all.push_back(with_clusters(flat, groups));
    for (std::size_t inner = 0; outer && inner < level; ++inner) {
      all.push_back(with_sockets(with_clusters(flat, levels[inner]), *outer, false));
    }
  }
  std::erase_if(all,
                [&](const Structure& structure) { return sockets > 0 && structure.socket_count != sockets; });
  return all;
}

}  // namespace spinlab
