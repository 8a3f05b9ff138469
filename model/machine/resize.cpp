#include "machine/resize.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace spinlab {
namespace {

std::vector<PlacedCore> cores_in(const Layout& layout, int socket) {
  std::vector<PlacedCore> cores = layout.cores;
  std::erase_if(cores, [&](const PlacedCore& core) { return core.at.socket != socket; });
  return cores;
}

// Builds a layout's cores from copies of an old one's.
class CoreCopier {
 public:
  explicit CoreCopier(Layout& layout) : layout_(layout), old_(layout) {
    layout.cores.clear();
    layout.clusters.clear();
  }

  [[nodiscard]] const Layout& old() const { return old_; }

  // Cores that shared a cluster share one again if they go to the same socket in the same `round` of copying.
  void add(PlacedCore core, int socket, int round) {
    core.at.socket = socket;
    if (core.cluster != none) {
      const auto [copy, is_new] =
          clusters_.try_emplace({core.cluster, socket, round}, layout_.clusters.size());
      if (is_new) layout_.clusters.push_back({socket, core.at.stop, old_.clusters[core.cluster].link});
      core.cluster = static_cast<int>(copy->second);
    }
    layout_.cores.push_back(std::move(core));
  }

 private:
  Layout& layout_;
  Layout old_;
  std::map<std::array<int, 3>, std::size_t> clusters_;
};

// A cluster moves as one.
void spread_over_stops(Layout& layout, int socket) {
  std::map<int, int> rank_of_cluster;
  std::vector<std::pair<PlacedCore*, int>> ranked;
  int groups = 0;
  for (PlacedCore& core : layout.cores) {
    if (core.at.socket != socket) continue;
    const int rank =
        core.cluster == none ? groups : rank_of_cluster.try_emplace(core.cluster, groups).first->second;
    groups = std::max(groups, rank + 1);
    ranked.emplace_back(&core, rank);
  }
  for (const auto& [core, rank] : ranked) {
    core->at.stop = rank * layout.stops / groups;
    if (core->cluster != none) layout.clusters[core->cluster].stop = core->at.stop;
  }
}

}  // namespace

void resize_sockets(Layout& layout, int listed) {
  CoreCopier copier(layout);
  for (int socket = 0; socket < layout.sockets; ++socket) {
    for (const PlacedCore& core : cores_in(copier.old(), socket % listed)) copier.add(core, socket, 0);
  }
}

void resize_cores(Layout& layout, int count) {
  CoreCopier copier(layout);
  for (int socket = 0; socket < layout.sockets; ++socket) {
    const std::vector<PlacedCore> cores = cores_in(copier.old(), socket);
    const int listed = static_cast<int>(cores.size());
    if (listed == count) {
      for (const PlacedCore& core : cores) copier.add(core, socket, 0);
      continue;
    }
    std::map<int, std::vector<PlacedCore>> by_type;
    for (const PlacedCore& core : cores) by_type[core.type].push_back(core);
    // Rounding the running total keeps the sum exact, and favours the first type.
    int seen = 0;
    int added = 0;
    for (const auto& [type, alike] : by_type) {
      const int size = static_cast<int>(alike.size());
      seen += size;
      const int share = (seen * count + listed - 1) / listed - added;
      for (int i = 0; i < share; ++i) copier.add(alike[i % size], socket, i / size);
      added += share;
    }
    spread_over_stops(layout, socket);
  }
}

}  // namespace spinlab
