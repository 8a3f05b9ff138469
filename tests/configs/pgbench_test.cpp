#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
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

TEST(Pgbench, TheStatisticsSpinlockSharesAWrittenLineIn13And18) {
  const auto shares = [](const std::string& version) {
    const RunSpec spec = spec_of("workload: {use: pg-stat-statements, version: " + version + "}");
    return std::ranges::find(spec.program->words, "last_counter", &NamedWord::name)->address < line_bytes;
  };
  EXPECT_TRUE(shares("13"));
  EXPECT_FALSE(shares("15.18"));
  EXPECT_FALSE(shares("17.10"));
  EXPECT_TRUE(shares("18"));
}

TEST(Pgbench, From17ACommitThatAnotherFlushedTakesNoSpinlock) {
  const auto info_lck_per_commit = [](const std::string& version) {
    const RunResult result = run_of(
        "cpus: 16\nthreads: 30\nduration: 60ms\nworkload: {use: pg-commit, flush_time: 2ms, version: " +
        version + "}");
    return static_cast<double>(result.locks[0].acquisitions) / static_cast<double>(result.ops);
  };
  EXPECT_NEAR(info_lck_per_commit("16") - info_lck_per_commit("17"), 1, 0.4);
}

// So busy that the spinlock's form shows in the result.
RunResult crowded(const std::string& yaml) {
  return run_of(
      "cpus: 8\nthreads: 24\nduration: 1ms\nworkload.select_time: 200ns\nworkload.round_trip: 1us\n" + yaml);
}

TEST(Pgbench, OneDeploymentHasOneResultHoweverItIsWritten) {
  const std::string facts = "kernel: linux-7.0\nworkload.version: 16\n";
  const RunResult preset = crowded(facts + "workload: pg-simple-update");
  EXPECT_GT(preset.ops, 0);
  EXPECT_TRUE(crowded(facts + "workload: {use: pgbench, script: simple-update, phase: cold}") == preset);
  const std::string with_lock = facts + "workload: pg-simple-update\nlock: ";
  for (const std::string lock : {"postgres", "postgres-16", "postgres-17.10"})
    EXPECT_TRUE(crowded(with_lock + lock) == preset) << lock;
  EXPECT_TRUE(crowded(facts + "workload: {use: pg-simple-update, phase: warm}") ==
              crowded(facts + "workload: {use: pg-simple-update, prewarmed: 1}"));
  EXPECT_TRUE(crowded("workload: {use: pg-commit, script: update}") ==
              crowded("workload: {use: pgbench, script: simple-update, version: 13}"));
}

TEST(Pgbench, TheVersionAndTheMachineChooseTheSpinlock) {
  const auto form = [](const std::string& version, const std::string& machine = "graviton3") {
    const std::string yaml =
        "machine: " + machine + "\nworkload: {use: pg-stat-statements, version: " + version + "}\n";
    const RunResult chosen = crowded(yaml);
    const bool is_tas = chosen == crowded(yaml + "lock.test_first: false");
    EXPECT_NE(is_tas, chosen == crowded(yaml + "lock.test_first: true")) << version;
    return std::string(is_tas ? "TAS" : "TTAS");
  };
  for (const char* version : {"15.2", "16", "16.9", "17.10"}) EXPECT_EQ(form(version), "TAS") << version;
  for (const char* version : {"15.20", "17.12", "18"}) EXPECT_EQ(form(version), "TTAS") << version;
  EXPECT_EQ(form("13", "xeon-8375c"), "TTAS");

  const std::string old = "workload: {use: pg-stat-statements, version: 14}\n";
  EXPECT_TRUE(crowded(old) == crowded(old + "lock.spin_hint: none"));
  EXPECT_FALSE(crowded(old) == crowded(old + "lock.spin_hint: isb"));
  EXPECT_FALSE(crowded(old) == crowded(old + "lock: postgres-18"));
}

TEST(Pgbench, BufferHeadersKeepTheSpinningLong) {
  const std::string stalls =
      "workload: {use: pgbench, phase: cold, small_page_faults: 1}\nworkload.fault_time: 50us\n";
  const RunResult left_alone = crowded(stalls);
  EXPECT_GT(left_alone.locks[0].sleeps, 10);
  EXPECT_TRUE(left_alone == crowded(stalls + "lock.min_spins: 1000"));
}

TEST(Pgbench, AnyLockMayStandInForTheSpinlock) {
  EXPECT_GT(crowded("workload: pg-simple-update\nlock: mutex").ops, 0);
}

TEST(Pgbench, MoreBackendsAndSmallerPagesFaultMoreOften) {
  constexpr double fault_ns = 2000;
  const auto chance_of_a_fault = [&](int backends, const std::string& huge_pages) {
    const LockResult lock =
        run_of("cpus: 4\nduration: 150ms\nworkload.fault_time: 2us\nthreads: " + std::to_string(backends) +
               "\nworkload: {use: pgbench, phase: cold, buffer_misses: 1, select_time: 1us, round_trip: " +
               std::to_string(10 * backends) + "us, huge_pages: " + huge_pages + "}")
            .locks[0];
    return static_cast<double>(lock.hold_time) / static_cast<double>(lock.holds) / nanosecond / fault_ns;
  };
  const double no_faults = chance_of_a_fault(1, "true");
  // Of the 1,024 pops in a stretch, one for each backend that makes any.
  for (const int backends : {128, 1024}) {
    EXPECT_NEAR(chance_of_a_fault(backends, "false") - no_faults,
                backends / 1024.0 * (1 - std::exp(-1024.0 / backends)), 0.07);
  }
  EXPECT_LT(chance_of_a_fault(128, "true") - no_faults, 0.07);
}

double transactions_to_fill(const std::string& params) {
  const RunResult result =
      simulate(Experiment::from_text("threads: 1\niterations: 1\nworkload: {use: pgbench, phase: cold, " +
                                     params + "}")
                   .point(0)
                   .shared);
  return result.counters.empty() ? 0 : static_cast<double>(result.counters[0]);
}

// Random picks fill a share f of n pages after -n log(1 - f) transactions.
TEST(Pgbench, TheSizesGiveTheLengthOfTheColdPhase) {
  EXPECT_NEAR(transactions_to_fill("shared_buffers_gb: 95, data_gb: 124"), 18.15e6, 0.2e6);
  EXPECT_NEAR(transactions_to_fill("shared_buffers_gb: 95, data_gb: 124, prewarmed: 0.5"), 13.57e6, 0.2e6);
  EXPECT_NEAR(transactions_to_fill("shared_buffers_gb: 64, data_gb: 7"), 1.81e6, 0.06e6);
  EXPECT_EQ(transactions_to_fill("prewarmed: 1"), 0);
}

TEST(Pgbench, TheFreelistDrainsAndItsLockGoesCold) {
  constexpr int buffers = 1024;
  const RunResult result = run_of(
      "cpus: 8\nthreads: 8\nduration: 80ms\nworkload: {use: pgbench, phase: cold, shared_buffers_gb: "
      "0.0078125}");
  EXPECT_GT(result.ops, 3 * buffers);
  EXPECT_NEAR(result.locks[0].acquisitions, buffers, 8);
}

TEST(Pgbench, RemoteClientsLeaveTheServerItsCpus) {
  const auto ops = [](const std::string& clients) {
    return static_cast<double>(
        run_of(
            "cpus: 2\nthreads: 16\nduration: 100ms\nworkload: {use: pgbench, select_time: 100us, clients: " +
            clients + "}")
            .ops);
  };
  EXPECT_NEAR(ops("remote") / ops("local"), 1.5, 0.1);
}

TEST(Pgbench, RemoteClientsWakeTheirBackendsByInterrupt) {
  const auto is_deaf_to_the_kernels_share = [](const std::string& clients) {
    const std::string yaml =
        "cpus: 4\nthreads: 16\nduration: 10ms\nworkload: {use: pgbench, clients: " + clients + "}\n";
    return run_of(yaml) == run_of(yaml + "kernel.io_interrupt_percent: 100");
  };
  EXPECT_TRUE(is_deaf_to_the_kernels_share("remote"));
  EXPECT_FALSE(is_deaf_to_the_kernels_share("local"));
}

TEST(Pgbench, APoolerRunsFewBackendsAndServesEveryClient) {
  const RunResult result = run_of(
      "cpus: 16\nthreads: 14\nduration: 50ms\nworkload: {use: pgbench, cpu_time: 500us, clients_per_backend: "
      "8}");
  EXPECT_NEAR(result.ops, 2 * 50 / 0.54, 15);
  EXPECT_GT(std::ranges::min(result.ops_by_thread), 10);
}

// A sixth of the published machine, with more than enough clients to fill it.
double holder_preemptions_per_op(const std::string& settings) {
  const RunResult result = run_of(
      "workload: {use: pg-simple-update, share_before_pop: 0.1, fault_time: 1us}\ncpus: 16\nthreads: "
      "400\nduration: 400ms\n" +
      settings);
  std::uint64_t total = 0;
  for (const std::uint64_t count : result.locks[0].holder_preemptions) total += count;
  return static_cast<double>(total) / static_cast<double>(result.ops);
}

TEST(PreemptLazy, PreemptsHoldersThatFaultUnlessTheirSliceIsExtended) {
  const double stock = holder_preemptions_per_op("");
  for (const char* cure :
       {"kernel.preempt: full", "workload.huge_pages: true", "kernel.slice_extension: 5us"})
    EXPECT_LT(holder_preemptions_per_op(cure), stock / 3) << cure;
}

TEST(PreemptLazy, CollapsesThroughputOnlyWithTasAndFaults) {
  const auto rate = [](const std::string& settings, Picoseconds window = 20 * millisecond) {
    RunSpec spec = spec_of("machine: graviton4\nworkload: pg-simple-update\n" + settings);
    spec.warmup = 60 * millisecond;
    spec.duration = window;
    return static_cast<double>(simulate(spec).ops) / static_cast<double>(window);
  };
  const double with_ttas = rate("workload.version: 18");
  EXPECT_LT(rate(""), 0.3 * with_ttas);
  // TAS still piles up now and then, and once is enough to spoil a short window.
  EXPECT_GT(rate("workload.huge_pages: true", 300 * millisecond), 0.9 * with_ttas);
}

}  // namespace
}  // namespace spinlab
