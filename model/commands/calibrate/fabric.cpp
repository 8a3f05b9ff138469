#include "commands/calibrate/fabric.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <optional>

namespace spinlab {
namespace {

// An error of this share counts in full; a larger one as if it were this large.
constexpr double outlier_error = 0.04;
constexpr int reweightings = 4;
// How hard a link is pulled towards the others, in pairs. It also settles what the data leaves open.
constexpr double pull = 0.3;
// A more intricate topology must cut the error to this share, and by more than rounding does.
constexpr double worthwhile = 0.85;
constexpr double negligible_error = 0.001;
constexpr double notable_nearest_error = 0.06;
// With this many tiles in a socket a hub is not credible: it would make every home alike.
constexpr int tiles_that_need_a_mesh = 12;
// With fewer, free positions could explain anything.
constexpr int tiles_that_show_a_mesh = 6;

// The unknowns: these four, then how far each core's share and each cluster's is from the common one.
enum Unknown { common_core, common_cluster, hop, socket_link, first_core };

struct Term {
  int unknown = 0;
  double count = 0;
};

struct Equation {
  std::vector<Term> terms;
  double ns = 0;

  [[nodiscard]] double error(const Eigen::VectorXd& values) const {
    double sum = 0;
    for (const Term& term : terms) sum += term.count * values[term.unknown];
    return std::abs(sum - ns) / ns;
  }
};

int socket_crossings(const Structure& structure, bool forwards_directly, CoreId a, CoreId b) {
  const bool apart = structure.socket[a] != structure.socket[b];
  if (structure.socket_caches && !apart) return 0;
  const int through_home = int{structure.socket[a] != 0} + int{structure.socket[b] != 0};
  return through_home + (forwards_directly ? int{apart} : through_home);
}

std::vector<Term> terms_of(const Structure& structure, const Floorplan& plan, CoreId a, CoreId b) {
  std::vector<Term> terms{{common_core, 2}, {first_core + a, 1}, {first_core + b, 1}};
  if (structure.cluster[a] != none && structure.cluster[a] == structure.cluster[b]) return terms;
  const int first_cluster = first_core + static_cast<int>(plan.cores.size());
  for (const int cluster : {structure.cluster[a], structure.cluster[b]}) {
    if (cluster != none) terms.insert(terms.end(), {{common_cluster, 1}, {first_cluster + cluster, 1}});
  }
  terms.push_back({hop, static_cast<double>(plan.hops_round(plan.cores[a], plan.cores[b]))});
  terms.push_back(
      {socket_link, static_cast<double>(socket_crossings(structure, plan.forwards_directly, a, b))});
  return terms;
}

// `previous` is the last round's answer, or empty. A common figure that it had at 0 or below stays at 0, and
// no cluster's share then goes below it.
Eigen::VectorXd solve(const std::vector<Equation>& equations, int first_cluster, int unknowns,
                      const Eigen::VectorXd& previous) {
  Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(unknowns, unknowns);
  Eigen::VectorXd right = Eigen::VectorXd::Zero(unknowns);
  double lightest = 1;
  for (const Equation& equation : equations) {
    double weight = 1 / (equation.ns * equation.ns);
    lightest = std::min(lightest, weight);
    if (previous.size() > 0) weight *= outlier_error / std::max(outlier_error, equation.error(previous));
    for (const Term& row : equation.terms) {
      right[row.unknown] += weight * row.count * equation.ns;
      for (const Term& column : equation.terms)
        normal(row.unknown, column.unknown) += weight * row.count * column.count;
    }
  }
  for (int unknown = 0; unknown < unknowns; ++unknown) {
    normal(unknown, unknown) += lightest * (unknown < first_core ? 1e-6 : pull);
    const bool has_floor = unknown < first_core ||
                           (unknown >= first_cluster && previous.size() > 0 && previous[common_cluster] <= 0);
    if (has_floor && previous.size() > 0 && previous[unknown] <= 0) {
      normal.row(unknown).setZero();
      normal.col(unknown).setZero();
      normal(unknown, unknown) = 1;
      right[unknown] = 0;
    }
  }
  return normal.llt().solve(right);
}

bool is_better(const Fabric& one, const Fabric& other) {
  const double nearest_gain = other.nearest_error - one.nearest_error;
  if (one.error < worthwhile * other.error - negligible_error)
    return nearest_gain > -std::max(notable_nearest_error, other.nearest_error);
  return nearest_gain > std::max(notable_nearest_error, one.nearest_error) &&
         worthwhile * one.error < other.error;
}

void keep_if_better(std::optional<Fabric>& best, Fabric other) {
  if (!best || is_better(other, *best)) best = std::move(other);
}

}  // namespace

Fabric fit_latencies(const LatencyMatrix& cores, const Structure& structure, const Floorplan& plan) {
  std::vector<Equation> equations;
  for (CoreId a = 0; a < cores.size(); ++a) {
    for (CoreId b = 0; b < a; ++b) {
      if (cores.at(a, b) > 0) equations.push_back({terms_of(structure, plan, a, b), cores.at(a, b)});
    }
  }
  const int first_cluster = first_core + cores.size();
  Eigen::VectorXd values;
  for (int round = 0; round < reweightings; ++round) {
    values = solve(equations, first_cluster, first_cluster + structure.cluster_count, values);
  }

  // No link is shorter than nothing, and the error must show it if one wants to be.
  const auto share = [&](int common, int own) {
    values[own] = std::max(values[own], -values[common]);
    return values[common] + values[own];
  };
  Fabric fabric{structure, plan};
  for (int own = first_core; own < first_cluster; ++own) fabric.core_share.push_back(share(common_core, own));
  for (int own = first_cluster; own < values.size(); ++own)
    fabric.cluster_share.push_back(share(common_cluster, own));
  fabric.hop = values[hop] = std::max(values[hop], 0.0);
  fabric.socket_link = values[socket_link] = std::max(values[socket_link], 0.0);
  for (const Equation& equation : equations)
    fabric.error += equation.error(values) / static_cast<double>(equations.size());
  for (CoreId core = 0; core < cores.size(); ++core) {
    const Group others = by_distance(cores, core);
    if (others.empty()) continue;
    const Equation nearest{terms_of(structure, plan, core, others[0]), cores.at(core, others[0])};
    fabric.nearest_error += nearest.error(values) / cores.size();
  }
  return fabric;
}

Fabric fit_fabric(const LatencyMatrix& cores, const std::vector<Structure>& structures,
                  bool forwards_directly) {
  std::optional<Fabric> best;
  for (const Structure& structure : structures) {
    std::optional<Fabric> hub;
    for (const bool direct : {forwards_directly, !forwards_directly}) {
      const Floorplan plan{.forwards_directly = direct, .cores = std::vector<Position>(cores.size())};
      keep_if_better(hub, fit_latencies(cores, structure, plan));
    }
    keep_if_better(best, *hub);
  }

  const Structure structure = best->structure;
  const int tiles = tiles_per_socket(structure);
  if (tiles < tiles_that_show_a_mesh) return *best;
  if (tiles >= tiles_that_need_a_mesh) best.reset();
  // If only distances to the home count, forwarding through it explains that, and a direct mesh cannot.
  for (const bool direct : {false, true}) {
    keep_if_better(best, fit_latencies(cores, structure, find_floorplan(cores, structure, direct)));
  }
  return *best;
}

}  // namespace spinlab
