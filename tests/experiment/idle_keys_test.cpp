#include <gmock/gmock.h>

#include "experiment/experiment.h"
#include "experiment/input/yaml.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Experiment with_keys(const std::string& text, const Overrides& overrides = {}) {
  return Experiment::from_text(text, overrides, "e.yaml");
}

std::string idle_refusal(const std::string& text, const Overrides& overrides = {}) {
  return refusal([&] { return with_keys(text, overrides); });
}

TEST(IdleKeys, AreRefusedWithTheirPlaceAndTheReason) {
  for (const auto& [yaml, cause] : std::vector<std::pair<std::string, std::string>>{
           {"kernel.preempt: lazy", "e.yaml:1:1: `kernel.preempt` can have no effect: the bare kernel"},
           {"sweep: {kernel.preempt: [none, full]}", "the bare kernel"},
           {"kernel: {use: linux-7.0, cpu_period: 10ms}", "no `cpu_quota`"},
           {"machine.topology.socket_link: 50ns", "one socket"},
           {"machine.topology.cluster_link: 5ns", "no clusters"},
           {"machine: toy\nmachine.topology.hop: 5ns", "no mesh or ring"},
           {"machine.coherence: {sibling_handoff: 5ns}", "no SMT"},
           {"machine.coherence.far_occupancy: 77ns", "`near`"},
           {"machine: {use: skylake, coherence: {exclusive_hold: 77ns}}", "x86 has no exclusives"},
           {"workload: ping-pong\nlock: mcs", "`lock` can have no effect"},
           {"workload: ping-pong\nlock.spin_hint: none", "declares no lock"},
           {"workload: {params: {spare: 1}, code: 'loop() { work(1us); }'}\nworkload.spare: 2",
            "never uses it"},
           {"iterations: 5\nwarmup: 1ms", "the whole run is measured"},
           {"events: [{at: 1s, preempt: holder, for: 1ms}]", "after the run ends"}}) {
    EXPECT_THAT(idle_refusal(yaml), HasSubstr(cause)) << yaml;
  }
  EXPECT_THAT(idle_refusal("seed: 1", {{"kernel.preempt=lazy"}}), HasSubstr("--set kernel.preempt=lazy: "));
  EXPECT_THAT(idle_refusal("kernel.preempt: lazy", {{"threads=2"}}), HasSubstr("no effect"));
}

TEST(IdleKeys, AKeyThatMattersAtSomePointOrRepeatsItsValueIsAccepted) {
  for (const char* yaml :
       {"sweep: {machine.topology.sockets: [1, 2]}\nmachine.topology.socket_link: 50ns",
        "sweep: {kernel: [bare, linux-7.0]}\nkernel.preempt: full",
        "sweep: {workload: [ping-pong, critical-section]}\nlock: mcs", "kernel.preempt: none",
        "workload: ping-pong\nlock: ttas", "machine: xeon-8375c\nmachine.topology.sockets: 1"})
    EXPECT_THAT(with_keys(yaml).warnings(), IsEmpty()) << yaml;
}

TEST(IdleKeys, FlagsMayPickThePointsAtWhichOneIsIdle) {
  const std::string file = "kernel: linux-7.0\nkernel.preempt: full\nwarmup: 1ms";
  EXPECT_THAT(with_keys(file, {{"kernel=bare"}}).warnings(), ElementsAre(HasSubstr("no effect")));
  EXPECT_THAT(with_keys(file, {{"iterations=5"}}).warnings(), IsEmpty());
  EXPECT_THAT(with_keys("seed: 1", {.sets = {"kernel.preempt=full"}, .replica = 0}).warnings(), IsEmpty());
}

// As version 1.0 saved it: unmarked, and without the defaults that differ between its points.
TEST(SavedExperiments, OpenAndKeepTheDefaultsOfTheirDay) {
  Node file = Experiment::from_node(parse_yaml(R"(
machine: {use: skylake, topology: {sockets: 2}}
threads: 2
cases: {bare: {kernel.slice_extension: 5us}, quota: {kernel: linux-6.1, kernel.cpu_quota: 1}}
)",
                                               "e.yaml"))
                  .resolved();
  EXPECT_THAT(with_keys(to_yaml(file)).point(0).shared.pinned_to, ElementsAre(0, 1));
  file.erase("resolved");
  file.erase("max_duration");
  file.section("parts").section("kernel").erase("bare");
  const Experiment old = with_keys(to_yaml(file));
  EXPECT_THAT(old.point(0).shared.pinned_to, ElementsAre(0, 8));
  EXPECT_EQ(old.point(0).max_duration, 0);
  EXPECT_EQ(to_yaml(old.resolved()), to_yaml(file));
}

TEST(SavedExperiments, AQuotaOfZeroFromVersion1IsNoLimit) {
  Node file = with_keys("kernel: linux-7.0\nsweep: {kernel.cpu_quota: [2, 1]}").resolved();
  file.section("kernel").set("cpu_quota", "0");
  file.section("sweep").set("kernel.cpu_quota", Node::list({"0", "1"}));
  EXPECT_THROW(with_keys(to_yaml(file)), InputError);
  file.erase("resolved");
  const Experiment old = with_keys(to_yaml(file));
  EXPECT_EQ(old.point(0).shared.kernel.cpu_quota, 0);
  EXPECT_EQ(old.point(1).shared.kernel.cpu_quota, 1);
}

}  // namespace
}  // namespace spinlab
