#include <gmock/gmock.h>

#include "commands/calibrate/handoff_meter.h"
#include "commands/probe/compare_and_swap.h"
#include "commands/probe/host_machine.h"
#include "native/runtime/host.h"

namespace spinlab::probe {
namespace {

using testing::Contains;
using testing::HasSubstr;

Calibration arm_host_without_lse(const Handoffs& handoffs) {
  const Instructions instructions{
      .arm = true,
      .has_lse = false,
      .gigahertz = 2,
      .ns = {{"load", 2}, {"store", 0.001}, {"load_exclusive", 3}, {"store_exclusive", 4}, {"isb", 12.5}}};
  return host_machine(instructions, handoffs);
}

Handoffs three_cpus() {
  return {.cpus = {0, 1, 2}, .pinned = true, .sockets = 1, .ns = {0, 50, 52, 50, 0, 54, 52, 54, 0}};
}

TEST(Probe, WhatThisHostMeasuresMakesAMachine) {
  const Instructions instructions = measure_instructions();
  const CoreCosts costs = host_machine(instructions, three_cpus()).machine.costs_of(0);
  EXPECT_GT(costs.load, 0);
  EXPECT_GT(instructions.arm ? costs.isb : costs.pause, 0);
}

TEST(Probe, ItsCompareAndSwapStoresOnlyOnAMatch) {
  std::uint64_t word = 1;
  EXPECT_FALSE(compare_and_swap(word, 0, 5, native::has_lse()));
  EXPECT_EQ(word, 1);
  EXPECT_TRUE(compare_and_swap(word, 1, 5, native::has_lse()));
  EXPECT_EQ(word, 5);
}

TEST(Probe, TheMachineHasTheMeasuredCostsAndHandoffs) {
  const Calibration host = arm_host_without_lse(three_cpus());
  const Machine& machine = host.machine;
  EXPECT_FALSE(machine.has_lse);
  EXPECT_EQ(machine.costs_of(0).isb, 12'500);
  EXPECT_EQ(machine.costs_of(0).sb, 0);
  EXPECT_GT(machine.costs_of(0).store, 0);
  EXPECT_NEAR(HandoffMeter(host.file).ns(1, 2), 54, 2);
}

TEST(Probe, SocketsThatTheLatenciesDoNotShowAreIgnored) {
  Handoffs handoffs = three_cpus();
  handoffs.sockets = 3;
  EXPECT_EQ(arm_host_without_lse(handoffs).machine.socket_count, 1);
}

TEST(Probe, WithoutPinningTheTopologyIsCalledAnEstimate) {
  Handoffs handoffs = three_cpus();
  handoffs.pinned = false;
  const Calibration calibration = arm_host_without_lse(handoffs);
  EXPECT_THAT(calibration.warnings, Contains(HasSubstr("cannot pin threads")));
  EXPECT_THAT(calibration.file.find("sources")->find("topology")->text(), testing::StartsWith("estimated"));
}

TEST(Probe, AHostTooBusyOrTooSmallToMeasureIsRefused) {
  Handoffs busy = three_cpus();
  busy.ns[1] = 0;
  EXPECT_THAT([&] { arm_host_without_lse(busy); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("CPUs 0 and 1")));
  EXPECT_THAT([] { arm_host_without_lse({.cpus = {0}, .ns = {0}}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("needs two CPUs")));
}

}  // namespace
}  // namespace spinlab::probe
