#include "checker/verdicts.h"

#include <gmock/gmock.h>

namespace spinlab {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::string with_futex(const std::string& body) {
  return "shared word; acquire() {" + body + "} release() { if (swap(word, 0) == 2) futex_wake(word, 1); }";
}

// Crystal's issue 14272.
TEST(Verdicts, ARelaxedReleaseRacesUnlessAFenceComesFirst) {
  const std::string lock = R"(shared word;
    acquire() { while (swap(word, 1) != 0) while (load(word) != 0) pause(); }
    release() { store(word, 0, "relaxed"); })";
  checker::Request request = request_for(lock);
  const checker::Report report = checker::check(request);
  EXPECT_EQ(outcome_of(report), "data-race");
  ASSERT_EQ(report.trace.size(), 6);
  EXPECT_EQ(report.trace[4].saw, 4);
  EXPECT_THAT(report.explanation, HasSubstr("The write at step 4 does not release."));
  EXPECT_EQ(outcome_of(replaced(lock, "store(", "fence(); store(")), "verified");
  request.memory = checker::MemoryModel::sc;
  EXPECT_EQ(outcome_of(checker::check(request)), "verified");
}

// SerenityOS's mutex slept on the value that it had swapped out.
TEST(Verdicts, ALostWakeUpHangsThoughASpuriousOneWouldEndIt) {
  const std::string lock = with_futex(R"(
    int seen = cas(word, 0, 1);
    if (seen == 1) seen = swap(word, 2);
    while (seen != 0) { futex_wait(word, seen); seen = swap(word, 2); })");
  EXPECT_EQ(outcome_of(lock), "hang");
  EXPECT_EQ(outcome_of(replaced(lock, "word, seen", "word, 2")), "verified");
  EXPECT_EQ(outcome_of(replaced(lock, "word, seen", "word, seen, 1ms")), "verified");
}

TEST(Verdicts, ASpuriousWakeUpBreaksALockThatTrustsItsWakeUps) {
  checker::Request request = request_for(R"(shared next; shared serving;
    acquire() { int mine = fetch_add(next, 1), seen = load(serving); if (seen != mine) futex_wait(serving, seen); }
    release() { fetch_add(serving, 1); futex_wake(serving, 9); })",
                                         {2, 1});
  // Under C11 even a real wake-up breaks it, by a race.
  request.memory = checker::MemoryModel::sc;
  const checker::Report report = checker::check(request);
  EXPECT_EQ(outcome_of(report), "two-holders");
  EXPECT_THAT(report.trace, Contains(testing::Field(&checker::Step::text, "wakes spuriously")));
}

TEST(Verdicts, ACountOfSleepersNeedsSeqCst) {
  const std::string lock = R"(shared word; shared sleepers;
    acquire() {
      while (swap(word, 1, "acquire")) { fetch_add(sleepers, 1); futex_wait(word, 1); fetch_add(sleepers, -1); }
    }
    release() { store(word, 0, "seq_cst"); if (load(sleepers, "seq_cst")) futex_wake(word, 1); })";
  EXPECT_EQ(outcome_of(lock, {2, 1}), "verified");
  EXPECT_EQ(outcome_of(replaced(lock, "0, \"seq_cst\"", "0"), {2, 1}), "hang");
}

TEST(Verdicts, PetersonNeedsAFence) {
  const std::string lock =
      R"(require(threads == 2, "for two"); shared wants[2]; shared turn; const me = thread_id();
    acquire() { store(wants[me], 1); fence(); store(turn, me); fence(); while (load(wants[1 - me]) && load(turn) == me) pause(); }
    release() { store(wants[me], 0); })";
  const checker::Report report = checker::check({.lock = {.code = lock}});
  EXPECT_EQ(outcome_of(report), "verified");
  EXPECT_THAT(report.notes, Contains(HasSubstr("rules out 3 threads")));
  EXPECT_EQ(outcome_of(replaced(lock, "fence(); while", "while")), "two-holders");
  EXPECT_EQ(outcome_of(replaced(lock, "fence(); store", "store")), "two-holders");
}

TEST(Verdicts, ASpinLoopThatWritesIsBoundedAndSaysSo) {
  const std::string lock = R"(shared wants[2]; const me = thread_id();
    acquire() { while (true) { store(wants[me], 1); fence(); if (!load(wants[1 - me])) return; store(wants[me], 0); } }
    release() { store(wants[me], 0); })";
  const checker::Report report = checker::check(request_for(lock, {2, 1}));
  EXPECT_EQ(outcome_of(report), "verified");
  EXPECT_THAT(report.notes, Contains(HasSubstr("keeps changing `wants`")));
  EXPECT_EQ(outcome_of(replaced(lock, "return; store(wants[me], 0);", "return;"), {2, 1}), "hang");
}

TEST(Verdicts, SharedCountsDoNotMakeTheSearchEndless) {
  EXPECT_EQ(outcome_of(with_acquire("while (fetch_add(word, 1) != 0) pause();")), "verified");
  EXPECT_EQ(outcome_of(with_acquire("while (swap(word, 1)) fetch_add(other, 1);")), "verified");
}

TEST(Verdicts, ACountKeepsItsMeaningAfterItsLoop) {
  for (const std::string loop :
       {"for (; n < 100000; n++) if (cas(word, 0, 1) == 0) break; if (n < 100000) return;",
        "while (n++ < 100000) if (cas(word, 0, 1) == 0) break; if (n <= 100000) return;"}) {
    EXPECT_EQ(outcome_of(with_futex("int n = 0;" + loop + "while (swap(word, 2)) futex_wait(word, 2);")),
              "verified");
  }
}

TEST(Verdicts, FindsWhatGoesWrongOnlyAfterALongWait) {
  EXPECT_EQ(outcome_of(with_acquire("for (int n = 0; n < 500 && swap(word, 1); n++) pause();"), {2, 1}),
            "two-holders");
  EXPECT_EQ(outcome_of(with_acquire("for (int n = 0; n > 50 || swap(word, 1); n++) pause();"), {2, 1}),
            "hang");
  EXPECT_EQ(outcome_of(with_acquire("int t = now(); while (now() - t < 1s && swap(word, 1)) pause();")),
            "two-holders");
  EXPECT_EQ(outcome_of(with_acquire("int t = now(); while (now() - t > 1s || swap(word, 1)) pause();")),
            "hang");
  EXPECT_EQ(outcome_of(with_acquire("while (swap(word, 1)) if (chance(0.000001)) return;")), "two-holders");
}

TEST(Verdicts, ALoopThatNeverReadsAgainHangs) {
  EXPECT_EQ(outcome_of(with_acquire("int seen = swap(word, 1); while (seen) pause();")), "hang");
}

TEST(Verdicts, OnlyAPanicThatEndsALongWaitIsForgiven) {
  const std::string patient =
      with_acquire("int n = 0; while (swap(word, 1)) if (++n > 1000) panic(\"stuck\");");
  EXPECT_EQ(outcome_of(patient), "verified");
  EXPECT_EQ(outcome_of(replaced(patient, "store(word, 0);", "")), "hang");
  EXPECT_EQ(outcome_of(with_acquire("if (swap(word, 1)) panic(\"busy\");")), "assertion");
}

TEST(Verdicts, AStoreExclusiveMayFailButNotForEver) {
  EXPECT_EQ(outcome_of(with_acquire("while (load_exclusive(word) || !store_exclusive(word, 1)) pause();")),
            "verified");
  EXPECT_EQ(outcome_of(with_acquire("load_exclusive(word); assert(store_exclusive(word, 1));"), {1, 1}),
            "assertion");
}

TEST(Verdicts, ReadersAndTriesAreExploredToo) {
  const std::string lock = R"(shared word;
    acquire() { while (cas(word, 0, -1) != 0) pause(); }
    int try_acquire() { return cas(word, 0, -1, "acquire") == 0; }
    release() { store(word, 0); }
    acquire_shared() { int n; while ((n = load(word)) < 0 || cas(word, n, n + 1) != n) pause(); }
    release_shared() { fetch_add(word, -1, "release"); })";
  EXPECT_EQ(outcome_of(lock, {3, 1}), "verified");
  EXPECT_EQ(outcome_of(replaced(lock, "\"acquire\"", "\"relaxed\"")), "data-race");
  EXPECT_EQ(outcome_of(replaced(lock, "\"release\"", "\"relaxed\"")), "data-race");
  EXPECT_EQ(outcome_of(replaced(lock, "fetch_add(word, -1,", "store(word, 0,"), {3, 1}), "two-holders");
}

TEST(Verdicts, AWorkloadCanDeadlockACorrectLock) {
  checker::Request request = request_for(with_acquire("while (swap(word, 1)) pause();"), {2, 1});
  request.workload = {.code = R"(lock l[2]; const me = thread_id();
    loop() { acquire(l[me]); acquire(l[1 - me]); release(l[0]); release(l[1]); })"};
  const checker::Report report = checker::check(request);
  EXPECT_EQ(outcome_of(report), "hang");
  EXPECT_THAT(report.explanation, HasSubstr("and thread 1 spins for ever"));
}

TEST(Verdicts, RunningOutOrBeingStoppedIsNeverVerified) {
  checker::Request request =
      request_for(with_acquire("while (swap(word, 1)) while (load(word)) pause();"), {6, 2});
  request.progress = [](std::int64_t) { return false; };
  EXPECT_THAT(checker::check(request).explanation, HasSubstr("stopped"));
  request.most_states = 10;
  EXPECT_EQ(outcome_of(checker::check(request)), "unfinished");
}

}  // namespace
}  // namespace spinlab
