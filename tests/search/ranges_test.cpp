#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "experiment/experiment.h"
#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "experiment/scale.h"
#include "experiment/uncertain_keys.h"
#include "numerics/portable_math.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Key;
using testing::Not;
using testing::Pair;

const std::string own_machine = R"(
architecture: x86
core_types: {plain: {gigahertz: 2, load: 4 cycles, store: 1ns, swap: 9ns, cas: 9ns, add: 9ns}}
coherence: {home_lookup: 10ns, owner_response: 6ns}
topology: {cores_per_socket: 4, core_link: 10ns}
)";

Part machine_with(const std::string& labels) {
  return Part::load(PartKind::machine, parse_yaml(own_machine + labels, "m.yaml"));
}

std::map<std::string, std::string> ranges_of(const Part& part) {
  std::map<std::string, std::string> ranges;
  for (const UncertainKey& key : uncertain_keys(part)) ranges[key.name] = key.range.text();
  return ranges;
}

std::vector<std::string> changes_of(const UncertainKey& key, double share) {
  std::vector<std::string> changes;
  for (const Node::Entry& change : key.changes_at(share))
    changes.push_back(change.key + "=" + change.value.text());
  return changes;
}

TEST(Ranges, AnEstimateOrAFitWithoutOneTakesTheDefault) {
  const auto ranges =
      ranges_of(machine_with("sources: {coherence: 'estimated: a guess', coherence.home_lookup: 'sourced: a "
                             "manual', topology: 'fitted: here'}"));
  EXPECT_THAT(ranges, IsSupersetOf({Pair("machine.coherence.owner_response", "0.5x..2x"),
                                    Pair("machine.coherence.arbitration", "first-come, random"),
                                    Pair("machine.topology.core_link", "0.8x..1.25x")}));
  for (const char* fixed : {"coherence.home_lookup", "topology.cores_per_socket", "core_types.plain.load"})
    EXPECT_THAT(ranges, Not(Contains(Key("machine." + std::string(fixed)))));
}

TEST(Ranges, AGroupsTimesMoveTogetherExceptThoseThatAreKnownOrHaveTheirOwn) {
  std::vector<UncertainKey> keys = uncertain_keys(machine_with(R"(
sources: {core_types.plain.cas: "sourced: a manual"}
ranges: {core_types: {plain: 0.5x..2x, plain.add: 5ns..20ns}})"));
  std::erase_if(keys, [](const UncertainKey& key) { return key.figures[0].is_default; });
  ASSERT_EQ(keys.size(), 2);
  EXPECT_THAT(changes_of(keys[0], 1),
              IsSupersetOf({"machine.core_types.plain.load=8 cycles", "machine.core_types.plain.swap=18ns"}));
  EXPECT_THAT(changes_of(keys[0], 1), Not(Contains(testing::ContainsRegex("cas|add|gigahertz"))));
  EXPECT_THAT(changes_of(keys[1], 0.5), ElementsAre("machine.core_types.plain.add=10ns"));
}

TEST(Ranges, AKeyThatTheExperimentGivesIsFixedEvenOnceItIsResolved) {
  const Experiment experiment = Experiment::from_text(
      "machine: toy\nmachine.coherence.home_lookup: 7ns\nsweep: {workload.hold: [1us, 2us]}\nworkload.think: "
      "3us\n"
      "workload.ranges.hold: 0.9x..1.1x");
  for (const Experiment& form : {experiment, Experiment::from_node(experiment.resolved())}) {
    for (const UncertainKey& key : uncertain_keys(form.part(0, PartKind::machine)))
      EXPECT_THAT(changes_of(key, 1), Not(Contains(HasSubstr("home_lookup"))));
    const auto ranges = ranges_of(form.part(1, PartKind::workload));
    EXPECT_THAT(ranges, Not(Contains(Key("workload.think"))));
    EXPECT_THAT(ranges, Contains(Pair("workload.hold", "0.9x..1.1x")));
  }
}

TEST(Ranges, AMachinesDefaultsMoveUnlessTheyAreSourcedByNameOrGiven) {
  const Experiment experiment = Experiment::from_text(
      "machine.coherence.hold: 0\nmachine: {architecture: x86, topology: {cores_per_socket: 2, core_link: "
      "9ns},"
      "core_types: {plain: {gigahertz: 2, load: 1ns, store: 1ns, swap: 9ns, cas: 9ns, add: 9ns, pause: 9ns}},"
      "coherence: {home_lookup: 10ns, owner_response: 6ns, tenure: 30ns, cluster_stay: 0ns},"
      "sources: {core_types: 'sourced: a manual', coherence.home_read: 'sourced: a manual'}}");
  for (const Experiment& form : {experiment, Experiment::from_node(experiment.resolved())}) {
    const auto ranges = ranges_of(form.part(0, PartKind::machine));
    EXPECT_THAT(ranges, IsSupersetOf({Pair("machine.coherence.noise", "0.1..0.5"),
                                      Pair("machine.coherence.cluster_stay", "0ns..154ns"),
                                      Pair("machine.coherence.arbitration", "first-come, random"),
                                      Pair("machine.core_types.plain.store_buffer", "16..64")}));
    for (const char* fixed : {"hold", "home_read", "tenure"})
      EXPECT_THAT(ranges, Not(Contains(Key("machine.coherence." + std::string(fixed)))));
  }
}

TEST(Ranges, EveryBundledKeyInDoubtHasItsOwn) {
  std::size_t keys = 0;
  for (const PartKind kind : part_kinds) {
    for (const std::string& name : bundled_names("configs/" + key_of(kind) + "s")) {
      for (const UncertainKey& key : uncertain_keys(Part::load(kind, Node(name)))) {
        EXPECT_FALSE(key.has_default_range) << name << " needs an entry in `ranges` for " << key.name;
        ++keys;
      }
    }
  }
  EXPECT_GT(keys, 300);
}

TEST(Ranges, AProgramMayStillHaveAParameterOfThatName) {
  const Experiment experiment = Experiment::from_text(R"(
parts: {workload: {mine: {params: {ranges: 1}, code: "loop() { work(ranges * 1us); }"}}}
workload: {use: mine, ranges: 4})");
  EXPECT_EQ(experiment.part(0, PartKind::workload).body().find("params")->find("ranges")->text(), "4");
}

TEST(Ranges, OneThatDoesNotSuitItsKeyIsRefusedAtItsPlace) {
  const auto refused = [](const std::string& range) {
    return refusal([&] { ranges_of(machine_with("ranges: {" + range + "}")); });
  };
  EXPECT_THAT(refused("coherence.home_lookp: 1ns..2ns"),
              testing::ContainsRegex("m.yaml:6:.*mean 'coherence.home_lookup'"));
  EXPECT_THAT(refused("coherence.home_lookup: 1..2"), HasSubstr("needs a unit"));
  EXPECT_THAT(refused("coherence.home_lookup: 2ns.."), HasSubstr("one end is missing"));
  EXPECT_THAT(refused("coherence.home_lookup: [1ns..2ns]"), HasSubstr("a list takes single values"));
  EXPECT_THAT(refused("coherence.home_lookup: []"), HasSubstr("no values"));
  EXPECT_THAT(refused("coherence.arbitration: 0.5x..2x"), HasSubstr("is a word"));
  EXPECT_THAT(refused("coherence: 1ns..2ns"), HasSubstr("must be of factors"));
}

TEST(Scale, IsLogarithmicWhereItCanBe) {
  const auto middle = [](const char* range) { return spelt(amount_along(read_range(range), 0.5), 3); };
  EXPECT_EQ(middle("10..1000"), "100");
  EXPECT_EQ(middle("100ns .. 10us"), "1us");
  EXPECT_EQ(middle("0.25..1"), "0.5");
  EXPECT_EQ(middle("0..99"), "9");
  EXPECT_EQ(middle("-4..8"), "2");
}

TEST(PortableMath, AgreesWithTheLibrary) {
  for (double value = 1e-9; value < 1e18; value *= 1.7) {
    EXPECT_NEAR(natural_log(value), std::log(value), 1e-13);
    EXPECT_NEAR(exponential(std::log(value)) / value, 1, 1e-13);
  }
}

}  // namespace
}  // namespace spinlab
