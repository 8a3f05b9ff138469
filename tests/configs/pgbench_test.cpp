#include <gtest/gtest.h>

#include <map>
#include <string>
#include <utility>

#include "configs/bundled.h"

namespace spinlab {
namespace {

using Counts = std::map<std::string, int>;

// By one client, in each transaction. Locks that it takes less than once are left out.
Counts acquisitions(const std::string& params) {
  constexpr int transactions = 10;
  const RunSpec spec =
      Experiment::from_text("threads: 1\niterations: 10\nworkload: {use: pgbench, " + params + "}")
          .point(0)
          .shared;
  const RunResult result = simulate(spec);
  Counts counts;
  for (std::size_t lock = 0; lock < result.locks.size(); ++lock) {
    const auto count = static_cast<int>(result.locks[lock].acquisitions / transactions);
    if (count > 0) counts[spec.program->locks[lock].name] = count;
  }
  return counts;
}

// The counts of LWLocks in these tests are those of a PostgreSQL 15.18 backend under pgbench.
TEST(Pgbench, ASelectTakesTwoSnapshotsAndNoSpinlock) {
  EXPECT_EQ(acquisitions("script: select-only"),
            (Counts{{"proc_array", 2}, {"root_mapping", 1}, {"root_content", 1}}));
}

TEST(Pgbench, TheWritingScriptsTakeTheirLocksAsOftenAsTheServer) {
  Counts expected{{"proc_array", 6 + 1}, {"root_mapping", 2},      {"root_content", 2},
                  {"xid_gen", 1},        {"commit_log", 1},        {"wal_write", 1},
                  {"insert_locks", 4},   {"insertpos_lck", 4 + 1}, {"info_lck", 2}};
  EXPECT_EQ(acquisitions("script: simple-update"), expected);
  expected["proc_array"] += 4;
  expected["insert_locks"] += 2;
  expected["insertpos_lck"] += 2;
  EXPECT_EQ(acquisitions("script: tpcb-like"), expected);
}

TEST(Pgbench, OnlyTheSimpleProtocolHasPlanningToTrack) {
  const auto entry_and_table = [](const std::string& params) {
    Counts counts = acquisitions(params);
    return std::pair(counts["entry"], counts["table"]);
  };
  EXPECT_EQ(entry_and_table("track_planning: true, protocol: simple"), std::pair(2, 3));
  EXPECT_EQ(entry_and_table("stat_statements: true, protocol: simple"), std::pair(1, 2));
  EXPECT_EQ(entry_and_table("track_planning: true, protocol: prepared"), std::pair(1, 1));
}

TEST(Pgbench, OnlyTheColdPhaseTakesTheStrategyLock) {
  EXPECT_EQ(acquisitions("phase: cold, buffer_misses: 1").count("buffer_strategy_lock"), 1);
  EXPECT_EQ(acquisitions("phase: warm, buffer_misses: 1").count("buffer_strategy_lock"), 0);
}

TEST(Pgbench, AClientWithOneCpuCapsTheRate) {
  const RunResult result = run_of(
      "cpus: 16\nthreads: 32\nduration: 50ms\nworkload: {use: pgbench, client_time: 20us, client_cpus: 1}");
  EXPECT_NEAR(result.ops, 50'000 / 20.0, 100);
}

TEST(Pgbench, EveryCommitEndsThoughCommittersCrowdTheLocks) {
  for (const std::string version : {"13", "17"}) {
    const RunResult result = simulate(
        Experiment::from_text("cpus: 8\nthreads: 40\niterations: 10\natomics: llsc\nworkload: {use: pgbench, "
                              "script: tpcb-like, select_time: 1us, scan_time: 50ns, version: " +
                              version + "}")
            .point(0)
            .shared);
    ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
    EXPECT_EQ(result.ops, 400);
  }
}

}  // namespace
}  // namespace spinlab
