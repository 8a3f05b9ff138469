// What programs do on real threads. Nothing here depends on how fast or how idle the host is.
#include <gmock/gmock.h>

#include <cmath>

#include "experiment/input/bundle.h"
#include "experiment/part.h"
#include "native/native_support.h"
#include "native/plain_text.h"
#include "program/compiler_support.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

PartSource bundled_lock(const std::string& name, const Place& /*place*/ = {}) {
  return Part::load(PartKind::lock, name).source();
}

TEST(Native, EveryBundledLockKeepsExclusion) {
  // The holder's naps make sure that threads meet, however the host schedules them.
  const PartSource workload{.code = R"(lock guard; shared inside;
    loop() {
      if (chance(0.2)) { acquire_shared(guard); assert(load(inside, "relaxed") == 0); release_shared(guard); }
      acquire(guard);
      store(inside, thread_id() + 1, "relaxed");
      if (chance(0.2)) sleep(20us);
      assert(load(inside, "relaxed") == thread_id() + 1);
      store(inside, 0, "relaxed");
      release(guard);
    })"};
  std::vector<native::Job> jobs;
  for (const std::string& name : bundled_names("configs/locks"))
    jobs.push_back(job_of(name, workload, bundled_lock(name), 3, 20, bundled_lock));
  const auto results = run_jobs(jobs);
  ASSERT_EQ(results.size(), jobs.size());
  for (const auto& [name, result] : results) {
    if (name.ends_with("-wfe") && result.reason.starts_with("x86 has no")) continue;
    EXPECT_EQ(result.status, RunStatus::ok) << name << ": " << result.reason;
    EXPECT_EQ(result.ops, 60) << name;
  }
}

TEST(Native, FaultsAreFoundAndNothingElseIsTakenForOne) {
  const std::string nasty =
      "=1,2; %s %41 */ \\ \xe2\x80\xae'?"
      "?/\\";
  const PartSource napper{.code = "lock l; loop() { acquire(l); sleep(1ms); release(l); }"};
  const auto alone = [](const std::string& label, const std::string& code) {
    return job_of(label, {.code = code}, tas_source, 1, 3);
  };
  std::vector<native::Job> jobs{
      job_of("no lock", napper, {.code = "acquire() {} release() {}"}, 2, 0),
      job_of(
          "no wake-up", napper,
          {.code = "shared w; acquire() { while (swap(w, 1)) futex_wait(w, 1); } release() { store(w, 0); }"},
          2, 0),
      job_of("barrier", {.code = "lock all: barrier; loop() { all.wait(); }"}, tas_source, 2, 0,
             bundled_lock),
      job_of("try", {.code = "lock l; loop() { if (try_acquire(l)) { sleep(20us); release(l); } }"},
             bundled_lock("tas"), 2, 50),
      alone(
          "timeout",
          "shared w = 7; loop() { int t = now(); futex_wait(u8(w, 1), 0, 2ms); assert(now() - t >= 2ms); }"),
      alone("results", R"(shared w = 1 << 32; loop() {
        assert(futex_wait(w, 1) == -EAGAIN && futex_wait(u8(w, 4), 0) == -EAGAIN && futex_wake(w, 1) == 0);
        assert(futex_wait(w, 0, 1ms) == -ETIMEDOUT);
        store(w, load(w, "plain"), "plain"); })"),
      job_of("woken", {.code = R"(shared w; loop() {
        if (thread_id() == 0) assert(futex_wait(w, 0) == 0); else while (futex_wake(w, 5) != 1) sleep(100us); })"},
             tas_source, 2, 1),
      alone(nasty, "loop() { panic(\"" + nasty + "\"); } // \\"),
      alone("assert", "shared w; loop() { assert(fetch_add(w, 1) < 2, \"third\"); }"),
      alone("divide", "shared w; loop() { store(w, 1 / load(w)); }"),
      alone("index", "shared w, a[2]; loop() { load(a[fetch_add(w, 1)]); }"),
      alone("serial", "loop() { serial_syscall(1us); }")};
  jobs[1].patience = 200 * millisecond;
  const auto results = run_jobs(jobs);

  const auto expect = [&](const std::string& label, RunStatus status, const std::string& reason) {
    EXPECT_EQ(results.at(label).status, status) << label;
    EXPECT_THAT(results.at(label).reason, HasSubstr(reason));
  };
  expect("no lock", RunStatus::broken, "two holders");
  expect("no wake-up", RunStatus::broken, "hang");
  for (const char* label : {"barrier", "try", "timeout", "results", "woken"})
    expect(label, RunStatus::ok, "");
  expect(nasty, RunStatus::panic, nasty + " (line 1");
  expect("assert", RunStatus::broken, "third");
  expect("divide", RunStatus::program_error, "division by zero");
  expect("index", RunStatus::program_error, "outside a");
  expect("serial", RunStatus::unsupported, "one of its locks");
}

TEST(Native, CountsPreemptionsHoldersAndSleeps) {
  // Two threads share a CPU for many time slices, so whichever part of the loop is long is preempted.
  const auto sharing = [](const std::string& label, const std::string& inside, const std::string& outside) {
    const std::string code = "lock own[2]; loop() { acquire(own[thread_id()]); " + inside +
                             " release(own[thread_id()]); " + outside + " }";
    native::Job job = job_of(label, {.code = code}, tas_source, 2, 4);
    job.cpus = {0};
    job.is_checked = false;
    return job;
  };
  const PartSource napper{.code = "lock l; loop() { acquire(l); sleep(2ms); release(l); sleep(1ms); }"};
  const auto results = run_jobs({sharing("work", "work(30ms);", ""), sharing("call", "syscall(30ms);", ""),
                                 sharing("fault", "page_fault(30ms);", ""),
                                 sharing("outside", "", "work(30ms);"), sharing("asleep", "sleep(1ms);", ""),
                                 job_of("mutex", napper, bundled_lock("futex-mutex"), 2, 10, bundled_lock),
                                 job_of("tas", napper, tas_source, 2, 10)});
  EXPECT_GT(results.at("mutex").sleeps, 0);
  EXPECT_EQ(results.at("tas").sleeps, 0);
  for (const char* label : {"work", "call", "fault", "outside"})
    EXPECT_GE(results.at(label).preemptions, 4) << label;
  if (std::isnan(results.at("work").holder_preemptions))
    GTEST_SKIP() << "this host has no restartable sequences";
  for (const char* label : {"work", "call", "fault"}) {
    EXPECT_GE(results.at(label).holder_preemptions, 4) << label;
    EXPECT_LE(results.at(label).holder_preemptions, 8) << label;
  }
  for (const char* label : {"outside", "asleep"}) EXPECT_LT(results.at(label).holder_preemptions, 4) << label;
}

TEST(Native, EveryByteOfATextSurvivesAsPlainCharacters) {
  std::string text;
  for (int byte = 255; byte >= 0; --byte) text += static_cast<char>(byte);
  EXPECT_EQ(native::unescaped(native::escaped(text)), text);
  EXPECT_EQ(native::escaped(text).find_first_of("\"'\\,;|\t\n?*>"), std::string::npos);
  EXPECT_EQ(native::escaped("=a b=c"), "%3Da b=c");
}

}  // namespace
}  // namespace spinlab
