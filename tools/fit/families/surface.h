#pragma once

#include <vector>

#include "numerics/optimiser.h"

namespace spinlab {

// Smooth stand-ins for simulations, by Gaussian process regression. All of them are fitted to results at the
// same sample of positions, so they share the work of comparing a position with those.
class Surfaces {
 public:
  // Only the dimensions that are `active` matter.
  Surfaces(Minimisation lattice, std::vector<bool> active, std::vector<Steps> samples);

  // Adds one, through a result for each sample. How closely it follows them is chosen by leaving each out.
  void add(const std::vector<double>& results);

  // The value of each, in the order added.
  [[nodiscard]] std::vector<double> at(const Steps& position) const;

 private:
  struct Surface {
    double mean = 0;
    std::vector<double> weights;  // of the samples
  };

  [[nodiscard]] double likeness(const Steps& a, const Steps& b) const;

  Minimisation lattice_;
  std::vector<bool> active_;
  std::vector<Steps> samples_;
  std::vector<std::vector<double>> inverses_;  // of the samples' covariance, for each level of noise
  std::vector<Surface> surfaces_;
};

// From 0 to 1 along one dimension of the lattice. Two different words are as far apart as half a range.
double distance_along(const Minimisation& lattice, std::size_t axis, int a, int b);

}  // namespace spinlab
