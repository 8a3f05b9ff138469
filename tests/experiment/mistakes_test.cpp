#include <gmock/gmock.h>

#include "experiment/runner.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Experiment load(const std::string& text, const Overrides& overrides = {}) {
  return Experiment::from_text(text, overrides, "e.yaml");
}

std::string load_refusal(const std::string& text, const Overrides& overrides = {}) {
  return refusal([&] { return load(text, overrides); });
}

TEST(Warnings, TheCompilersComeOnceForEachPlace) {
  const Experiment experiment = load(R"(machine: toy
sweep: {threads: [1, 2]}
cases:
  a: {workload: {params: {mode: plain}, code: 'loop() { work(1us); if (mode == "fancy") fence(); }'}}
  b: {workload: {params: {mode: plain}, code: 'loop() { work(1us); if (mode == "fancy") fence(); }'}}
)");
  EXPECT_THAT(experiment.warnings(), ElementsAre(HasSubstr("e.yaml:4:"), HasSubstr("e.yaml:5:")));
  EXPECT_THAT(experiment.likely_mistakes(), ElementsAre(AllOf(HasSubstr("mode"), Not(HasSubstr("e.yaml")))));
}

TEST(Warnings, AboutAParameterReachTheResultsWithNoPath) {
  const Experiment experiment = load(R"(machine: toy
workload:
  params: {extra: none, mode: plain}
  code: 'loop() { work(100ns); if (mode == "fancy" || extra == "some") fence(); }'
)");
  EXPECT_THAT(experiment.likely_mistakes(),
              testing::UnorderedElementsAre(HasSubstr("extra"), HasSubstr("mode")));
  EXPECT_THAT(experiment.likely_mistakes(), testing::Each(Not(HasSubstr("e.yaml"))));
}

TEST(Sockets, NeedALinkAndCores) {
  const std::string two = "machine: toy\nmachine.topology.sockets: 2\n";
  EXPECT_THAT(load_refusal(two), AllOf(HasSubstr("e.yaml:2:"), HasSubstr("socket_link")));
  EXPECT_THAT(load_refusal(two + "machine.topology.socket_link: 0"), HasSubstr("socket_link"));
  EXPECT_THAT(load(two + "machine.topology.socket_link: 40ns").warnings(), IsEmpty());
  EXPECT_THAT(load_refusal(two + "machine.topology: {socket_link: 40ns, cores: [{socket: 1}]}"),
              HasSubstr("socket 0 has no cores"));
}

TEST(Placement, ByDefaultThreadsGetCoresBeforeSiblings) {
  const auto pinned = [](const std::string& keys) {
    return load("{machine: skylake, " + keys + "}").point(0).shared.pinned_to;
  };
  EXPECT_THAT(pinned("threads: 6"), ElementsAre(0, 2, 4, 6, 1, 3));
  EXPECT_THAT(pinned("threads: 2, cpus: [0, 1, 3]"), ElementsAre(0, 3));
  EXPECT_THAT(pinned("threads: 4, placement: compact"), ElementsAre(0, 1, 2, 3));
}

TEST(Warnings, ACountOfCpusThatMakesOneCoreGetsOne) {
  EXPECT_THAT(load("{machine: skylake, cpus: 2, kernel: linux-7.0}").warnings(),
              ElementsAre(HasSubstr("SMT siblings")));
  for (const std::string keys : {"threads: 1", "threads: 2", "threads: 2, placement: compact",
                                 "threads: 2, placement: spread", "cpus: [0, 1]"}) {
    EXPECT_THAT(load("{machine: skylake, " + keys + "}").warnings(), IsEmpty()) << keys;
  }
}

TEST(Cpus, AreListedAsForTaskset) {
  const auto cpus = [](const std::string& list) {
    return load("machine: m1\ncpus: " + list).point(0).shared.cpus;
  };
  EXPECT_THAT(cpus("0-3"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(cpus("0,1,4-7"), ElementsAre(0, 1, 4, 5, 6, 7));
  EXPECT_THAT(cpus("6, 1 - 2"), ElementsAre(1, 2, 6));
  EXPECT_THAT(cpus("1-7:3"), ElementsAre(1, 4, 7));
  EXPECT_THAT(cpus("[0-1, 5]"), ElementsAre(0, 1, 5));
  EXPECT_THAT(cpus("3-3"), ElementsAre(3));
  EXPECT_EQ(cpus("3").size(), 3);
}

TEST(Cpus, AListThatIsWrongSaysHow) {
  for (const auto& [list, cause] : {std::pair{"3-1", "runs backwards"},
                                    {"0-4", "limits are 0 and 3"},
                                    {"0-2,2", "CPU 2 is listed twice"},
                                    {"0,,1", "such as 0,1,4-7"},
                                    {"0..3", "such as 0,1,4-7"},
                                    {"1,002", "thousands"}}) {
    EXPECT_THAT(load_refusal(std::string("machine: toy\ncpus: ") + list), HasSubstr(cause)) << list;
  }
}

const std::string bounded = R"(machine: toy
warmup: 10us
duration: 50us
workload:
  params: {low: 1, high: 2}
  code: 'require(low <= high, "low must not exceed high"); loop() { work(100ns); }'
)";

TEST(Requirements, ACornerThatOneRulesOutIsUnsupportedAndTheRestRun) {
  const std::vector<Summary> points = run_all(load(bounded + "sweep: {workload.low: [3, 1]}"), {.jobs = 1});
  EXPECT_EQ(points[0].status, RunStatus::unsupported);
  EXPECT_THAT(points[0].reason, AllOf(HasSubstr("low must not exceed high"), Not(HasSubstr("e.yaml"))));
  EXPECT_EQ(points[1].status, RunStatus::ok);
}

TEST(Requirements, AnExperimentWithNoPointLeftIsBadInput) {
  EXPECT_THAT(load_refusal(bounded + "sweep: {workload.low: [3, 4]}"),
              AllOf(HasSubstr("e.yaml:"), HasSubstr("must not exceed")));
}

TEST(UnknownKeys, AlwaysListTheValidOnes) {
  EXPECT_THAT(load_refusal("thread: 1"), AllOf(HasSubstr("did you mean 'threads'?"), HasSubstr("replicas")));
  EXPECT_THAT(load_refusal("locks.x: 1"), AllOf(HasSubstr("did you mean 'lock.x'?"), HasSubstr("replicas")));
  EXPECT_THAT(load_refusal("kernel.premept: lazy"),
              AllOf(HasSubstr("did you mean 'preempt'?"), HasSubstr("scheduler")));
  EXPECT_THAT(load_refusal(bounded, {{"workload.lwo=1"}}), HasSubstr("low or high"));
  EXPECT_THAT(load_refusal("workload: {code: 'loop() { work(1ns); }'}", {{"workload.hold=1ns"}}),
              HasSubstr("has no `params`"));
}

const std::string described =
    "{title: Two locks, description: It wins., machine: toy, sweep: {lock: [tas, mcs]}}";

TEST(Titles, SayWhatFlagsChangedAndTheDescriptionGoes) {
  const Experiment changed = load(described, {.sets = {"machine=m1"}, .sweeps = {"lock=tas,clh"}});
  EXPECT_EQ(changed.title(), "With machine=m1, lock swept; changed from \"Two locks\"");
  EXPECT_THAT(changed.description(), Not(HasSubstr("It wins")));
  EXPECT_EQ(Experiment::from_node(changed.resolved()).title(), changed.title());
  EXPECT_EQ(load(described, {{"machine=m1", "title=Mine"}}).title(), "Mine");
}

TEST(Titles, ThatNameAReplacedValueGoToo) {
  EXPECT_THAT(load("{title: 'On a Xeon 8375C, at last', machine: xeon-8375c}", {{"machine=toy"}}).title(),
              AllOf(HasSubstr("machine=toy"), Not(HasSubstr("Xeon"))));
}

TEST(Titles, StandIfFlagsOnlyPickPointsOrMeasureThemAgain) {
  const Experiment same =
      load(described, {.sets = {"machine=Toy", "lock=mcs", "seed=2", "duration=1ms"}, .replica = 1});
  EXPECT_EQ(same.title(), "Two locks");
  EXPECT_EQ(same.description(), "It wins.");
}

TEST(Precision, IsAShareBelowOne) {
  EXPECT_DOUBLE_EQ(load("{machine: toy, precision: 2.5 %}").point(0).precision, 0.025);
  EXPECT_THAT(load_refusal("precision: 2"), HasSubstr("such as 2% or 0.02"));
}

TEST(Digests, DependOnTheRunAndNotOnHowItWasWritten) {
  const auto digest = [](const std::string& keys) { return load("machine: toy\n" + keys).point(0).digest; };
  const std::string plain = digest("workload.hold: 1us");
  EXPECT_EQ(digest("title: x\nthreads: 4\nsweep: {workload.hold: [1000 ns, 2us]}"), plain);
  EXPECT_EQ(digest("workload: {use: critical-section, name: mine, hold: 1us}"), plain);
  for (const char* key :
       {"seed: 2", "replicas: 2", "precision: 5%", "cpus: 1-3", "lock: tas", "workload.think: 7ns",
        "kernel.syscall: 7ns", "machine.coherence.hold: 7ns", "events: [{at: 1us, preempt: 0, for: 1us}]"}) {
    EXPECT_NE(digest(std::string("workload.hold: 1us\n") + key), plain) << key;
  }
  const auto with_lock = [&](const std::string& base) {
    return digest(
        "workload: {code: 'lock l: mine; loop() { acquire(l); release(l); }'}\n"
        "parts: {lock: {mine: {use: " +
        base + "}}}");
  };
  EXPECT_NE(with_lock("tas"), with_lock("mcs"));
}

}  // namespace
}  // namespace spinlab
