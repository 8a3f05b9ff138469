#pragma once

#include <vector>

namespace spinlab {

// A place in some space, and by how much each figure there misses its target.
struct Residuals {
  std::vector<double> place;
  std::vector<double> errors;
};

// The shortest step from `here` that would cancel its errors, if they changed at the slopes that its
// neighbours show: a Gauss-Newton step. Nearer neighbours count for more.
std::vector<double> secant_step(const Residuals& here, const std::vector<Residuals>& neighbours);

}  // namespace spinlab
