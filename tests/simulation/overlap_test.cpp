// Exact timings of what toy leaves off: the store buffer, misses in flight, orders and noise.
#include <algorithm>
#include <set>

#include "simulation/toy.h"

namespace spinlab::toy {
namespace {

class Overlap : public Toy {
 protected:
  Overlap() {
    core().store_buffer = 4;
    core().misses_in_flight = 4;
  }
};

TEST_F(Overlap, AThreadRunsOnPastAStoreThatMisses) {
  play({"store(x, 1); work(5ns);"});
  EXPECT_EQ(ended[0], 1 + 5);
  EXPECT_EQ(last_access[0], from_home);
}

TEST_F(Overlap, BufferedStoresAskTogetherOnlyIfThePortHasRoom) {
  play({"store(x, 1); store(y, 1);"});
  EXPECT_EQ(last_access[0], 1 + from_home);
  core().misses_in_flight = 1;
  play({"store(x, 1); store(y, 1);"});
  EXPECT_EQ(last_access[0], 2 * from_home);
}

TEST_F(Overlap, AFullBufferStopsTheThread) {
  core().store_buffer = 1;
  play({"store(x, 1); store(y, 1);"});
  EXPECT_EQ(ended[0], from_home + 1 + 1);
}

TEST_F(Overlap, IndependentLoadsMissTogetherAndDependentOnesInTurn) {
  play({"load(x); load(y);"});
  EXPECT_EQ(last_access[0], from_home + 1);
  play({"if (load(x) == 0) load(y);"});
  EXPECT_EQ(last_access[0], from_home + 1 + from_home);
}

TEST_F(Overlap, ALineThatComesAndGoesBeforeItsTurnIsAskedForAgain) {
  // x queues behind two other writers, and meanwhile a fourth thread takes y away.
  play({"work(1ns); store(x, 1); store(y, 1);", "swap(x, 1);", "swap(x, 1);", "work(40ns); swap(y, 1);"});
  EXPECT_EQ(result.requests, 6);
  EXPECT_EQ(last_access[0], from_home + 3 * from_owner);
}

TEST_F(Overlap, APrefetchHidesALaterMiss) {
  play({"prefetch(y); work(100ns); load(y);"});
  EXPECT_EQ(last_access[0], 1 + 100);
  EXPECT_EQ(result.requests, 1);
}

TEST_F(Overlap, OnArmOnlyAnAtomicThatReleasesWaitsToAsk) {
  play({R"(store(x, 1); swap(y, 1, "acquire");)"});
  EXPECT_EQ(last_access[0], 1 + from_home);
  play({R"(store(x, 1); swap(y, 1, "release");)"});
  EXPECT_EQ(last_access[0], from_home + 1 + from_home);
}

TEST_F(Overlap, OnX86EveryAtomicWaitsToAsk) {
  scenario.machine.architecture = Architecture::x86;
  play({R"(store(x, 1); swap(y, 1, "relaxed");)"});
  EXPECT_EQ(last_access[0], from_home + 1 + from_home);
}

TEST_F(Overlap, BarriersWaitForEarlierStoresAndYieldDoesNot) {
  for (const auto& [hint, time] :
       {std::pair{"isb", from_home + 1 + 10}, {"sb", from_home + 1 + 5}, {"yield", 1 + 1}}) {
    scenario.workload_params = {{"spin_hint", hint}};
    play({"store(x, 1); pause();"});
    EXPECT_EQ(ended[0], time) << hint;
  }
  play({"store(x, 1); fence();"});
  EXPECT_EQ(ended[0], from_home + 1 + 2);
}

TEST_F(Toy, OnArmWeakerOrdersCostLess) {
  core().relaxed_store = 250;
  core().release = 2 * nanosecond;
  play({R"(load(x); store(x, 1, "relaxed"); swap(x, 1, "acquire"); fence("relaxed");)"});
  EXPECT_EQ(ended[0], from_home + 1 + 0.25 + 3);
  play({R"(load(x); store(x, 1, "release"); swap(x, 1, "acq_rel"); fence("acquire");)"});
  EXPECT_EQ(ended[0], from_home + 1 + 1 + 5 + 2);
}

TEST_F(Toy, OnX86OnlySequentialConsistencyCostsMore) {
  scenario.machine.architecture = Architecture::x86;
  play({R"(load(x); store(x, 1, "release"); fence("acq_rel");)"});
  EXPECT_EQ(ended[0], from_home + 1 + 1);
  play({R"(load(x); store(x, 1, "seq_cst"); fence("seq_cst");)"});
  EXPECT_EQ(ended[0], from_home + 1 + 5 + 2);
}

TEST_F(Toy, AnEmptyLoopTakesTimeForEachPass) {
  core().loop_pass = 2 * nanosecond;
  play({"int passes = 10 + random(1); for (int i = 0; i < passes; i++) {}"});
  EXPECT_EQ(ended[0], 10 * 2);
  play({"for (int i = 0; i < 3; i++) {}"});
  EXPECT_EQ(ended[0], 3 * 2);
  play({"int until = now() + 9ns; while (now() < until) {}"});
  EXPECT_EQ(ended[0], 5 * 2);
  play({"for (int i = 0; i < 20; i++) work(1ns);"});
  EXPECT_EQ(ended[0], 20);
}

TEST_F(Toy, NoiseSpreadsMessagesRoundTheirMeanAndLeavesHitsAlone) {
  rules().noise = 0.5;
  std::multiset<double> misses;
  constexpr int seeds = 400;
  for (scenario.spec.seed = 0; scenario.spec.seed < seeds; ++scenario.spec.seed) {
    play({"load(x); swap(x, 1);"});
    EXPECT_NEAR(ended[0] - last_access[0], 5, 1e-9);
    misses.insert(last_access[0] - 1);
  }
  constexpr double spread = (request + reply) / 2;
  EXPECT_NEAR(*misses.begin(), from_home - spread + 1, 1);
  EXPECT_NEAR(*misses.rbegin(), from_home + spread - 1, 1);
  EXPECT_NEAR(*std::next(misses.begin(), seeds / 2), from_home, 0.6);
}

}  // namespace
}  // namespace spinlab::toy
