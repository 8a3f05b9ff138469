#include "configs/queueing.h"

#include <gtest/gtest.h>

#include "experiment/runner.h"

namespace spinlab {
namespace {

TEST(FifoLockModel, OneThreadNeverWaits) {
  const FifoLockFigures figures = solve_fifo_lock(1, 3 * microsecond, microsecond);
  EXPECT_NEAR(figures.ops_per_s, 250'000, 1e-6);
  EXPECT_NEAR(figures.mean_wait_ns, 0, 1e-9);
}

// The states' shares are as 1 : 2 : 2.
TEST(FifoLockModel, TwoThreadsMatchTheSolutionByHand) {
  const FifoLockFigures figures = solve_fifo_lock(2, microsecond, microsecond);
  EXPECT_NEAR(figures.utilisation, 0.8, 1e-12);
  EXPECT_NEAR(figures.mean_wait_ns, 500, 1e-9);
}

TEST(FifoLockModel, ASaturatedLockMakesEachThreadWaitForAllOthers) {
  const FifoLockFigures figures = solve_fifo_lock(96, 10 * microsecond, microsecond);
  EXPECT_NEAR(figures.ops_per_s, 1e6, 1e-3);
  EXPECT_NEAR(figures.mean_wait_ns, (96 - 10 - 1) * 1000, 1e-3);
}

// Its assumptions: exponential times, a lock that serves in order, and a hand-off that is small beside the
// hold.
TEST(FifoLockModel, AgreesWithTheSimulatorFromIdleToSaturated) {
  constexpr Picoseconds think = 800 * microsecond;
  constexpr Picoseconds hold = 100 * microsecond;
  for (const std::string lock : {"mcs", "ticket"}) {
    for (const int threads : {2, 8, 16}) {
      const Experiment experiment =
          Experiment::from_text(R"(
machine: graviton2
workload: {use: critical-section, distribution: exponential, think: 800us, hold: 100us, lines: 0}
warmup: 20ms
duration: 2s
replicas: 2
start: calm
)",
                                {.sets = {"lock=" + lock, "threads=" + std::to_string(threads)}});
      const Metrics simulated = run_all(experiment, {.jobs = 1}).front().metrics;
      const FifoLockFigures model = solve_fifo_lock(threads, think, hold);
      const double wait_ns = simulated.spin_share * threads / simulated.ops_per_s * 1e9;
      EXPECT_NEAR(simulated.ops_per_s / model.ops_per_s, 1, 0.02) << lock << " " << threads;
      EXPECT_NEAR(wait_ns / model.mean_wait_ns, 1, 0.1) << lock << " " << threads;
    }
  }
}

}  // namespace
}  // namespace spinlab
