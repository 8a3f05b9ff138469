// Exact timings of the rules that decide how a contended line moves: tenure, clusters and migration.
#include <string>

#include "simulation/toy.h"

namespace spinlab::toy {
namespace {

class Tenure : public Toy {
 protected:
  // For how long the first of two writers has the line.
  double first_tenure() {
    play({"store(x, 1);", "store(x, 2);"});
    const std::string& history = states[0];
    return std::stod(history.substr(history.find('I') + 1)) - std::stod(history.substr(1));
  }
};

TEST_F(Tenure, MovesTheOwnersLossButNotTheNextOwnersGain) {
  for (const auto& [tenure, kept] :
       {std::pair{Picoseconds{0}, snooped}, {Picoseconds{1}, 0}, {second, snooped + response}}) {
    rules().tenure = tenure;
    EXPECT_NEAR(first_tenure(), kept, 0.05);
    EXPECT_EQ(last_access[1], from_home + from_owner);
  }
}

TEST_F(Tenure, HasAShareOfTheRoundTripToTheHome) {
  for (const int distance : {10, 30}) {
    scenario.machine.site_to_core.assign(4, distance * nanosecond);
    const Picoseconds quarter_trip = (2 * distance * nanosecond + rules().home_lookup) / 4;
    for (scenario.spec.seed = 0; scenario.spec.seed < 10; ++scenario.spec.seed) {
      rules().tenure = nanosecond + quarter_trip;
      rules().tenure_share = 0;
      const double as_a_time = first_tenure();
      rules().tenure = nanosecond;
      rules().tenure_share = 0.25;
      EXPECT_EQ(first_tenure(), as_a_time);
    }
  }
}

TEST_F(Tenure, OfTheOwnersCoreTypeReplacesTheMachines) {
  rules().tenure = second;
  rules().tenure_share = 1;
  Machine& machine = scenario.machine;
  machine.core_types.push_back(machine.core_types[0]);
  machine.core_types[1].tenure = 1;
  machine.cpus[1].type = 1;
  EXPECT_NEAR(first_tenure(), snooped + response, 0.05);
  machine.cpus[0].type = 1;
  EXPECT_NEAR(first_tenure(), 0, 0.05);
}

TEST_F(Tenure, IsNoLongerForTwoSiblingsThanForOneThread) {
  rules().tenure = 5 * nanosecond;
  scenario.machine.cpus[1].core = 0;
  play({"swap(x, 1);", "swap(x, 1);", "swap(x, 1);"});
  EXPECT_EQ(last_access[2], from_home + from_owner);
}

// Cores 0 and 1 share one cache, and cores 2 and 3 another. Both are as far away as the home.
class TwoClusters : public Toy {
 protected:
  TwoClusters() {
    Machine& machine = scenario.machine;
    machine.cpus[2].cluster = machine.cpus[3].cluster = 1;
    machine.cluster_count = 2;
    machine.site_to_core.resize(12, 10 * nanosecond);
    machine.cluster_site = {1, 2};
  }
};

TEST_F(TwoClusters, OneServesItsOwnCoresFirstDuringItsStay) {
  for (const auto& [stay, neighbour_goes_first] : {std::pair{microsecond, true}, {nanosecond, false}}) {
    rules().cluster_stay = stay;
    play({"swap(x, 1);", "work(10ns); swap(x, 1);", "work(5ns); swap(x, 1);"});
    EXPECT_EQ(last_access[neighbour_goes_first ? 1 : 2], from_home + from_owner);
    EXPECT_EQ(last_access[neighbour_goes_first ? 2 : 1], from_home + 2 * from_owner);
  }
}

TEST_F(TwoClusters, AfterItsStayRandomArbitrationGoesToTheOther) {
  rules().arbitration = Arbitration::random;
  for (scenario.spec.seed = 0; scenario.spec.seed < 20; ++scenario.spec.seed) {
    play({"swap(x, 1);", "work(5ns); swap(x, 1);", "work(10ns); swap(x, 1);"});
    EXPECT_EQ(last_access[2], from_home + from_owner);
    EXPECT_EQ(last_access[1], from_home + 2 * from_owner);
  }
}

TEST_F(TwoClusters, EachServesItsOwnReadersOfALineThatBothHave) {
  constexpr double from_cache = 2;
  scenario.machine.site_to_core[4 + 1] = from_cache * nanosecond;
  const std::string later = "work(200ns); load(x);";
  play({"load(x);", later, "load(x);", later});
  EXPECT_EQ(last_access[1], 200 + from_home - reply + from_cache);
  EXPECT_EQ(last_access[3], 200 + from_home);
}

TEST_F(TwoClusters, OnesReadersFollowItsFirstCopyAtIntervals) {
  play({"load(x);", "load(x);", "work(200ns); load(x);", "work(200ns); load(x);"});
  EXPECT_EQ(last_access[2], 200 + from_home);
  EXPECT_EQ(last_access[3], 200 + from_home + 10);
}

TEST_F(Toy, AMigratingLineComesWholeToALoadAndItsStore) {
  rules().protocol = ProtocolKind::migratory;
  play({"store(x, 1);", "work(100ns); store(x, load(x) + 1);"});
  EXPECT_EQ(states[0], fmt::format("M30 I{} ", 100 + snooped));
  EXPECT_EQ(states[1], "E150 M151 ");
  EXPECT_EQ(result.requests, 2);
}

TEST_F(Toy, AMigratingLineThatIsOnlyReadIsSharedWithTheNextReader) {
  rules().protocol = ProtocolKind::migratory;
  play({"store(x, 1);", "work(100ns); load(x);", "work(200ns); load(x);"});
  EXPECT_EQ(states[1], fmt::format("E150 S{} ", 200 + snooped));
  EXPECT_EQ(states[2], "S250 ");
}

}  // namespace
}  // namespace spinlab::toy
