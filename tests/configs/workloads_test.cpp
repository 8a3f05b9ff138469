#include <gtest/gtest.h>

#include "configs/bundled.h"
#include "experiment/input/bundle.h"
#include "experiment/part.h"

namespace spinlab {
namespace {

int line_of_word(const std::string& yaml, const std::string& name) {
  const RunSpec spec = spec_of(yaml);
  for (const NamedWord& word : spec.program->words) {
    if (word.name == name) return word.address / line_bytes;
  }
  return none;
}

class EveryWorkload : public testing::TestWithParam<std::string> {};

TEST_P(EveryWorkload, RunsTheSameWithoutFastForward) {
  std::string size = GetParam() == "crc-loop" ? "threads: 2\nduration: 5ms" : "threads: 4\nduration: 200us";
  if (GetParam().starts_with("pg") || GetParam() == "service") size = "threads: 40\nduration: 30ms";
  const std::string setting = "machine: toy\nworkload: " + GetParam() + "\n" + size + "\natomics: ";
  for (const char* atomics : {"lse", "llsc"}) {
    const RunResult result = run_both_ways(setting + atomics);
    ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
    EXPECT_GT(result.ops, 50);
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, EveryWorkload, testing::ValuesIn(bundled_names("configs/workloads")),
                         [](const auto& test) { return test_name(test.param); });

TEST(BundledPrograms, SayWhereEachParameterCameFrom) {
  for (const PartKind kind : {PartKind::lock, PartKind::workload}) {
    for (const std::string& name : bundled_names(folder_of(kind))) {
      const Node definition = Part::load(kind, name).definition();
      for (const Node::Entry& param : definition.find("params")->entries()) {
        if (param.key == spin_hint_param) continue;
        const Node* sources = definition.find("sources");
        const Node* source = sources == nullptr ? nullptr : sources->find(param.key);
        ASSERT_NE(source, nullptr) << name << " " << param.key;
        const std::string& text = source->text();
        EXPECT_TRUE(text.starts_with("sourced: ") || text.starts_with("estimated: ") ||
                    text.starts_with("fitted: "))
            << text;
      }
    }
  }
}

TEST(CriticalSection, WritesAsManyLinesAsAsked) {
  const auto lines = [](const std::string& overrides) {
    return spec_of("workload: {use: critical-section, " + overrides + "}").program->line_count();
  };
  EXPECT_EQ(lines("lines: 0, shares_line: true"), 1);
  EXPECT_EQ(lines("lines: 20"), 21);
  EXPECT_EQ(lines("lines: 20, shares_line: true"), 20);
}

TEST(Counter, LosesNoIncrementByAnyMethod) {
  struct LastWrite : Observer {
    Word largest = 0;
    void on_step(const Step& step) override { largest = std::max(largest, step.after); }
  };
  for (const std::string method : {"lock", "add", "cas"}) {
    LastWrite count;
    simulate(Experiment::from_text(
                 "machine: toy\niterations: 50\nworkload: {use: counter, method: " + method + "}")
                 .point(0)
                 .shared,
             &count);
    EXPECT_EQ(count.largest, 4 * 50) << method;
  }
}

TEST(PingPong, TwoThreadsTakeTurns) {
  const RunResult result = run_of("machine: toy\nworkload: ping-pong\nduration: 100us");
  ASSERT_EQ(result.ops_by_thread.size(), 2);
  EXPECT_GT(result.ops, 100);
  EXPECT_NEAR(result.ops_by_thread[0], result.ops_by_thread[1], 1);
}

TEST(PgStatStatements, TheSpinlockSharesAWrittenLineIn13And18) {
  const auto shares = [](const std::string& version) {
    return line_of_word("workload: {use: pg-stat-statements, version: " + version + "}", "last_counter") == 0;
  };
  EXPECT_TRUE(shares("13"));
  EXPECT_FALSE(shares("15.18"));
  EXPECT_FALSE(shares("17.10"));
  EXPECT_TRUE(shares("18"));
}

// Of each lock in the order declared, by one client.
std::vector<int> acquisitions_per_op(const std::string& workload) {
  constexpr int ops = 10;
  const RunResult result =
      simulate(Experiment::from_text("threads: 1\niterations: 10\nworkload: " + workload).point(0).shared);
  std::vector<int> counts;
  counts.reserve(result.locks.size());
  for (const LockResult& lock : result.locks) counts.push_back(static_cast<int>(lock.acquisitions / ops));
  return counts;
}

TEST(PgStatStatements, TrackingPlanningTakesEachLockOnceMore) {
  EXPECT_EQ(acquisitions_per_op("{use: pg-stat-statements, track_planning: false}"), (std::vector{1, 2}));
  EXPECT_EQ(acquisitions_per_op("{use: pg-stat-statements, track_planning: true}"), (std::vector{2, 3}));
  EXPECT_EQ(acquisitions_per_op("{use: pg-stat-statements, protocol: prepared}"), (std::vector{1, 1}));
}

TEST(PgSimpleUpdate, TheStrategyLockGoesColdWithTheFreelist) {
  EXPECT_EQ(acquisitions_per_op("{use: pg-simple-update, buffer_misses: 1}"), (std::vector{1, 3, 3, 1}));
  EXPECT_EQ(acquisitions_per_op("{use: pg-simple-update, phase: warm}"), (std::vector{0, 3, 3, 1}));
}

TEST(PgSimpleUpdate, SmallPagesLengthenTheHold) {
  const auto mean_hold = [](const std::string& huge_pages) {
    const LockResult lock =
        run_of("machine: toy\nthreads: 16\nduration: 200ms\nworkload: {use: pg-simple-update, huge_pages: " +
               huge_pages + "}")
            .locks[0];
    return lock.hold_time / static_cast<Picoseconds>(lock.holds);
  };
  EXPECT_GT(mean_hold("false"), 2 * mean_hold("true"));
}

TEST(PgSimpleUpdate, CommitsWaitForAFlushAndThenLookAgain) {
  const RunResult result = run_both_ways(
      "machine: toy\nthreads: 30\nduration: 100ms\nworkload: {use: pg-simple-update, flush_time: 2ms}");
  ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
  EXPECT_GT(result.ops, 100);
  EXPECT_GT(result.locks[3].acquisitions, 2 * result.ops);
}

}  // namespace
}  // namespace spinlab
