#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "commands/calibrate/fabric.h"
#include "engine/random.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

constexpr int temperatures = 50;
constexpr double cooling = 0.9;
constexpr int moves_per_tile = 30;  // at each temperature
// A sample of this many places a tile well enough, and keeps the search linear in their number.
constexpr std::size_t most_pairs_per_tile = 32;
// Restarts are cut so that a large machine takes no longer than this many pairs do.
constexpr std::size_t pair_budget = 12'000;
constexpr std::size_t most_restarts = 6;

// What takes one place on the mesh: a cluster, or a core outside any.
struct Tiles {
  std::vector<int> of_core;
  std::vector<int> socket;
};

Tiles tiles_of(const Structure& structure) {
  Tiles tiles{.socket = std::vector<int>(structure.cluster_count)};
  for (CoreId core = 0; core < structure.cluster.size(); ++core) {
    const int tile =
        structure.cluster[core] == none ? static_cast<int>(tiles.socket.size()) : structure.cluster[core];
    if (tile == tiles.socket.size()) tiles.socket.emplace_back();
    tiles.socket[tile] = structure.socket[core];
    tiles.of_core.push_back(tile);
  }
  return tiles;
}

// Pairs of one kind join the same two sockets, so they share every cost but the hops.
struct TilePair {
  int a = 0;
  int b = 0;
  int kind = 0;
  double ns = 0;
  double weight = 0;
};

std::vector<TilePair> pairs_of(const LatencyMatrix& cores, const Tiles& tiles, int sockets) {
  std::map<std::pair<int, int>, std::vector<double>> latencies;
  for (CoreId a = 0; a < cores.size(); ++a) {
    for (CoreId b = 0; b < cores.size(); ++b) {
      if (cores.at(a, b) > 0 && tiles.of_core[a] < tiles.of_core[b]) {
        latencies[{tiles.of_core[a], tiles.of_core[b]}].push_back(cores.at(a, b));
      }
    }
  }
  std::vector<TilePair> pairs;
  Random random;
  for (const auto& [ends, values] : latencies) {
    if (random.below(latencies.size()) >= most_pairs_per_tile * tiles.socket.size()) continue;
    const auto [low, high] = std::minmax(tiles.socket[ends.first], tiles.socket[ends.second]);
    const double ns = median(values);
    pairs.push_back({ends.first, ends.second, low * sockets + high, ns, 1 / (ns * ns)});
  }
  return pairs;
}

// One search. Its plan has a point for each tile, not each core.
class Annealer {
 public:
  Annealer(const std::vector<TilePair>& pairs, const Tiles& tiles, int sockets, Floorplan grid, int per_stop,
           Random random)
      : pairs_(pairs),
        sockets_(tiles.socket),
        plan_(std::move(grid)),
        random_(random),
        pairs_of_(sockets_.size()),
        base_(static_cast<std::size_t>(sockets) * sockets),
        slots_(sockets, std::vector<int>(plan_.columns * plan_.rows * per_stop, none)),
        slot_of_(sockets_.size()) {
    for (const TilePair& pair : pairs) {
      pairs_of_[pair.a].push_back(pair);
      pairs_of_[pair.b].push_back(pair);
    }
    plan_.home = {plan_.columns / 2, plan_.rows / 2};
    plan_.cores.resize(sockets_.size());
    for (int tile = 0; tile < sockets_.size(); ++tile) {
      int slot = random_slot();
      while (slots_[sockets_[tile]][slot] != none) slot = random_slot();
      put(tile, sockets_[tile], slot);
    }
  }

  Floorplan run() {
    rescale();
    double temperature = cost(pairs_) / static_cast<double>(sockets_.size()) / 4;
    for (int step = 0; step < temperatures; ++step) {
      for (int move = 0; move < moves_per_tile * sockets_.size(); ++move) try_exchange(temperature);
      for (const Position shift : {Position{1, 0}, Position{-1, 0}, Position{0, 1}, Position{0, -1}})
        try_moving_home(shift);
      rescale();
      temperature *= cooling;
    }
    return plan_;
  }

  [[nodiscard]] double cost(const std::vector<TilePair>& pairs) const {
    double sum = 0;
    for (const TilePair& pair : pairs) {
      const double error = base_[pair.kind] + hop_ * hops_of(pair) - pair.ns;
      sum += pair.weight * error * error;
    }
    return sum;
  }

 private:
  [[nodiscard]] int hops_of(const TilePair& pair) const {
    return plan_.hops_round(plan_.cores[pair.a], plan_.cores[pair.b]);
  }
  int random_slot() { return static_cast<int>(random_.below(slots_.front().size())); }

  void put(int tile, int socket, int slot) {
    slots_[socket][slot] = tile;
    if (tile == none) return;
    slot_of_[tile] = slot;
    plan_.cores[tile] = {slot % plan_.columns, slot / plan_.columns % plan_.rows};
  }

  void try_exchange(double temperature) {
    const auto tile = static_cast<int>(random_.below(sockets_.size()));
    const int socket = sockets_[tile];
    const int from = slot_of_[tile];
    const int to = random_slot();
    const int other = slots_[socket][to];
    const auto cost_of_both = [&] {
      return cost(pairs_of_[tile]) + (other == none ? 0 : cost(pairs_of_[other]));
    };
    const double allowance = temperature * static_cast<double>(random_.exponential(second)) / second;
    const double limit = cost_of_both() + allowance;
    put(other, socket, from);
    put(tile, socket, to);
    if (cost_of_both() <= limit) return;
    put(other, socket, to);
    put(tile, socket, from);
  }

  void try_moving_home(Position shift) {
    const Position from = plan_.home;
    rescale();
    const double limit = cost(pairs_);
    plan_.home = {std::clamp(from.x + shift.x, 0, plan_.columns - 1),
                  std::clamp(from.y + shift.y, 0, plan_.rows - 1)};
    rescale();
    if (cost(pairs_) > limit) plan_.home = from;
  }

  // Gives the hops the mean and the spread of the latencies. Least squares would shrink the hop to nothing
  // while the plan is still random, and leave the search no slope to follow.
  void rescale() {
    struct Sums {
      double weight = 0;
      double ns = 0;
      double hops = 0;
    };
    std::vector<Sums> kinds(base_.size());
    for (const TilePair& pair : pairs_) {
      Sums& sums = kinds[pair.kind];
      sums = {sums.weight + pair.weight, sums.ns + pair.weight * pair.ns,
              sums.hops + pair.weight * hops_of(pair)};
    }
    double ns_spread = 0;
    double hops_spread = 0;
    for (const TilePair& pair : pairs_) {
      const Sums& sums = kinds[pair.kind];
      const double ns = pair.ns - sums.ns / sums.weight;
      const double hops = hops_of(pair) - sums.hops / sums.weight;
      ns_spread += pair.weight * ns * ns;
      hops_spread += pair.weight * hops * hops;
    }
    hop_ = hops_spread > 0 ? std::sqrt(ns_spread / hops_spread) : 0;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      if (kinds[kind].weight > 0)
        base_[kind] = (kinds[kind].ns - hop_ * kinds[kind].hops) / kinds[kind].weight;
    }
  }

  const std::vector<TilePair>& pairs_;
  const std::vector<int>& sockets_;  // of each tile
  Floorplan plan_;
  Random random_;
  std::vector<std::vector<TilePair>> pairs_of_;
  std::vector<double> base_;  // by kind of pair
  double hop_ = 0;
  std::vector<std::vector<int>> slots_;  // the tile in each, by socket
  std::vector<int> slot_of_;
};

// About as many stops as tiles, a little wider than high.
Floorplan grid_for(int tiles, bool forwards_directly) {
  Floorplan grid{.forwards_directly = forwards_directly};
  while (grid.columns * grid.rows < tiles) ++(grid.columns > grid.rows + 1 ? grid.rows : grid.columns);
  return grid;
}

// Rows and columns left empty at the edges would hold homes that are further away than any evidence says.
void trim(Floorplan& plan) {
  Position low = plan.home;
  Position high = plan.home;
  for (const Position point : plan.cores) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  for (Position& point : plan.cores) point = {point.x - low.x, point.y - low.y};
  plan.home = {plan.home.x - low.x, plan.home.y - low.y};
  plan.columns = high.x - low.x + 1;
  plan.rows = high.y - low.y + 1;
}

}  // namespace

int tiles_per_socket(const Structure& structure) {
  std::vector<int> counts(structure.socket_count);
  for (const int socket : tiles_of(structure).socket) ++counts[socket];
  return std::ranges::max(counts);
}

Floorplan find_floorplan(const LatencyMatrix& cores, const Structure& structure, bool forwards_directly) {
  const Tiles tiles = tiles_of(structure);
  const std::vector<TilePair> pairs = pairs_of(cores, tiles, structure.socket_count);
  const Floorplan grid = grid_for(tiles_per_socket(structure), forwards_directly);
  // Distances to the home alone cannot tell whether cores share a stop, and would crowd them round it.
  const int per_stop = forwards_directly ? 2 : 1;
  const std::size_t restarts = std::clamp<std::size_t>(pair_budget / (pairs.size() + 1), 1, most_restarts);

  Floorplan best;
  std::optional<double> least;
  for (std::size_t restart = 0; restart < restarts; ++restart) {
    Annealer annealer(pairs, tiles, structure.socket_count, grid, per_stop, Random().split(restart));
    Floorplan plan = annealer.run();
    if (const double cost = annealer.cost(pairs); !least || cost < *least) {
      least = cost;
      best = std::move(plan);
    }
  }
  const std::vector<Position> points = std::exchange(best.cores, {});
  for (const int tile : tiles.of_core) best.cores.push_back(points[tile]);
  trim(best);
  return best;
}

}  // namespace spinlab
