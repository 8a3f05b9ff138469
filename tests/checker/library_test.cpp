// What the bundled barrier, seqlock and condition variable protect, and locks that are built of other locks.

#include <gmock/gmock.h>

#include "checker/verdicts.h"
#include "commands/check/check_report.h"
#include "experiment/check_request.h"

namespace spinlab {
namespace {

checker::Request request_over(const char* kind, const std::string& workload, checker::Size size) {
  return check_request({.lock = kind,
                        .workload = Node::map({{"code", Node(workload)}}),
                        .threads = size.threads,
                        .rounds = size.rounds});
}

TEST(PlainData, IsProtectedByABarrierOnlyIfItsOrdersAreRight) {
  checker::Request request =
      request_over("barrier", R"(lock all: barrier; shared data[threads]; private round;
    loop() {
      store(data[thread_id()], ++round, "plain");
      all.wait();
      assert(load(data[(thread_id() + 1) % threads], "plain") == round);
      all.wait();
    })",
                   {3, 2});
  EXPECT_EQ(outcome_of(checker::check(request)), "verified");
  const std::string code = request.lock.code;
  request.resolve = [&](const std::string&, const Place&) { return request.lock; };
  request.lock.code = replaced(code, "\"acq_rel\"", "\"release\"");
  const checker::Report report = checker::check(request);
  EXPECT_EQ(outcome_of(report), "data-race");
  EXPECT_THAT(report.explanation, testing::HasSubstr("plain read of data["));
  EXPECT_EQ(with_lines_pasted(request.lock, report.lines), code);
}

TEST(PlainData, RacesInASeqlocksReaderWhereRelaxedDataDoesNot) {
  const std::string workload = R"(lock version; shared a, b; const me = thread_id();
    loop() {
      if (me == 0) { acquire(version); store(a, 1, "relaxed"); store(b, 1, "relaxed"); release(version); return; }
      int seen, difference;
      do { seen = version.read_begin(); difference = load(a, "relaxed") - load(b, "relaxed"); } while (version.read_retry(seen));
      assert(difference == 0);
    })";
  EXPECT_EQ(outcome_of(checker::check(request_over("seqlock", workload, {2, 1}))), "verified");
  const checker::Report report = checker::check(
      request_over("seqlock", replaced(workload, "load(a, \"relaxed\")", "load(a, \"plain\")"), {2, 1}));
  EXPECT_EQ(outcome_of(report), "data-race");
  EXPECT_EQ(report.mend, checker::Mend::impossible);
}

TEST(Reductions, ANarrowTypeOrAnUnusedFieldCostsNoStates) {
  const auto states = [](const std::string& declaration, const std::string& part, const std::string& more) {
    const checker::Report report = checker::check(
        request_for(declaration + "acquire() { while (swap(" + part + ", 1, \"acquire\")) while (load(" +
                        part + ")) pause();" + more + "} release() { store(" + part + ", 0); }",
                    {3, 1}));
    EXPECT_EQ(outcome_of(report), "verified");
    return report.states;
  };
  const auto plain = states("shared word;", "word", "");
  EXPECT_EQ(states("shared uint32_t word;", "word", ""), plain);
  EXPECT_EQ(states("shared word;", "u32(word, 0)",
                   R"(store(u32(word, 1), load(u32(word, 1), "relaxed") + 1, "relaxed");)"),
            plain);
}

// Its bookkeeping is under an inner spinlock, as in most libraries' reader-writer locks.
TEST(Reductions, ALockWithAnInnerSpinlockAndATimeoutTakesFewStates) {
  const std::string lock = R"(lock guard: tas; shared holders, sleepers, releases;
    bool take(int change, bool is_timed) {
      acquire(guard);
      bool gave_up = false;
      while (!gave_up && (change < 0 ? load(holders, "relaxed") != 0 : load(holders, "relaxed") < 0)) {
        int seen = load(releases, "relaxed");
        store(sleepers, load(sleepers, "relaxed") + 1, "relaxed");
        release(guard);
        if (is_timed) gave_up = futex_wait(releases, seen, 1ms) == -ETIMEDOUT; else futex_wait(releases, seen);
        acquire(guard);
        store(sleepers, load(sleepers, "relaxed") - 1, "relaxed");
      }
      if (!gave_up) store(holders, load(holders, "relaxed") + change, "relaxed");
      release(guard);
      return !gave_up;
    }
    give_back(int change) {
      acquire(guard);
      store(holders, load(holders, "relaxed") - change, "relaxed");
      bool wakes = load(sleepers, "relaxed") > 0;
      if (wakes) fetch_add(releases, 1, "relaxed");
      release(guard);
      if (wakes) futex_wake(releases, threads);
    }
    acquire() { take(-1, false); }
    bool try_acquire() { return take(-1, true); }
    release() { give_back(-1); }
    acquire_shared() { take(1, false); }
    release_shared() { give_back(1); })";
  const auto check = [](const std::string& code) {
    checker::Request request =
        check_request({.lock = Node::map({{"code", Node(code)}}), .threads = 3, .rounds = 1});
    request.most_states = 20'000;
    return checker::check(request);
  };
  const checker::Report report = check(lock);
  EXPECT_EQ(outcome_of(report), "verified") << check_text(report);
  EXPECT_EQ(outcome_of(check(replaced(lock, "fetch_add(releases, 1", "fetch_add(releases, 0"))), "hang");
}

}  // namespace
}  // namespace spinlab
