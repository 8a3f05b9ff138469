#include "fit/families/surface.h"

#include <Eigen/Cholesky>
#include <array>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

#include "engine/transformed.h"

namespace spinlab {
namespace {

// The distance, as a share of a range, over which one parameter's effect changes its character.
constexpr double reach = 0.8;
// How much weaker a joint effect of two parameters is than the effect of one.
constexpr double interaction = 0.4;
constexpr std::array noise_levels{0.0005, 0.003, 0.02, 0.1, 1.0};

}  // namespace

double distance_along(const Minimisation& lattice, std::size_t axis, int a, int b) {
  if (a == b) return 0;
  return lattice.unordered[axis] ? 0.5 : std::abs(a - b) / (lattice.sizes[axis] - 1.0);
}

Surfaces::Surfaces(Minimisation lattice, std::vector<bool> active, std::vector<Steps> samples)
    : lattice_(std::move(lattice)), active_(std::move(active)), samples_(std::move(samples)) {
  const auto count = static_cast<Eigen::Index>(samples_.size());
  const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(count, count);
  Eigen::MatrixXd covariance(count, count);
  for (Eigen::Index a = 0; a < count; ++a) {
    for (Eigen::Index b = 0; b < count; ++b) covariance(a, b) = likeness(samples_[a], samples_[b]);
  }
  for (const double noise : noise_levels) {
    const Eigen::MatrixXd noisy = covariance + noise * identity;
    const Eigen::MatrixXd inverse = noisy.llt().solve(identity);
    inverses_.emplace_back(inverse.data(), inverse.data() + inverse.size());
  }
}

double Surfaces::likeness(const Steps& a, const Steps& b) const {
  double product = 1;
  for (std::size_t axis = 0; axis < a.size(); ++axis) {
    if (!active_[axis] || a[axis] == b[axis]) continue;
    const double distance = distance_along(lattice_, axis, a[axis], b[axis]) / reach;
    product *= (1 + interaction / (1 + distance * distance)) / (1 + interaction);
  }
  return product;
}

void Surfaces::add(const std::vector<double>& results) {
  const std::size_t count = results.size();
  const double mean = std::accumulate(results.begin(), results.end(), 0.0) / static_cast<double>(count);
  Surface& best = surfaces_.emplace_back();
  double least = std::numeric_limits<double>::infinity();
  for (const std::vector<double>& inverse : inverses_) {
    Surface surface{mean, std::vector<double>(count)};
    double misses = 0;
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < count; ++b)
        surface.weights[a] += inverse[a * count + b] * (results[b] - mean);
      // By how much the surface would miss this sample if it were left out.
      const double miss = surface.weights[a] / inverse[a * count + a];
      misses += miss * miss;
    }
    if (misses >= least) continue;
    least = misses;
    best = std::move(surface);
  }
}

std::vector<double> Surfaces::at(const Steps& position) const {
  const auto likenesses =
      transformed(samples_, [&](const Steps& sample) { return likeness(position, sample); });
  return transformed(surfaces_, [&](const Surface& surface) {
    return std::inner_product(likenesses.begin(), likenesses.end(), surface.weights.begin(), surface.mean);
  });
}

}  // namespace spinlab
