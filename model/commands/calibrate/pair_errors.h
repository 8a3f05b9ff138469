#pragma once

#include <array>
#include <string>
#include <vector>

#include "commands/calibrate/latency_matrix.h"
#include "machine/machine.h"
#include "numerics/loss.h"

// How well a machine's hand-offs match a matrix, for each class of pair.
namespace spinlab {

// The nearest thing that two CPUs share. The measured line's home is in the home socket.
enum class PairClass { core, cluster, home_socket, other_socket, nothing };
inline constexpr int pair_class_count = 5;

PairClass class_of_pair(const Machine& machine, CpuId a, CpuId b);

// For each class, a simulated hand-off over handoff_time's. That counts one transfer and nothing else, but
// under some rules a hand-off takes two, or waits for the owner.
class Stretch {
 public:
  [[nodiscard]] double& operator[](PairClass kind) { return ratios_.at(static_cast<std::size_t>(kind)); }
  [[nodiscard]] double operator[](PairClass kind) const { return ratios_.at(static_cast<std::size_t>(kind)); }
  // How far from 1 the furthest is.
  [[nodiscard]] double largest() const;
  [[nodiscard]] double handoff_ns(const Machine& machine, CpuId a, CpuId b, HomeId home = 0) const;

 private:
  std::array<double, pair_class_count> ratios_{1, 1, 1, 1, 1};
};

struct ClassFit {
  std::string name;
  double measured_ns = 0;  // these two are medians
  double model_ns = 0;
  ErrorSummary errors;
};

// The classes that the machine has, and last, each CPU with the nearest on another core. That one comes
// from the matrix alone, so it shows a cluster that the machine lacks.
std::vector<ClassFit> fit_by_class(const Machine& machine, const Stretch& stretch,
                                   const LatencyMatrix& measured);

}  // namespace spinlab
