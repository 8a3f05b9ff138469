#include <gtest/gtest.h>

#include "configs/bundled.h"
#include "experiment/input/bundle.h"
#include "experiment/part.h"

namespace spinlab {
namespace {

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

}  // namespace
}  // namespace spinlab
