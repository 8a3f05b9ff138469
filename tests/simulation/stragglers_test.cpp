#include <gmock/gmock.h>

#include "experiment/runner.h"

// A thread that waits for ever while others make progress, and sound locks that only look like that.
namespace spinlab {
namespace {

Summary three_threads(const std::string& keys) {
  const std::string common = "machine: toy\nthreads: 3\nwarmup: 0\nduration: 300us\nreplicas: 1\n";
  return run_all(Experiment::from_text(common + keys), {.jobs = 1})[0];
}

std::string own_lock(const std::string& code) {
  return "lock:\n  code: |\n    " + code + "\n";
}

void expect_hung(const Summary& point, const std::string& thread = "") {
  EXPECT_EQ(point.status, RunStatus::broken);
  EXPECT_THAT(point.reason, testing::HasSubstr("hung: thread " + thread));
}

TEST(Stragglers, ASleeperThatNoReleaseWakesIsHung) {
  const std::string acquire = "shared word; acquire() { while (swap(word, 1) != 0) futex_wait(word, 1); }";
  const std::string keys =
      "kernel: linux-7.0\nworkload: {use: critical-section, hold: 300ns, think: 200ns}\n";
  expect_hung(three_threads(keys + own_lock(acquire + " release() { store(word, 0); }")));
  const Summary mended =
      three_threads(keys + own_lock(acquire + " release() { store(word, 0); futex_wake(word, 1); }"));
  EXPECT_EQ(mended.status, RunStatus::ok) << mended.reason;
}

TEST(Stragglers, ASpinnerOnAFlagThatNobodySetsIsHung) {
  expect_hung(three_threads(own_lock("shared word; shared flag; "
                                     "acquire() { while (thread_id() == 2 && load(flag) == 0) pause(); "
                                     "while (swap(word, 1) != 0) pause(); } release() { store(word, 0); }")),
              "2");
}

TEST(Stragglers, AThreadThatHangsJustBeforeTheWindowClosesIsFound) {
  expect_hung(three_threads(own_lock(
                  "shared word; shared flag; "
                  "acquire() { while (thread_id() == 1 && now() > 290us && load(flag) == 0) pause(); "
                  "while (swap(word, 1) != 0) pause(); } release() { store(word, 0); }")),
              "1");
}

TEST(Stragglers, ALongBackoffIsNoHangUnlessItOutlastsTheWatchdog) {
  const std::string lock = own_lock(
      "shared word; acquire() { while (swap(word, 1) != 0) work(5ms); } release() { store(word, 0); }");
  const std::string keys = "workload: {use: critical-section, hold: 2us, think: 0}\n" + lock;
  EXPECT_EQ(three_threads(keys).status, RunStatus::ok);
  expect_hung(three_threads(keys + "watchdog: 1ms\n"));
}

TEST(Stragglers, ThreadsThatWaitForOneCpuAreNotHung) {
  for (const std::string lock : {"tas", "ticket", "mcs", "mutex", "postgres"}) {
    const Summary point = three_threads("kernel: linux-7.0\ncpus: 1\nlock: " + lock + "\n");
    EXPECT_EQ(point.status, RunStatus::ok) << lock << ": " << point.reason;
  }
}

}  // namespace
}  // namespace spinlab
