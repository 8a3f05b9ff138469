// Which loads overtake buffered stores, what they read, and when.
#include "simulation/toy.h"

namespace spinlab::toy {
namespace {

class StoreOrder : public Toy {
 protected:
  StoreOrder() {
    core().store_buffer = 4;
    core().misses_in_flight = 4;
  }

  // How long a load that hits takes, behind a store that misses.
  double time_of_load(std::string_view store_order, std::string_view between, std::string_view load_order) {
    play({fmt::format(R"(load(y); store(x, 1, "{}"); {} load(y, "{}");)", store_order, between, load_order)});
    return ended[0] - (from_home + 1) - 1;
  }
};

TEST_F(StoreOrder, OnArmOnlyAnAcquireWaitsAndOnlyForARelease) {
  EXPECT_EQ(time_of_load("relaxed", "", "relaxed"), 1);
  EXPECT_EQ(time_of_load("relaxed", "", "seq_cst"), 1);
  EXPECT_EQ(time_of_load("seq_cst", "", "relaxed"), 1);
  EXPECT_EQ(time_of_load("release", "", "acquire"), from_home + 1);
  EXPECT_EQ(time_of_load("seq_cst", "", "seq_cst"), from_home + 1);
  EXPECT_EQ(time_of_load("relaxed", R"(fence("acquire");)", "relaxed"), 2 + 1);
  EXPECT_EQ(time_of_load("relaxed", "fence();", "relaxed"), from_home + 2 + 1);
}

TEST_F(StoreOrder, OnX86OnlyAFullFenceOrASequentiallyConsistentStoreHoldsALoadBack) {
  scenario.machine.architecture = Architecture::x86;
  EXPECT_EQ(time_of_load("release", "", "seq_cst"), 1);
  EXPECT_EQ(time_of_load("release", R"(fence("acq_rel");)", "acquire"), 1);
  EXPECT_EQ(time_of_load("release", "fence();", "acquire"), from_home + 2 + 1);
  EXPECT_EQ(time_of_load("seq_cst", "", "relaxed"), from_home + 5);
}

TEST_F(StoreOrder, AnAcquireDoesNotWaitForRelaxedStoresBehindTheRelease) {
  core().misses_in_flight = 1;
  play({R"(store(x, 1, "release"); store(y, 1, "relaxed"); load(x, "acquire");)"});
  EXPECT_EQ(ended[0], from_home + 1 + 1);
  EXPECT_EQ(last_access[0], 2 * from_home);
}

TEST_F(StoreOrder, ALoadThatMissesOverlapsTheStoresMiss) {
  play({R"(store(x, 1, "relaxed"); load(y);)"});
  EXPECT_EQ(ended[0], 1 + from_home + 1);
}

TEST_F(StoreOrder, ALoadAsksForItsLineWhileItWaitsBehindARelease) {
  play({"store(x, 1); load(y);"});
  EXPECT_EQ(last_access[0], 1 + from_home);
}

TEST_F(StoreOrder, TheYoungestStoreForwardsItsBytesWithoutTheLine) {
  play({R"(store(x, 1, "relaxed"); store(x, 0x0302, "relaxed");
           assert(load(x) == 0x0302, "whole"); assert(load(u8(x, 1)) == 3, "part");)"});
  EXPECT_EQ(ended[0], 4);
  EXPECT_EQ(result.requests, 1);
}

TEST_F(StoreOrder, ALoadWaitsForAStoreThatHasOnlySomeOfItsBytes) {
  play({R"(store(x, 1, "relaxed"); store(u8(x, 1), 2, "relaxed"); assert(load(x) == 0x0201, "both");)"});
  EXPECT_EQ(ended[0], from_home + 1 + 1);
}

TEST_F(StoreOrder, ALoadOfOtherBytesFollowsTheStoresRequest) {
  play({R"(store(u8(x, 0), 1, "relaxed"); assert(load(u8(x, 1)) == 0, "untouched");)"});
  EXPECT_EQ(ended[0], from_home + 1);
  EXPECT_EQ(result.requests, 1);
}

TEST_F(StoreOrder, TwoThreadsCanEachMissTheOthersStore) {
  play({R"(load(y); work(200ns); store(x, 1, "relaxed"); assert(load(y) == 0, "old");)",
        R"(load(x); work(200ns); store(y, 1, "relaxed"); assert(load(x) == 0, "old");)"});
  EXPECT_EQ(ended[0], from_home + 1 + 200 + 2);
  EXPECT_EQ(ended[1], ended[0]);
}

RunStatus run_petersons_lock(const char* machine, const char* order, const char* fence) {
  Scenario scenario{
      .workload = "lock guard; loop() { acquire(guard); work(20ns); release(guard); work(random(900ns)); }",
      .lock = fmt::format(R"(shared wants[2], turn; const me = thread_id();
                        acquire() {{
                          store(wants[me], 1, "{0}"); store(turn, 1 - me, "{0}"); {1}
                          while (load(wants[1 - me], "{0}") && load(turn, "{0}") != me) {{}}
                        }}
                        release() {{ store(wants[me], 0, "release"); }})",
                          order, fence),
      .machine = bundled_machine(machine),
      .threads = 2};
  scenario.cpus = {0, 2};
  scenario.spec.iterations = 5000;
  return scenario.run().status;
}

TEST(StoreBuffer, PetersonsLockNeedsItsFence) {
  for (const char* machine : {"graviton2", "xeon-8375c", "m1"}) {
    EXPECT_EQ(run_petersons_lock(machine, "relaxed", ""), RunStatus::broken) << machine;
    EXPECT_EQ(run_petersons_lock(machine, "relaxed", "fence();"), RunStatus::ok) << machine;
    EXPECT_EQ(run_petersons_lock(machine, "seq_cst", ""), RunStatus::ok) << machine;
  }
}

}  // namespace
}  // namespace spinlab::toy
