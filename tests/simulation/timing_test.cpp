// Exact timings of the protocol, with a core that waits for each miss.
#include "simulation/toy.h"

namespace spinlab::toy {
namespace {

TEST_F(Toy, AFirstReadComesFromTheHomeExclusive) {
  play({"load(x);"});
  EXPECT_EQ(last_access[0], from_home);
  EXPECT_EQ(states[0], "E30 ");
}

TEST_F(Toy, AFirstWriteComesFromTheHomeModified) {
  play({"store(x, 1);"});
  EXPECT_EQ(last_access[0], from_home);
  EXPECT_EQ(states[0], "M30 ");
}

TEST_F(Toy, HitsCostOnlyTheirInstructionsAndExclusiveTurnsModifiedSilently) {
  play(
      {"load(x); load(x); store(x, 1); load(x); swap(x, 2); cas(x, 2, 3); fetch_add(x, 1); fence(); "
       "pause();"});
  EXPECT_EQ(ended[0], from_home + 1 + 1 + 1 + 1 + 5 + 5 + 5 + 2 + 10);
  EXPECT_EQ(states[0], "E30 M32 ");
  EXPECT_EQ(result.requests, 1);
}

TEST_F(Toy, ALoneLoadAndStoreCostTwoRequestsUnderMsiAndOneOtherwise) {
  using enum ProtocolKind;
  for (const ProtocolKind protocol : {msi, mesi, moesi, mesif}) {
    rules().protocol = protocol;
    play({"store(x, load(x) + 1);"});
    EXPECT_EQ(result.requests, protocol == msi ? 2 : 1);
  }
}

TEST_F(Toy, AReadMakesEitherKindOfOwnerShare) {
  for (const auto& [first, state] : {std::pair{"load(x);", "E"}, {"store(x, 1);", "M"}}) {
    play({first, "work(100ns); load(x); load(x);"});
    EXPECT_EQ(last_access[1], 100 + from_owner + 1);
    EXPECT_EQ(states[0], fmt::format("{}30 S{} ", state, 100 + snooped));
    EXPECT_EQ(states[1], "S150 ");
  }
}

TEST_F(Toy, AWriteInvalidatesEitherKindOfOwner) {
  for (const auto& [first, state] : {std::pair{"load(x);", "E"}, {"store(x, 1);", "M"}}) {
    play({first, "work(100ns); store(x, 2);"});
    EXPECT_EQ(last_access[1], 100 + from_owner);
    EXPECT_EQ(states[0], fmt::format("{}30 I{} ", state, 100 + snooped));
    EXPECT_EQ(states[1], "M150 ");
  }
}

TEST_F(Toy, ReadsOfASharedLineComeFromTheHomeOneAtATime) {
  play({"load(x);", "load(x);", "work(200ns); load(x);", "work(200ns); load(x);"});
  EXPECT_EQ(last_access[2], 200 + from_home);
  EXPECT_EQ(last_access[3], 200 + from_home + 10);
  EXPECT_EQ(states[1], "S80 ");
}

TEST_F(Toy, AnUpgradeWaitsForTheOtherSharers) {
  play({"load(x);", "load(x); work(119ns); store(x, 1);"});
  EXPECT_EQ(last_access[1], 200 + after_invalidations);
  EXPECT_EQ(states[0], "E30 S55 I225 ");
  EXPECT_EQ(states[1], "S80 M250 ");
}

TEST_F(Toy, InvalidationsLeaveTheHomeOneGapApart) {
  rules().invalidation_gap = 3 * nanosecond;
  play({"load(x);", "load(x);", "load(x);", "work(200ns); store(x, 1);"});
  EXPECT_EQ(last_access[3], 200 + after_invalidations + 2 * 3);
}

TEST_F(Toy, WritesQueueAtTheHomeUntilEachIsAcknowledged) {
  play({"swap(x, 1);", "swap(x, 1);", "swap(x, 1);"});
  constexpr double turn = ack + lookup + snoop + response + forward;
  EXPECT_EQ(last_access, (std::vector{from_home, from_home + turn, from_home + 2 * turn}));
}

TEST_F(Toy, DifferentLinesDoNotQueueForEachOther) {
  play({"store(x, 1);", "store(y, 1);"});
  EXPECT_EQ(last_access, (std::vector{from_home, from_home}));
}

TEST_F(Toy, AnOwnerHitsUntilTheSnoopLands) {
  play({"store(x, 1); work(93.999ns); store(x, 2);", "work(100ns); store(x, 3);"});
  EXPECT_EQ(result.requests, 2);
  play({"store(x, 1); work(94ns); store(x, 2);", "work(100ns); store(x, 3);"});
  EXPECT_EQ(result.requests, 3);
}

TEST_F(Toy, ARequestDelayLengthensAMissButNotTheHomesTurn) {
  rules().request_delay = 7 * nanosecond;
  play({"store(x, 1);", "store(x, 2);"});
  EXPECT_EQ(last_access, (std::vector{7 + from_home, 7 + from_home + from_owner}));
}

TEST_F(Toy, AHoldWindowDefersTheSnoop) {
  rules().hold = 40 * nanosecond;
  play({"store(x, 1);", "store(x, 2);"});
  EXPECT_EQ(last_access[1], from_home + 40 + response + forward);
}

TEST_F(Toy, WithoutForwardingDataGoesThroughTheHome) {
  scenario.machine.core_to_core.assign(16, nanosecond);
  rules().forwards_directly = false;
  play({"store(x, 1);", "work(100ns); store(x, 2);"});
  EXPECT_EQ(last_access[1], 100 + request + lookup + snoop + response + 10 + reply);
}

TEST_F(Toy, FarAtomicsRunAtTheHomeAndLeaveNoCopy) {
  rules().atomics_place = AtomicsPlace::far;
  play({"fetch_add(x, 1);", "fetch_add(x, 1);"});
  constexpr double round_trip = request + lookup + reply + 1;
  EXPECT_EQ(ended, (std::vector{round_trip, round_trip + 5}));
  EXPECT_EQ(states[0], "");
}

TEST_F(Toy, AFarAtomicFirstRecallsTheOwnersCopy) {
  rules().atomics_place = AtomicsPlace::far;
  play({"store(x, 1);", "work(100ns); fetch_add(x, 1);"});
  EXPECT_EQ(last_access[1], 100 + snooped + response + 10);
  EXPECT_EQ(states[0], "M30 I125 ");
}

TEST_F(Toy, FarUnlessOwnedRunsInTheCacheThatOwnsTheLine) {
  rules().atomics_place = AtomicsPlace::far_unless_owned;
  play({"store(x, 1); fetch_add(x, 1); fetch_add(y, 1);"});
  EXPECT_EQ(last_access[0], from_home + 1 + 5 + request);
}

TEST_F(Toy, StoreExclusiveSucceedsUntilAnotherCoreTakesTheLine) {
  play({"load_exclusive(x); work(92.999ns); store_exclusive(x, 1);", "work(100ns); store(x, 3);"});
  EXPECT_EQ(result.failed_exclusives, 0);
  play({"load_exclusive(x); work(93ns); store_exclusive(x, 1);", "work(100ns); store(x, 3);"});
  EXPECT_EQ(result.failed_exclusives, 1);
  EXPECT_EQ(result.requests, 2);
}

TEST_F(Toy, FetchingTheLineAgainDoesNotRestoreTheMonitor) {
  play({"load_exclusive(x); work(200ns); load(x); store_exclusive(x, 1);", "work(100ns); store(x, 3);"});
  EXPECT_EQ(result.failed_exclusives, 1);
}

TEST_F(Toy, ALoadExclusiveKeepsItsLineForTheExclusiveHold) {
  rules().exclusive_hold = 60 * nanosecond;
  play({"load_exclusive(x);", "store(x, 2);"});
  EXPECT_EQ(states[0], "M30 I90 ");
}

TEST_F(Toy, OfTwoUpgradesFromSharedTheSecondIsRefused) {
  rules().exclusive_fetch = ExclusiveFetch::shared;
  play({"load_exclusive(x); work(168ns); store_exclusive(x, 1);",
        "load_exclusive(x); work(118ns); store_exclusive(x, 2);"});
  EXPECT_EQ(last_access[0], 200 + after_invalidations);
  EXPECT_EQ(last_access[1], 200 + after_invalidations + ack + lookup + reply);
  EXPECT_EQ(result.failed_exclusives, 1);
}

TEST_F(Toy, EnteringTheKernelClearsTheMonitor) {
  play({"load_exclusive(x); sched_yield(); store_exclusive(x, 1);"});
  EXPECT_EQ(result.failed_exclusives, 1);
}

TEST_F(Toy, LosingTheMonitoredLineEndsAWfe) {
  play({"load_exclusive(x); wfe();", "work(500ns); store(x, 1);"});
  EXPECT_EQ(ended[0], 500 + snooped + 10);
}

TEST_F(Toy, AWfeAfterTheLineIsLostDoesNotWait) {
  play({"load_exclusive(x); work(968ns); wfe();", "work(500ns); store(x, 1);"});
  EXPECT_EQ(ended[0], 1000 + 10);
}

TEST_F(Toy, TheEventStreamEndsAWfeThatAReadDoesNot) {
  play({"load_exclusive(x); wfe();", "work(500ns); load(x);"});
  EXPECT_EQ(ended[0], 100'000 + 10);
}

TEST_F(Toy, SiblingsShareARequestAndPassWritesWithoutOne) {
  scenario.machine.cpus[1].core = 0;
  play({"store(x, 1);", "load(x);"});
  EXPECT_EQ(result.requests, 1);
  play({"load(x); work(69ns); store(x, 1);", "work(101ns); load(x);"});
  EXPECT_EQ(last_access[1], 100 + 10);
}

TEST_F(Toy, AWriteThatChangesNothingDelaysASiblingToo) {
  scenario.machine.cpus[1].core = 0;
  for (const std::string write : {"cas(x, 7, 1);", "swap(x, 0);", "store(x, 0);"}) {
    for (const std::string access : {"load(x);", "cas(x, 7, 1);"}) {
      play({"load(x); work(69ns); " + write, "work(101ns); " + access});
      EXPECT_EQ(last_access[1], 100 + 10) << write << access;
    }
  }
}

TEST_F(Toy, ASiblingUsesAFetchedLineOnceTheInstructionThatFetchedItIsDone) {
  scenario.machine.cpus[1].core = 0;
  play({"swap(x, 1);", "swap(x, 2);"});
  EXPECT_EQ(last_access, (std::vector{from_home, 34.999}));
}

TEST_F(Toy, AClusterServesTheLinesThatItHasToItself) {
  Machine& machine = scenario.machine;
  machine.cpus[2].cluster = machine.cpus[3].cluster = 1;
  machine.site_to_core.resize(12, 2 * nanosecond);
  machine.cluster_site = {1, 2};
  play({"store(x, 1);", "work(100ns); store(x, 2);", "work(200ns); store(x, 3);"});
  EXPECT_EQ(last_access[1], 100 + 2 + lookup + 2 + response + forward);
  EXPECT_EQ(last_access[2], 200 + from_owner);
}

}  // namespace
}  // namespace spinlab::toy
