#include <gmock/gmock.h>

#include "machine/cpu_order.h"
#include "machine/handoff.h"
#include "machine/machine_file.h"
#include "machine/topology.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Pairs = std::initializer_list<std::pair<std::string, Node>>;

constexpr Picoseconds ns = nanosecond;

Node core_type(const char* gigahertz) {
  return Node::map({{"gigahertz", gigahertz},
                    {"load", "4 cycles"},
                    {"store", "1ns"},
                    {"swap", "5ns"},
                    {"cas", "5ns"},
                    {"add", "5ns"}});
}

// A hand-off on it is 10 ns and the distances.
Node file_with(Pairs topology) {
  return Node::map(
      {{"architecture", "arm"},
       {"core_types", Node::map({{"slow", core_type("1")}, {"fast", core_type("2")}})},
       {"coherence",
        Node::map({{"home_lookup", "4ns"}, {"owner_response", "6ns"}, {"sibling_handoff", "7ns"}})},
       {"topology", Node::map(topology)}});
}

Machine machine_with(Pairs topology) {
  return read_machine(file_with(topology));
}

std::string refusal_of(const Node& file) {
  return refusal([&] { read_machine(file); });
}

Node link(const char* from, const char* to, const char* latency) {
  return Node::map({{"from", from}, {"to", to}, {"latency", latency}});
}

Node small_mesh() {
  return file_with({{"columns", "3"},
                    {"rows", "2"},
                    {"hop", "1ns"},
                    {"cores_per_socket", "6"},
                    {"core_link", "10ns"},
                    {"home_link", "100ns"}});
}

TEST(Topology, MeshLatencyIsTheManhattanDistanceAndTheLinksAtEachEnd) {
  const Machine machine = read_machine(small_mesh());
  EXPECT_EQ(machine.home_count, 6);
  EXPECT_EQ(machine.between_cores(0, 5), 23 * ns);
  EXPECT_EQ(machine.between_cores(2, 3), 23 * ns);
  EXPECT_EQ(machine.between_cores(4, 4), 0);
  EXPECT_EQ(machine.from_site(1, 4), 111 * ns);
}

TEST(Topology, HomesAreNumberedFromTheFirstHomeOn) {
  Node file = small_mesh();
  file.find("topology")->set("first_home", "4");
  EXPECT_THAT(read_machine_layout(file).home_stops, ElementsAre(4, 5, 0, 1, 2, 3));
}

TEST(Topology, RingTakesTheShorterWayRound) {
  const Machine machine =
      machine_with({{"shape", "ring"}, {"stops", "5"}, {"hop", "1ns"}, {"cores_per_socket", "5"}});
  EXPECT_EQ(machine.between_cores(0, 2), 2 * ns);
  EXPECT_EQ(machine.between_cores(0, 4), 1 * ns);
}

TEST(Topology, GraphTakesTheFastestPathNotTheFewestLinks) {
  const Node links = Node::list({link("0", "2", "9ns"), link("0", "1", "2ns"), link("2", "1", "3ns")});
  const Machine machine =
      machine_with({{"shape", "graph"}, {"stops", "3"}, {"links", links}, {"cores_per_socket", "3"}});
  EXPECT_EQ(machine.between_cores(0, 2), 5 * ns);
}

TEST(Topology, AThousandCoreMeshNeedsOnlyThreeKeys) {
  const Machine machine =
      machine_with({{"columns", "32"}, {"rows", "16"}, {"cores_per_socket", "1024"}, {"hop", "1ns"}});
  EXPECT_EQ(machine.between_cores(0, 1), 0);
  EXPECT_EQ(machine.between_cores(0, 1023), (31 + 15) * ns);
}

TEST(Topology, CyclesFollowTheClockOfTheirCoreType) {
  const Machine machine = machine_with({{"cores", Node::list({Node(), Node::map({{"type", "fast"}})})}});
  EXPECT_EQ(machine.costs_of(0).load, 4 * ns);
  EXPECT_EQ(machine.costs_of(1).load, 2 * ns);
}

TEST(Handoff, GoesRoundTheTriangleOfRequesterHomeAndOwner) {
  EXPECT_EQ(handoff_time(read_machine(small_mesh()), 3, 5, 1), (10 + 112 + 112 + 22) * ns);
}

TEST(Handoff, VisitsTheHomeTwiceWithoutDirectForwarding) {
  Node file = small_mesh();
  file.find("coherence")->set("forwards_directly", "false");
  EXPECT_EQ(handoff_time(read_machine(file), 3, 5, 1), (10 + 4 * 112) * ns);
}

TEST(Handoff, SiblingsShareACore) {
  const Machine machine = machine_with({{"cores_per_socket", "2"}, {"smt", "2"}, {"core_link", "1ns"}});
  EXPECT_EQ(handoff_time(machine, 0, 2, 0), 7 * ns);
  EXPECT_EQ(handoff_time(machine, 0, 1, 0), 14 * ns);
}

TEST(Handoff, AClusterSettlesItsOwnTransfers) {
  const Machine machine = machine_with(
      {{"cores_per_socket", "4"}, {"cluster_size", "2"}, {"core_link", "1ns"}, {"cluster_link", "20ns"}});
  EXPECT_EQ(handoff_time(machine, 2, 3, 0), 14 * ns);
  EXPECT_EQ(handoff_time(machine, 1, 2, 0), (14 + 4 * 20) * ns);
}

TEST(Handoff, CoresOutsideEveryClusterUseTheHome) {
  const Node cores = Node::list({Node::map({{"count", "2"}}), Node::map({{"count", "2"}, {"cluster", "0"}})});
  const Machine machine =
      machine_with({{"cores", cores}, {"clusters", Node::list({Node()})}, {"home_link", "50ns"}});
  EXPECT_EQ(handoff_time(machine, 0, 1, 0), 110 * ns);
  EXPECT_EQ(handoff_time(machine, 2, 3, 0), 10 * ns);
}

TEST(Handoff, TheFarSocketCrossesToTheHomeUnlessItHasItsOwnCaches) {
  Node file = file_with({{"cores_per_socket", "2"}, {"sockets", "2"}, {"socket_link", "30ns"}});
  EXPECT_EQ(handoff_time(read_machine(file), 2, 3, 0), 70 * ns);
  file.find("topology")->set("socket_caches", "true");
  EXPECT_EQ(handoff_time(read_machine(file), 2, 3, 0), 10 * ns);
  EXPECT_EQ(handoff_time(read_machine(file), 1, 2, 0), 70 * ns);
}

Machine two_sockets_of_two_clusters_with_smt() {
  return machine_with({{"cores_per_socket", "4"}, {"cluster_size", "2"}, {"sockets", "2"}, {"smt", "2"}});
}

TEST(CpuOrder, CompactFillsACoreAClusterAndASocketInTurn) {
  EXPECT_THAT(compact_order(two_sockets_of_two_clusters_with_smt()),
              ElementsAre(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
}

TEST(CpuOrder, SpreadAlternatesSocketsThenClustersAndLeavesSiblingsForLast) {
  EXPECT_THAT(spread_order(two_sockets_of_two_clusters_with_smt()),
              ElementsAre(0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15));
}

TEST(CpuOrder, CoresFillsEverySocketBeforeAnySibling) {
  const Machine machine = two_sockets_of_two_clusters_with_smt();
  EXPECT_THAT(cores_before_siblings(machine, compact_order(machine)),
              ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

TEST(CpuOrder, FastCoresComeFirst) {
  const Machine machine = machine_with(
      {{"cores", Node::list({Node::map({{"count", "2"}}), Node::map({{"count", "2"}, {"type", "fast"}})})}});
  EXPECT_THAT(compact_order(machine), ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(spread_order(machine), ElementsAre(2, 3, 0, 1));
}

TEST(Drawing, NoTwoNodesOverlap) {
  for (const Node& file : {small_mesh(), file_with({{"shape", "ring"},
                                                    {"stops", "3"},
                                                    {"cores_per_socket", "20"},
                                                    {"cluster_size", "5"},
                                                    {"sockets", "2"}})}) {
    const std::vector<TopologyNode> nodes = build_topology(read_machine_layout(file)).nodes;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double apart = std::max(std::abs(nodes[i].x - nodes[j].x), std::abs(nodes[i].y - nodes[j].y));
        EXPECT_GE(apart, 1) << label(nodes[i]) << " and " << label(nodes[j]);
      }
    }
  }
}

TEST(Drawing, DotShowsOneLinkBetweenTwoSockets) {
  const std::string dot = machine_dot(
      file_with({{"columns", "2"}, {"cores_per_socket", "2"}, {"sockets", "2"}, {"socket_link", "30ns"}}));
  EXPECT_THAT(dot, HasSubstr("n0 -- n2 [label=\"30 ns\"]"));
  EXPECT_THAT(dot, Not(HasSubstr("n1 -- n3")));
}

TEST(Drawing, NamesStayTextInDot) {
  Node file = small_mesh();
  file.set("description", "a\"]; \\N &lt;\n");
  EXPECT_THAT(machine_dot(file), HasSubstr(R"(label="a\"]; \\N &amp;lt; ")"));
}

TEST(MachineFile, RefusesTopologiesThatDoNotFitTogether) {
  const auto core = [](Pairs keys) { return Node::list({Node::map(keys)}); };
  const std::vector<std::pair<Node, const char*>> cases{
      {file_with({}), "has no cores"},
      {file_with({{"shape", "graph"}, {"stops", "2"}, {"cores_per_socket", "2"}}),
       "no links lead from core 0 to core 1"},
      {file_with({{"shape", "graph"}, {"stops", "2"}, {"cores_per_socket", "1"}}),
       "no links lead from home 1 to core 0"},
      {file_with({{"cores_per_socket", "2"}, {"core_link", "0.6ms"}}), "over 1 ms"},
      {file_with({{"cores_per_socket", "2049"}, {"smt", "2"}}), "4098 CPUs"},
      {file_with({{"cores_per_socket", "1"}, {"columns", "4096"}, {"rows", "4096"}}), "at most 4096 stops"},
      {file_with({{"cores_per_socket", "1"}, {"stops", "4"}}), "'stops' is for a ring"},
      {file_with({{"cores_per_socket", "1"}, {"homes", Node::list()}}), "every line needs a home"},
      {file_with({{"cores_per_socket", "1"}, {"links", Node::list({link("0", "1", "1ns")})}}), "no stop 1"},
      {file_with({{"clusters", Node::list({Node()})},
                  {"cores", Node::list({Node::map({{"cluster", "0"}}), Node()})},
                  {"socket_caches", "true"}}),
       "every core to be in a cluster"},
      {file_with({{"cores_per_socket", "2"}, {"clusters", core({})}}), "goes with a list of 'cores'"},
      {file_with({{"cores", core({{"socket", "1"}})}}), "no socket 1"},
      {file_with({{"cores", core({{"cluster", "0"}})}}), "no cluster 0"},
      {file_with({{"cores", core({})}, {"clusters", core({})}}), "no core is in cluster 0"},
      {file_with({{"cores", core({{"type", "fsat"}})}}), "fast"},
      {file_with({{"cores", core({{"cpus", Node::list({"0", "0"})}})}}), "CPU 0 is listed twice"},
      {file_with({{"cores", core({{"cpus", Node::list({"0", "2"})}})}}), "no CPU 2"},
  };
  for (const auto& [file, cause] : cases) EXPECT_THAT(refusal_of(file), HasSubstr(cause));
}

TEST(MachineFile, RefusesInstructionsThatWouldTakeNoTime) {
  for (const char* key : {"load", "store", "swap", "cas", "add"}) {
    Node file = small_mesh();
    file.find("core_types")->find("slow")->set(key, Node("0", {"m.yaml", 7, 11}));
    EXPECT_THAT(refusal_of(file), HasSubstr("m.yaml:7:11: '" + std::string(key) + "' needs a cost above 0"));
  }
}

TEST(MachineFile, RefusesAHomeThatWouldTakeNoTime) {
  Node file = small_mesh();
  file.find("coherence")->set("home_lookup", Node("0", {"m.yaml", 9, 3}));
  EXPECT_THAT(refusal_of(file), HasSubstr("m.yaml:9:3"));
}

TEST(MachineFile, RefusesAMachineWithNoWayToBeAtomic) {
  Node file = small_mesh();
  file.set("lse", "false");
  EXPECT_THAT(refusal_of(file), HasSubstr("without LSE, atomics are made of exclusives"));
}

TEST(MachineFile, RefusesAnInstructionOfAnotherArchitecture) {
  Node file = small_mesh();
  file.find("core_types")->find("slow")->set("pause", "9ns");
  EXPECT_THAT(refusal_of(file), HasSubstr("this architecture has no 'pause'"));
}

TEST(MachineFile, SmtWithoutASiblingHandoffTakesTheUsualOne) {
  Node file = file_with({{"cores_per_socket", "1"}, {"smt", "2"}});
  file.find("coherence")->erase("sibling_handoff");
  EXPECT_EQ(handoff_time(read_machine(file), 0, 1, 0), 10 * ns);
}

}  // namespace
}  // namespace spinlab
