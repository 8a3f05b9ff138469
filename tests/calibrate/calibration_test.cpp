#include <gmock/gmock.h>

#include "commands/calibrate/calibrate.h"
#include "commands/calibrate/handoff_meter.h"
#include "commands/calibrate/structure.h"
#include "engine/random.h"
#include "experiment/input/yaml.h"
#include "machine/handoff.h"
#include "machine/machine_file.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Node machine_file(const std::string& topology, const std::string& coherence = "") {
  const std::string costs = "load: 1ns, store: 1ns, swap: 4ns, cas: 4ns, add: 4ns}";
  return parse_yaml(
      "architecture: x86\ncore_types: {big: {gigahertz: 3, " + costs + ", little: {gigahertz: 2, " + costs +
          "}\ncoherence: {home_lookup: 5ns, owner_response: 7ns, sibling_handoff: 8ns, read_occupancy: 13ns" +
          coherence + "}\ntopology: {" + topology + "}",
      "machine");
}

// As a tool would measure it: each cell up to 2% off.
LatencyMatrix measured(const Machine& machine) {
  Random random(7);
  LatencyMatrix matrix(static_cast<int>(machine.cpus.size()));
  for (CpuId a = 0; a < matrix.size(); ++a) {
    for (CpuId b = 0; b < a; ++b) {
      const double ns = static_cast<double>(handoff_time(machine, a, b, 0)) / nanosecond;
      matrix.set(a, b, ns * (0.98 + 0.04 * random.fraction()));
    }
  }
  return matrix;
}

CalibrationRequest request_for(const Node& truth) {
  return {measured(read_machine(truth)), "m.csv", machine_file("cores_per_socket: 1"), "other"};
}

struct Shaped {
  const char* name;
  const char* topology;
  const char* coherence = "";
};

std::ostream& operator<<(std::ostream& out, const Shaped& shaped) {
  return out << shaped.name;
}

class RecoveredShape : public testing::TestWithParam<Shaped> {};

// The matrix's CPU i is the true machine's true_number(i, count).
void expect_recovered(const Shaped& shaped, const std::function<int(int, int)>& true_number) {
  const Node file = machine_file(shaped.topology, shaped.coherence);
  const Machine truth = read_machine(file);
  CalibrationRequest request = request_for(file);
  const LatencyMatrix matrix = request.matrix;
  const auto number = [&](int cpu) { return true_number(cpu, matrix.size()); };
  for (int a = 0; a < matrix.size(); ++a) {
    for (int b = 0; b < a; ++b) request.matrix.set(a, b, matrix.at(number(a), number(b)));
  }
  const Calibration calibration = calibrate(request);
  const std::vector<Cpu>& cpus = calibration.machine.cpus;
  ASSERT_EQ(cpus.size(), truth.cpus.size());
  for (const std::function<int(const Cpu&)>& level :
       std::vector<std::function<int(const Cpu&)>>{&Cpu::core, &Cpu::cluster, &Cpu::socket}) {
    for (int a = 0; a < matrix.size(); ++a) {
      for (int b = 0; b < a; ++b) {
        ASSERT_EQ(level(cpus[a]) == level(cpus[b]),
                  level(truth.cpus[number(a)]) == level(truth.cpus[number(b)]))
            << a << " and " << b;
      }
    }
  }
  EXPECT_GT(calibration.held_out.points, 0);
  EXPECT_LT(calibration.held_out.median, 0.025);
  EXPECT_LT(calibration.fitted.ninetieth_percentile, 0.04);
  for (const ClassFit& pairs : calibration.classes) EXPECT_LT(pairs.errors.median, 0.06) << pairs.name;
}

TEST_P(RecoveredShape, HasTheSameGroupsAndPredictsUnseenPairs) {
  expect_recovered(GetParam(), [](int cpu, int /*count*/) { return cpu; });
}

TEST_P(RecoveredShape, IsFoundWhenNumbersAlternateBetweenTheHalves) {
  expect_recovered(GetParam(), [](int cpu, int count) { return cpu / 2 + cpu % 2 * (count / 2); });
}

INSTANTIATE_TEST_SUITE_P(
    Calibration, RecoveredShape,
    testing::Values(
        Shaped{"Desktop", "shape: ring, stops: 8, hop: 0.5ns, cores_per_socket: 8, smt: 2, core_link: 2ns"},
        Shaped{"Mesh", "columns: 5, rows: 3, first_home: 6, hop: 2ns, cores_per_socket: 30, core_link: 4ns"},
        Shaped{"TwoChiplets",
               "cores_per_socket: 16, cluster_size: 8, smt: 2, core_link: 1.5ns, cluster_link: 16ns"},
        Shaped{"ChipletsOfThreeWithoutSmt",
               "cores_per_socket: 12, cluster_size: 3, core_link: 1.5ns, cluster_link: 16ns"},
        Shaped{"ChipletsInTwoSockets",
               "sockets: 2, socket_link: 45ns, cores_per_socket: 16, cluster_size: 4, smt: 2, core_link: "
               "2ns, cluster_link: 20ns"},
        Shaped{"ChipletsInSocketsWithTheirOwnCaches",
               "sockets: 2, socket_link: 45ns, socket_caches: true, cores_per_socket: 16, cluster_size: 4, "
               "core_link: 3ns, cluster_link: 18ns"},
        Shaped{"PairsInTwoSockets",
               "columns: 3, rows: 2, hop: 1ns, sockets: 2, socket_link: 60ns, cores_per_socket: 12, "
               "cluster_size: 2, core_link: 6ns, cluster_link: 5ns"},
        Shaped{"SocketsWithTheirOwnCaches",
               "shape: ring, stops: 8, hop: 1ns, sockets: 2, socket_link: 40ns, socket_caches: true, "
               "cores_per_socket: 8, smt: 2, core_link: 5ns",
               ", forwards_directly: false"},
        Shaped{"SocketsThatAlwaysVisitTheHome",
               "columns: 4, rows: 2, hop: 1.5ns, sockets: 2, socket_link: 70ns, cores_per_socket: 16, "
               "core_link: 5ns"},
        Shaped{"SocketsWhereOnlyTheHomeCounts",
               "sockets: 2, socket_link: 60ns, cores_per_socket: 4, core_link: 8ns",
               ", forwards_directly: false"},
        Shaped{"HybridWithSmtOnSomeCores",
               "core_link: 4ns, cores: [{cpus: [0, 1]}, {cpus: [2, 3]}, {cpus: [4, 5]}, {cpus: [6, 7]}, "
               "{cpus: [8], link: 9ns}, "
               "{cpus: [9], link: 9ns}, {cpus: [10], link: 9ns}, {cpus: [11], link: 9ns}]"},
        Shaped{"UnequalClustersOneOfThemAPair",
               "core_link: 7ns, cluster_link: 25ns, clusters: [{}, {}, {}], cores: [{count: 2, cluster: 0}, "
               "{count: 4, cluster: 1}, {count: 4, cluster: 2}]"}),
    testing::PrintToStringParamName());

Node two_groups_of_four() {
  return machine_file("cores_per_socket: 8, cluster_size: 4, core_link: 7ns, cluster_link: 25ns");
}

TEST(Calibration, ACountOfSocketsSettlesWhatTheGroupsAre) {
  CalibrationRequest request = request_for(two_groups_of_four());
  EXPECT_EQ(calibrate(request).machine.socket_count, 1);
  request.sockets = 2;
  EXPECT_EQ(calibrate(request).machine.socket_count, 2);
  request.sockets = 3;
  EXPECT_EQ(refusal([&] { calibrate(request); }), "m.csv: its latencies do not fall into 3 sockets");
}

TEST(Calibration, HeldOutErrorShowsAFitToNoise) {
  CalibrationRequest request = request_for(machine_file("cores_per_socket: 12"));
  Random random(3);
  for (CpuId a = 0; a < 12; ++a) {
    for (CpuId b = 0; b < a; ++b) request.matrix.set(a, b, 40 + 40 * random.fraction());
  }
  const Calibration calibration = calibrate(request);
  EXPECT_GT(calibration.held_out.median, 1.3 * calibration.fitted.median);
  EXPECT_THAT(calibration.warnings, testing::Contains(HasSubstr("the fit is poor")));
}

TEST(Calibration, TakesWhatAMatrixCannotShowFromTheOtherMachineAndSaysSo) {
  const Calibration calibration = calibrate(request_for(two_groups_of_four()));
  EXPECT_EQ(calibration.machine.coherence.read_occupancy, 13 * nanosecond);
  EXPECT_EQ(calibration.machine.coherence.home_lookup, 5 * nanosecond);
  EXPECT_EQ(calibration.machine.costs_of(0).cas, 4 * nanosecond);
  const Node& sources = *calibration.file.find("sources");
  EXPECT_EQ(sources.find("core_types")->text(), "estimated: as on other");
  EXPECT_THAT(sources.find("topology")->text(), StartsWith("fitted: to m.csv"));
}

TEST(Calibration, CarriesOverSourcesAndRangesExceptThoseOfTheGeometry) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.like.set("sources", Node::map({{"coherence.read_occupancy", "fitted: to a curve"},
                                         {"topology.hop", "sourced: a talk"}}));
  request.like.set("ranges",
                   Node::map({{"coherence.read_occupancy", "9ns..20ns"}, {"topology.hop", "1ns..2ns"}}));
  const Node file = calibrate(request).file;
  EXPECT_EQ(file.find("sources")->find("coherence.read_occupancy")->text(),
            "estimated: as on other (fitted to a curve)");
  EXPECT_EQ(file.find("ranges")->find("coherence.read_occupancy")->text(), "9ns..20ns");
  EXPECT_EQ(file.find("ranges")->find("topology")->text(), "0.95x..1.05x");
  EXPECT_EQ(file.find("sources")->find("topology.hop"), nullptr);
  EXPECT_EQ(file.find("ranges")->find("topology.hop"), nullptr);
}

TEST(Calibration, BorrowedFarAtomicsGiveWayWithAWarningIfTheyAreTooSlow) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.like.find("coherence")->set("atomics_place", "far");
  request.like.find("coherence")->set("far_occupancy", "200ns");
  const Calibration calibration = calibrate(request);
  EXPECT_EQ(calibration.machine.coherence.atomics_place, AtomicsPlace::near);
  EXPECT_THAT(calibration.warnings, testing::Contains(HasSubstr("atomics_place")));
}

TEST(Calibration, LinksAllowForAHandoffOfTwoTransfers) {
  CalibrationRequest request =
      request_for(machine_file("cores_per_socket: 4, cluster_size: 2, core_link: 15ns, cluster_link: 40ns"));
  request.like = parse_yaml(
      "{architecture: arm, lse: false, topology: {cores_per_socket: 1}, "
      "core_types: {a: {gigahertz: 2, load: 2ns, store: 1ns, load_exclusive: 3ns, store_exclusive: 3ns}}, "
      "coherence: {home_lookup: 5ns, owner_response: 7ns, exclusive_fetch: shared}}",
      "like");
  const Calibration calibration = calibrate(request);
  EXPECT_EQ(calibration.machine.coherence.exclusive_fetch, ExclusiveFetch::shared);
  const HandoffMeter meter(calibration.file);
  EXPECT_LT(meter.errors(request.matrix, 6).ninetieth_percentile, 0.1);
}

LatencyMatrix matrix_by(int size, const std::function<double(int, int)>& ns) {
  LatencyMatrix matrix(size);
  for (int a = 0; a < size; ++a) {
    for (int b = 0; b < a; ++b) matrix.set(a, b, ns(a, b));
  }
  return matrix;
}

TEST(Calibration, SiblingsThatADisturbanceHidFollowTheOthersNumbering) {
  const auto ns = [](int a, int b) { return a - b != 8 ? 40 : b == 0 ? 31 : 10; };
  EXPECT_EQ(find_cores(matrix_by(16, ns)).cpus.size(), 8);
}

TEST(Calibration, ACountOfThreadsSettlesWhatACoarseTimerHides) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.matrix = matrix_by(16, [](int a, int b) { return a / 8 == b / 8 ? 17 : 400; });
  request.smt = 4;
  const Machine machine = calibrate(request).machine;
  EXPECT_EQ(machine.core_count, 4);
  EXPECT_EQ(machine.cpus[3].core, machine.cpus[0].core);
  request.smt = 3;
  EXPECT_THAT(refusal([&] { calibrate(request); }), HasSubstr("16 CPUs do not make cores of 3 threads"));
}

TEST(Calibration, AFarHomeDoesNotCountTowardsAHandOffBetweenSiblings) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.matrix = matrix_by(4, [](int a, int b) { return a / 2 == b / 2 ? 20 : 50000; });
  EXPECT_NEAR(calibrate(request).machine.coherence.sibling_handoff, 20 * nanosecond, nanosecond);
}

TEST(Calibration, FindsEfficiencyClustersThatAreSlowerInsideAndGivesThemAType) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.matrix = matrix_by(24, [](int a, int b) {
    if (a < 16) return a / 2 == b / 2 ? 4 : 35;
    return b < 16 ? 39 : a / 4 == b / 4 ? 50 : 44;
  });
  const Calibration calibration = calibrate(request);
  const std::vector<Cpu>& cpus = calibration.machine.cpus;
  EXPECT_THAT(text_of(calibration_printout(calibration)),
              StartsWith("Found 24 CPUs, 16 cores, 2 clusters and 1 socket."));
  EXPECT_EQ(cpus[0].type, cpus[15].type);
  EXPECT_NE(cpus[0].type, cpus[16].type);
  EXPECT_THAT(calibration.warnings, testing::Contains(HasSubstr("two kinds")));
}

TEST(Calibration, FindsSocketsThatNoGapSetsApart) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.matrix = matrix_by(32, [](int a, int b) {
    if (a / 4 == b / 4) return 40;
    if (a / 4 == 4 && b / 4 == 3) return 250;
    return a < 16 ? 240 : 370;
  });
  EXPECT_THAT(text_of(calibration_printout(calibrate(request))),
              StartsWith("Found 32 CPUs, 32 cores, 8 clusters and 2 sockets."));
}

TEST(Calibration, WarnsOfCloseNeighboursThatTheMachineLacksThoughTheMedianIsGood) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.matrix = matrix_by(20, [](int a, int b) { return a - b == 1 ? 30 : 100; });
  const Calibration calibration = calibrate(request);
  EXPECT_LT(calibration.fitted.median, 0.1);
  EXPECT_THAT(calibration.warnings, testing::Contains(HasSubstr("badly fitted, nearest neighbours")));
}

TEST(Calibration, TheFirstClusterTakesTheTypeOfTheOtherMachinesFirstCpu) {
  CalibrationRequest request = request_for(two_groups_of_four());
  request.like = machine_file("cores: [{type: little}, {type: big}]");
  const Machine machine = calibrate(request).machine;
  EXPECT_EQ(machine.core_types[machine.cpus[3].type].name, "little");
  EXPECT_EQ(machine.core_types[machine.cpus[4].type].name, "big");
}

TEST(Calibration, CoresThatAreAllAlikeTakeTheFastestType) {
  CalibrationRequest request = request_for(machine_file("cores_per_socket: 4, core_link: 10ns"));
  request.like = machine_file("cores: [{type: little}, {type: big}]");
  const Calibration calibration = calibrate(request);
  for (const Cpu& cpu : calibration.machine.cpus)
    EXPECT_EQ(calibration.machine.core_types[cpu.type].name, "big");
  EXPECT_THAT(calibration.warnings, testing::Contains(HasSubstr("one kind of core")));
}

TEST(Calibration, FixedTimesShrinkToFitAFasterMachine) {
  CalibrationRequest request = request_for(machine_file("cores_per_socket: 4, core_link: 2ns"));
  request.like.find("coherence")->set("owner_response", "90ns");
  EXPECT_LT(calibrate(request).fitted.median, 0.02);
}

TEST(Calibration, RepeatingItOnItsOwnResultChangesNothing) {
  CalibrationRequest request = request_for(machine_file("cores_per_socket: 4, core_link: 0.2ns"));
  request.like = calibrate(request).file;
  request.like_name.clear();
  EXPECT_EQ(to_yaml(calibrate(request).file), to_yaml(request.like));
}

TEST(Calibration, TwoThreadsOfOneCoreStillMakeAMachine) {
  const Calibration calibration = calibrate(request_for(machine_file("cores_per_socket: 1, smt: 2")));
  EXPECT_EQ(calibration.machine.core_count, 1);
  EXPECT_GT(calibration.machine.from_site(0, 0), 0);
  EXPECT_THAT(calibration.warnings, testing::Contains(HasSubstr("is a guess")));
}

}  // namespace
}  // namespace spinlab
