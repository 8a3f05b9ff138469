#include "commands/calibrate/structure.h"

#include <algorithm>
#include <optional>

#include "machine/layout.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

constexpr double fastest_socket_ns = 28;  // within a chiplet it is less
constexpr double socket_gap = 1.6;        // crossing sockets costs at least this many hand-offs within one
// Where a socket is itself made of distant dies, crossing adds less in proportion, but at least this much.
constexpr double least_socket_gap = 1.4;
constexpr double least_crossing_ns = 40;
constexpr int fewest_tiles_in_a_half = 4;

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
  for (Group& socket : sockets) std::ranges::sort(socket);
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

int grouped_cores(const Groups& groups) {
  int count = 0;
  for (const Group& group : groups) count += group.size() > 1 ? static_cast<int>(group.size()) : 0;
  return count;
}

// Whether `inner` cuts up each of `outer`, and no group of it lies in two.
bool divides(const Groups& inner, const Groups& outer) {
  return inner.size() > outer.size() && std::ranges::all_of(inner, [&](const Group& small) {
           return std::ranges::any_of(
               outer, [&](const Group& large) { return std::ranges::includes(large, small); });
         });
}

// Pairs that share a cluster say nothing of how large a socket is.
bool are_a_socket_apart(const LatencyMatrix& matrix, const Groups& sockets, const Structure& clustered) {
  std::vector<double> latencies;
  for (const int a : sockets.front()) {
    for (const int b : sockets.front()) {
      const bool together = clustered.cluster[a] != none && clustered.cluster[a] == clustered.cluster[b];
      if (!together && matrix.at(a, b) > 0) latencies.push_back(matrix.at(a, b));
    }
  }
  const double inside = median(latencies);
  const double across = matrix.median_between(sockets.front(), sockets.back());
  return across >= least_socket_gap * inside && across >= inside + least_crossing_ns;
}

class StructureList {
 public:
  StructureList(const Cores& cores, int sockets)
      : cores_(cores),
        sockets_(sockets),
        flat_{std::vector<int>(cores.cpus.size(), none), std::vector<int>(cores.cpus.size(), 0)},
        levels_(find_levels(cores.matrix)),
        clusterings_(levels_) {
    if (const Groups close = close_groups(cores.matrix);
        2 * grouped_cores(close) >= cores.matrix.size() && std::ranges::count(levels_, close) == 0) {
      clusterings_.push_back(close);
    }
  }

  std::vector<Structure> all() {
    // No fit would choose these, as a cluster can only make a hand-off faster.
    Structure simplest = with_clusters(flat_, slow_groups(cores_.matrix));
    simplest.has_slow_clusters = simplest.cluster_count > 0;
    all_ = {simplest};
    for (std::size_t level = levels_.size(); level-- > 0;) add_level(levels_[level]);
    if (clusterings_.size() > levels_.size()) all_.push_back(with_clusters(flat_, clusterings_.back()));
    const auto has_sockets = [&](const Structure& one) { return one.socket_count > 1 && is_wanted(one); };
    if (std::ranges::none_of(all_, has_sockets)) add_halves();
    std::erase_if(all_, [&](const Structure& structure) { return !is_wanted(structure); });
    return all_;
  }

 private:
  [[nodiscard]] bool is_wanted(const Structure& one) const {
    return sockets_ == 0 || one.socket_count == sockets_;
  }

  void add_level(const Groups& groups) {
    const LatencyMatrix& matrix = cores_.matrix;
    const bool alike = are_alike(groups);
    if (alike && (sockets_ > 0 || look_like_sockets(cores_, groups)))
      all_.push_back(with_sockets(flat_, groups, true));
    const std::optional<Groups> outer =
        alike ? fastest_first(matrix, groups) : sockets_round_the_home(groups, matrix.size());
    if (outer && !alike) {
      // Long links on half of the cores fit as well as a second socket, but are less likely.
      const double crossing = matrix.median_between(outer->front(), outer->back());
      const bool far =
          outer->front().size() >= 4 && crossing >= socket_gap * typical_latency(matrix, outer->front());
      all_.insert(far ? all_.begin() : all_.end(), with_sockets(flat_, *outer, false));
    }
    all_.push_back(with_clusters(flat_, groups));
    // More than two groups of two clusters each are the dies of one package.
    if (outer) add_clusters_in(*outer, groups, outer->size() > 2 && sockets_ == 0 ? 3 : 2);
  }

  // The clusterings that are finer than `level`, and leave at least so many tiles in a socket.
  void add_clusters_in(const Groups& sockets, const Groups& level, std::size_t tiles) {
    for (const Groups& clusters : clusterings_) {
      if (!divides(clusters, sockets) || !divides(clusters, level) ||
          clusters.size() < tiles * sockets.size())
        continue;
      add_sockets(with_clusters(flat_, clusters), sockets, grouped_cores(clusters) == cores_.matrix.size());
    }
  }

  void add_sockets(const Structure& clustered, const Groups& sockets, bool may_have_caches) {
    if (sockets_ == 0 && !are_a_socket_apart(cores_.matrix, sockets, clustered)) return;
    all_.push_back(with_sockets(clustered, sockets, false));
    if (may_have_caches) all_.push_back(with_sockets(clustered, sockets, true));
  }

  // Two sockets leave no gap in the latencies if the nearest pairs across are as fast as the furthest within.
  void add_halves() {
    if (cores_.matrix.size() < 2 * fewest_tiles_in_a_half || cores_.matrix.size() % 2 != 0) return;
    const Groups halves = nearest_half(cores_.matrix);
    if (clusterings_.empty()) add_sockets(flat_, halves, true);
    add_clusters_in(halves, halves, fewest_tiles_in_a_half);
  }

  const Cores& cores_;
  int sockets_;
  Structure flat_;
  std::vector<Groups> levels_;
  std::vector<Groups> clusterings_;  // the levels, and then any grouping that only its members' rows show
  std::vector<Structure> all_;
};

}  // namespace

std::vector<Structure> candidate_structures(const Cores& cores, int sockets) {
  return StructureList(cores, sockets).all();
}

}  // namespace spinlab
