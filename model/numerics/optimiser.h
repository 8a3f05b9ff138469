#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <vector>

namespace spinlab {

// One step along each dimension of a lattice, counting from 0.
using Steps = std::vector<int>;
using Losses = std::map<Steps, double>;

struct Found {
  Steps position;
  double loss = 0;
  int evaluations = 0;
  Losses seen;  // every position that was tried
};

// The losses of several positions, which may be worked out at once. NaN marks a position that makes no sense:
// it counts as infinite, and takes nothing from the budget.
using BatchLoss = std::function<std::vector<double>(const std::vector<Steps>&)>;

struct Minimisation {
  std::vector<int> sizes;  // how many steps each dimension has
  std::vector<Steps> first_guesses;
  int budget = 0;  // of positions tried

  // The rest may be left out.
  std::optional<int> survey;    // how many positions the survey has; by default a quarter of the budget
  int strides = 4;              // how many of a descent's first strides would cross a whole range
  std::vector<bool> unordered;  // the dimensions whose steps are words, with no neighbours
  // A descent that gets this low ends, which leaves the budget for finding others.
  double good_enough = -std::numeric_limits<double>::infinity();
  // Where the caller, knowing more than the losses, would go from a position.
  std::function<std::optional<Steps>(const Steps& from, const Losses& seen)> leap;
  // A descent asks for this many positions at once: the one that it needs, and those that it may need next.
  // That keeps idle jobs busy. It changes no result, since those that prove needless are forgotten.
  int batch = 1;
};

// The least loss within the budget, with no derivatives and the same result every time. A seeded Latin
// hypercube surveys the lattice, and then pattern searches descend from its best positions in turn, since a
// simulated loss is rough and has many hollows. A lattice that fits in the budget is tried whole.
Found minimise(const Minimisation& problem, const BatchLoss& losses);

// The same, one position at a time.
Found minimise(const Minimisation& problem, const std::function<double(const Steps&)>& loss);

}  // namespace spinlab
