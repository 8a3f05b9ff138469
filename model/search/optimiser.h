#pragma once

#include <functional>
#include <vector>

namespace spinlab {

// One step along each dimension of a lattice, counting from 0.
using Steps = std::vector<int>;

struct Found {
  Steps position;
  double loss = 0;
  int evaluations = 0;
};

// The least loss that at most `budget` calls find, with no derivatives and the same result every time.
// `sizes` counts each dimension's steps. A seeded Latin hypercube surveys the lattice, and then pattern
// searches descend from its best positions in turn, since a simulated loss is rough and has many hollows.
Found minimise(const std::vector<int>& sizes, const Steps& first_guess, int budget,
               const std::function<double(const Steps&)>& loss);

}  // namespace spinlab
