#include "configs/queueing.h"

#include <Eigen/LU>

namespace spinlab {

FifoLockFigures solve_fifo_lock(int threads, Picoseconds think, Picoseconds hold) {
  // State k has k threads holding or waiting. Rates are in releases, so a release has rate 1.
  const double request_rate = static_cast<double>(hold) / static_cast<double>(think);
  Eigen::MatrixXd balance = Eigen::MatrixXd::Zero(threads + 1, threads + 1);
  const auto add_flow = [&](int from, int to, double rate) {
    balance(to, from) += rate;
    balance(from, from) -= rate;
  };
  for (int k = 0; k < threads; ++k) {
    add_flow(k, k + 1, (threads - k) * request_rate);
    add_flow(k + 1, k, 1);
  }
  // Any one balance equation follows from the others, so the last gives way to "the shares add up to 1".
  balance.row(threads).setOnes();
  const Eigen::VectorXd share = balance.partialPivLu().solve(Eigen::VectorXd::Unit(threads + 1, threads));

  double busy = 0;
  double waiters = 0;
  for (int k = 1; k <= threads; ++k) {
    busy += share[k];
    waiters += (k - 1) * share[k];
  }
  const double ops_per_ns = busy * nanosecond / static_cast<double>(hold);
  return {ops_per_ns * 1e9, busy, waiters / ops_per_ns};  // the wait by Little's law
}

}  // namespace spinlab
