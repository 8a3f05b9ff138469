#include "experiment/experiment.h"

#include <gmock/gmock.h>

#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "experiment/metric_test.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

Experiment on_toy(const std::string& yaml, const Overrides& overrides = {}) {
  return Experiment::from_text(yaml + "\nmachine: toy\n", overrides, "e.yaml");
}

std::string refusal_of(const std::string& yaml, const Overrides& overrides = {}) {
  return refusal([&] { return on_toy(yaml, overrides); });
}

Texts labels(const Experiment& experiment) {
  Texts result(experiment.size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = label_of(experiment.point(i).params);
  return result;
}

// Resolving must keep the points, and be the end of the road.
void expect_resolves(const Experiment& experiment) {
  const std::string text = to_yaml(experiment.resolved());
  const Experiment again = Experiment::from_text(text, {}, "/nowhere/e.yaml");
  EXPECT_EQ(to_yaml(again.resolved()), text);
  ASSERT_EQ(labels(again), labels(experiment));
  for (std::size_t i = 0; i < experiment.size(); ++i) {
    const RunSpec a = experiment.point(i).shared;
    const RunSpec b = again.point(i).shared;
    EXPECT_TRUE(a.program->registers == b.program->registers && a.pinned_to == b.pinned_to &&
                a.duration == b.duration && a.iterations == b.iterations && a.kernel.hz == b.kernel.hz &&
                a.machine->core_to_core == b.machine->core_to_core)
        << "point " << i << " of\n"
        << text;
    EXPECT_EQ(again.point(i).digest, experiment.point(i).digest) << "point " << i << " of\n" << text;
  }
}

TEST(Experiment, PointsAreTheCrossProductOfCasesAndSweeps) {
  EXPECT_THAT(
      labels(on_toy(
          "sweep: {lock: [TAS, mcs], workload.hold: [1_000 ns]}\ncases: {a: {seed: 2}, b: {seed: 3}}")),
      ElementsAre("case=a lock=tas workload.hold=1us", "case=a lock=mcs workload.hold=1us",
                  "case=b lock=tas workload.hold=1us", "case=b lock=mcs workload.hold=1us"));
}

TEST(Experiment, DottedKeysApplyFromFileToCaseToSweepToFlag) {
  const auto hz = [](const std::string& more, const Overrides& overrides = {}) {
    return on_toy("kernel: {use: linux-7.0, hz: 100}\n" + more, overrides).point(0).shared.kernel.hz;
  };
  const std::string file = "kernel.hz: 200\n";
  const std::string cases = "cases: {a: {kernel.hz: 300}}\n";
  const std::string sweep = "sweep: {kernel.hz: [400]}\n";
  EXPECT_THAT((std::vector{hz(""), hz(file), hz(cases + file), hz(sweep + cases + file),
                           hz(sweep + cases + file, {{"kernel.hz=500"}})}),
              ElementsAre(100, 200, 300, 400, 500));
}

TEST(Experiment, ReplacingAPartKeepsDottedKeysButDropsItsUseWithAWarning) {
  const Experiment experiment =
      on_toy("kernel: {use: linux-7.0, tick: 77us}\nkernel.hz: 123", {{"kernel=linux-6.1"}});
  EXPECT_EQ(experiment.point(0).shared.kernel.hz, 123);
  EXPECT_NE(experiment.point(0).shared.kernel.tick, 77 * microsecond);
  EXPECT_THAT(experiment.warnings(), ElementsAre(HasSubstr("e.yaml:1:9 drops the overrides")));
}

TEST(Experiment, AnEventAfterTheRunGetsAWarning) {
  const std::string event = "events: [{at: 5ms, preempt: holder, for: 1ms}]\n";
  EXPECT_THAT(on_toy(event + "sweep: {duration: [2ms, 3ms, 4ms]}").warnings(),
              ElementsAre(HasSubstr("after the run ends")));
  EXPECT_THAT(on_toy(event + "duration: 4.5ms").warnings(), ElementsAre());
  EXPECT_THAT(on_toy(event + "iterations: 100").warnings(), ElementsAre());
}

TEST(Experiment, APartDefinedUnderPartsTakesItsNameThere) {
  const Experiment experiment =
      on_toy("parts: {lock: {mine: {code: 'acquire() {} release() {}'}}}\nlock: mine");
  EXPECT_THAT(label_of(experiment.constants()), HasSubstr("lock=mine"));
}

TEST(Experiment, SetDropsASweepAndABaselineOnItsKey) {
  const Experiment experiment =
      on_toy("sweep: {lock: [tas, mcs], threads: [1, 2]}\nbaseline: {lock: tas}", {{"lock=clh"}});
  EXPECT_THAT(labels(experiment), ElementsAre("threads=1", "threads=2"));
  EXPECT_FALSE(experiment.has_baseline());
}

TEST(Experiment, ABaselineLeavesTheOtherAxesEqual) {
  const Experiment experiment =
      on_toy("sweep: {workload.hold: [0, 1us], threads: [1, 2, 3]}\nbaseline: {workload.hold: 1000ns}");
  EXPECT_EQ(experiment.baseline_of(1), 4);
  EXPECT_EQ(experiment.baseline_of(5), 5);
}

TEST(Experiment, ADefaultThatDiffersIsAColumn) {
  const Experiment experiment = on_toy("kernel: linux-7.0\nsweep: {threads: [4, 5]}");
  EXPECT_THAT(labels(experiment),
              ElementsAre("threads=4 warmup=2ms duration=20ms", "threads=5 warmup=500ms duration=2s"));
}

TEST(Experiment, AWorkloadsDefaultsYieldToTheExperiment) {
  const std::string workload =
      "workload: {use: counter, defaults: {kernel: linux-7.0, kernel.hz: 111, iterations: 5, threads: 2}}\n";
  const RunSpec plain = on_toy(workload).point(0).shared;
  EXPECT_EQ(plain.kernel.hz, 111);
  EXPECT_EQ(plain.iterations, 5);
  EXPECT_EQ(plain.warmup, 0);
  const RunSpec chosen = on_toy(workload + "kernel: bare\nduration: 1ms").point(0).shared;
  EXPECT_EQ(chosen.kernel.hz, 0);
  EXPECT_EQ(chosen.iterations, 0);
  EXPECT_EQ(chosen.pinned_to.size(), 2);
}

// Its default lock waits for `low` to `high`, and has its `low` tuned.
const std::string tuned = R"(
parts:
  lock:
    timed:
      params: {low: 10ns, high: 1us}
      code: 'require(low <= high, "low is too high"); acquire() { work(low); work(high); } release() {}'
  workload:
    tuning: {use: critical-section, defaults: {lock: {use: timed, low: 1us}}}
)";

// Each point's value of one of its lock's parameters, which must be the same from the resolved file.
Texts lock_params(const std::string& param, const std::string& yaml, const Overrides& overrides = {}) {
  const auto values_in = [&](const Experiment& experiment) {
    Texts values;
    for (std::size_t point = 0; point < experiment.size(); ++point) {
      const Part lock = experiment.part(point, PartKind::lock);
      const Node* value = lock.body().find("params")->find(param);
      values.push_back(value != nullptr ? value->text() : "none");
    }
    return values;
  };
  const Experiment experiment = on_toy(tuned + yaml, overrides);
  expect_resolves(experiment);
  EXPECT_EQ(values_in(Experiment::from_node(experiment.resolved())), values_in(experiment)) << yaml;
  return values_in(experiment);
}

TEST(Experiment, NamingTheDefaultPartChangesNothing) {
  const std::string file = tuned + "workload: tuning\ntitle: Mine";
  EXPECT_EQ(to_yaml(on_toy(file, {{"lock=timed"}}).resolved()), to_yaml(on_toy(file).resolved()));
  EXPECT_THAT(lock_params("low", "workload: tuning\nlock: {use: timed, high: 2us}"), ElementsAre("1us"));
  EXPECT_THAT(lock_params("low", "workload: tuning\nsweep: {lock: [tas, timed]}"),
              ElementsAre("none", "1us"));
  EXPECT_THAT(lock_params("low", "workload: tuning\nlock: tas\ncases: {a: {}, b: {lock: timed}}"),
              ElementsAre("none", "1us"));
  EXPECT_THAT(lock_params("low", "lock: timed\nsweep: {workload: [tuning, critical-section]}"),
              ElementsAre("1us", "10ns"));
  EXPECT_THAT(lock_params("low", "sweep: {workload: [tuning, critical-section], lock: [timed, tas]}"),
              ElementsAre("1us", "none", "10ns", "none"));
}

TEST(Experiment, NamingThePartInUseChangesNothing) {
  const std::string file = "lock: {use: timed, low: 50ns}\n";
  EXPECT_THAT(lock_params("low", file, {{"lock=timed"}}), ElementsAre("50ns"));
  EXPECT_THAT(lock_params("low", file, {{"lock={use: timed, high: 2us}"}}), ElementsAre("50ns"));
  EXPECT_THAT(lock_params("high", file, {{"lock={use: timed, high: 2us}"}}), ElementsAre("2us"));
  EXPECT_THAT(lock_params("low", file, {.sweeps = {"lock=timed,tas"}}), ElementsAre("50ns", "none"));
  EXPECT_THAT(lock_params("low", file + "cases: {a: {lock: timed}, b: {lock: {use: timed, low: 7ns}}}"),
              ElementsAre("50ns", "7ns"));
  EXPECT_THAT(
      lock_params("low", "cases: {a: {lock: {use: timed, low: 7ns}}, b: {lock: tas}}", {{"lock=timed"}}),
      ElementsAre("7ns", "10ns"));
  EXPECT_THAT(on_toy(tuned + file, {{"lock=timed"}}).warnings(), ElementsAre());
  const Experiment workloads = on_toy("workload: {use: critical-section, hold: 7us}",
                                      {.sweeps = {"workload=Critical-Section,counter"}});
  EXPECT_EQ(workloads.part(0, PartKind::workload).body().find("params")->find("hold")->text(), "7us");
  expect_resolves(workloads);
}

TEST(Experiment, ADefaultGivesWayToAKeyThatItWouldRuleOut) {
  EXPECT_THAT(lock_params("low", "workload: tuning\nlock.high: 2us"), ElementsAre("1us"));
  EXPECT_THAT(lock_params("low", "workload: tuning\nlock.high: 100ns"), ElementsAre("10ns"));
  EXPECT_THAT(lock_params("low", "workload: tuning\nsweep: {lock.high: [100ns, 2us]}"),
              ElementsAre("10ns", "10ns"));
  EXPECT_THAT(on_toy(tuned + "workload: tuning\nlock.high: 100ns").warnings(),
              ElementsAre(HasSubstr("`lock.low`")));
  EXPECT_THAT(refusal_of(tuned + "workload: tuning\nlock.high: 5ns"), HasSubstr("low is too high"));
}

TEST(Experiment, SeveralCasesCanBePicked) {
  const std::string file = "cases: {a: {}, b: {}, 'c, d': {}}\nbaseline: {case: b}";
  EXPECT_THAT(labels(on_toy(file, {.case_name = "b, a"})), ElementsAre("case=a", "case=b"));
  EXPECT_TRUE(on_toy(file, {.case_name = "b,a"}).has_baseline());
  EXPECT_THAT(labels(on_toy(file, {.case_name = "c, d,a"})), ElementsAre("case=a", "case=c, d"));
  EXPECT_THAT(refusal_of(file, {.case_name = "a,e,b"}), HasSubstr("unknown case 'e'"));
  EXPECT_THAT(refusal_of(file, {.case_name = "a,"}), HasSubstr("unknown case ''"));
}

TEST(Experiment, ItsRequirementsAreCheckedAndKeptButChangeNoRun) {
  const std::string locks = "sweep: {lock: [tas, mcs]}\nbaseline: {lock: tas}\n";
  const std::string file = locks + "require: [speedup>=0.95, wait_p99_ns<1us]";
  const std::vector<MetricTest> tests = requirements_of(Experiment::from_node(on_toy(file).resolved()));
  ASSERT_EQ(tests.size(), 2);
  EXPECT_EQ(tests[1].figure, 1000);
  EXPECT_EQ(on_toy(file).point(0).digest, on_toy(locks).point(0).digest);
  EXPECT_EQ(requirements_of(on_toy(file, {{"lock=tas"}})).size(), 1);
  EXPECT_THAT(refusal_of("require: fairnes>0.9"), AllOf(HasSubstr("e.yaml:1:10"), HasSubstr("'fairness'")));
  EXPECT_THAT(refusal_of("require: speedup>1"), HasSubstr("needs a `baseline`"));
}

TEST(Experiment, ThreadsArePinnedRoundTheAllowedCpus) {
  EXPECT_THAT(
      on_toy("kernel: linux-7.0\ncpus: [3, 1]\nthreads: 3\nplacement: compact").point(0).shared.pinned_to,
      ElementsAre(1, 3, 1));
  EXPECT_THAT(on_toy("kernel: linux-7.0\ncpus: 2").point(0).shared.pinned_to, ElementsAre(none, none));
}

TEST(Experiment, APickedReplicaKeepsItsStart) {
  const Point point = on_toy("", {.replica = 3}).point(0);
  ASSERT_EQ(point.replicas.size(), 1);
  EXPECT_EQ(point.spec(point.replicas[0]).replica, 3);
  EXPECT_EQ(point.spec(point.replicas[0]).start, Start::stampede);
}

TEST(Experiment, PointsShareMachinesAndPrograms) {
  const Experiment experiment = on_toy("sweep: {seed: [1, 2]}");
  EXPECT_EQ(experiment.point(0).shared.machine, experiment.point(1).shared.machine);
  EXPECT_EQ(experiment.point(0).shared.program, experiment.point(1).shared.program);
}

TEST(Experiment, AtomicsThatTheMachineLacksAreUnsupported) {
  EXPECT_THAT(on_toy("machine.lse: false\natomics: lse").point(0).unsupported, HasSubstr("no LSE"));
}

TEST(Experiment, BadInputIsRefusedWithItsPlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"treads: 4", "e.yaml:1:1: unknown key 'treads'; did you mean 'threads'?"},
      {"lock: tickt", "e.yaml:1:7: unknown lock 'tickt'; did you mean 'ticket'?"},
      {"worklaod.hold: 1us", "did you mean 'workload.hold'?"},
      {"workload.hodl: 1us", "did you mean 'hold'?"},
      {"workload.hold: 50", "a unit"},
      {"workload.hold: 1,5us", "decimal"},
      {"machine.coherence.hodl: 1ns", "e.yaml:1:1: unknown key 'hodl'"},
      {"machine.lse.x: 1", "'lse' has no keys inside it"},
      {"threads: 5", "e.yaml:1:10: 5 threads are more than the 4 CPUs"},
      {"cpus: [0, 4]", "e.yaml:1:11: '4' is out of range"},
      {"home: 9", "homes are numbered"},
      {"replica: 6", "from 0 to 5"},
      {"duration: 1ms\niterations: 5", "not both"},
      {"events: [{at: 1ms, preempt: 4, for: 1ms}]", "no thread 4"},
      {"sweep: {threads: []}", "no values"},
      {"sweep: {threads: [1, 1]}", "twice"},
      {"sweep: {title: [a]}", "unknown key 'title'"},
      {"sweep: {lock: [postgres, tas]}\nlock.test_first: true", "`cases`"},
      {"sweep: {lock: [tas]}\nbaseline: {lock: mcs}", "not a value of 'lock'"},
      {"baseline: {lock: tas}", "not an axis"},
      {"lock: {params: {a: 1}}", "'code' is missing"},
      {"lock:\n  code: |\n    acquire() {}\n    release() { stoer(); }", "e.yaml:4:17"},
  };
  for (const auto& [yaml, cause] : refusals) EXPECT_THAT(refusal_of(yaml), HasSubstr(cause)) << yaml;
}

TEST(Experiment, ABadFlagIsNamed) {
  EXPECT_THAT(refusal_of("", {{"threads=x"}}), HasSubstr("--set threads=x: expected a whole number"));
  EXPECT_THAT(refusal_of("", {{"threads"}}), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(refusal_of("", {{"threads=1"}, {"threads=1,2"}}), HasSubstr("both --set and --sweep"));
  EXPECT_THAT(refusal_of("cases: {stock: {}}", {.case_name = "stok"}), HasSubstr("did you mean 'stock'?"));
}

TEST(Experiment, AnErrorAtTheLastPointIsFoundOnLoading) {
  EXPECT_THAT(refusal_of("sweep: {threads: [1, 2, 9]}"),
              AllOf(HasSubstr("e.yaml:1:25"), HasSubstr("at the point threads=9")));
}

TEST(Experiment, ASweepPastTheLimitIsRefused) {
  std::string values = "0";
  for (int i = 1; i <= 100; ++i) values += "," + std::to_string(i);
  EXPECT_THAT(refusal_of("", {.sweeps = {"seed=" + values, "home=" + values, "threads=" + values}}),
              HasSubstr("limit of 1000000 points"));
}

TEST(Experiment, TooManyLinesForTheCoresAreRefused) {
  EXPECT_THAT(refusal_of("machine.topology.cores_per_socket: 1024\nworkload: {code: 'shared a[40000]; loop() "
                         "{ load(a[0]); }'}"),
              HasSubstr("times 1024 cores is over the limit"));
}

TEST(Experiment, APathIsRelativeToTheFileThatNamesIt) {
  ScratchFolder folder;
  folder.write("my parts/base.yaml", "use: linux-7.0\nhz: 123\n");
  folder.write("my parts/mine.yaml", "use: base.yaml\n");
  const Experiment experiment =
      Experiment::load(folder.write("e.yaml", "machine: toy\nsweep: {kernel: [my parts/mine.yaml, bare]}\n"));
  EXPECT_EQ(experiment.point(0).shared.kernel.hz, 123);
  EXPECT_THAT(experiment.replay_arguments(0, 2),
              HasSubstr("--set 'kernel=" + folder.path("my parts/mine.yaml") + "' --replica 2"));
  EXPECT_THAT(to_yaml(experiment.resolved()), testing::Not(HasSubstr(folder.path())));
  expect_resolves(experiment);
}

TEST(Experiment, ALockFileThatCodeNamesIsWrittenIntoTheResolvedFile) {
  ScratchFolder folder;
  const std::string path = folder.write(
      "e.yaml",
      "machine: toy\nworkload: {code: 'lock a: \"mine.yaml\"; loop() { acquire(a); release(a); }'}");
  folder.write("mine.yaml", "use: tas\n");
  const Experiment before = Experiment::load(path);
  folder.write("mine.yaml", "use: mcs\n");
  EXPECT_NE(to_yaml(Experiment::load(path).resolved()), to_yaml(before.resolved()));
  expect_resolves(before);
}

TEST(Experiment, TwoLockFilesThatCodeCallsByOneNameAreRefused) {
  ScratchFolder folder;
  const std::string workload = "code: 'lock a: \"mine.yaml\"; loop() { acquire(a); release(a); }'";
  const std::string sweep =
      "workload=" + folder.write("a/w.yaml", workload) + "," + folder.write("b/w.yaml", workload);
  folder.write("a/mine.yaml", "use: tas\n");
  folder.write("b/mine.yaml", "use: mcs\n");
  EXPECT_THAT(refusal_of("", {.sweeps = {sweep}}), HasSubstr("two different locks are called 'mine.yaml'"));
}

TEST(Experiment, ASweepOfDurationsDoesNotSilentlyDropAFlagsIterations) {
  EXPECT_THAT(refusal_of("", {.sets = {"iterations=4"}, .sweeps = {"duration=1ms,2ms"}}),
              HasSubstr("not both"));
}

TEST(Experiment, ACycleOfUseIsRefused) {
  ScratchFolder folder;
  folder.write("b.yaml", "use: a.yaml\n");
  EXPECT_THAT(refusal_of("lock: " + folder.write("a.yaml", "use: b.yaml\n")), HasSubstr("cycle"));
}

TEST(Experiment, TheResolvedFileHasTheSamePoints) {
  const std::string workload = "{use: counter, defaults: {kernel: linux-7.0, kernel.hz: 111, lock: mcs}}";
  expect_resolves(on_toy(""));
  expect_resolves(on_toy("kernel: linux-6.1\nkernel.hz: 100\nworkload.hold: 50 ns"));
  expect_resolves(on_toy("cpus: [0, 2]\nevents: [{at: 1ms, preempt: holder, for: 1ms}]"));
  expect_resolves(
      on_toy("cases: {a: {lock: tas, threads: 2}, b: {iterations: 7}, c: {lock: {use: tas, spin_hint: "
             "none}}}\nduration: 3ms"));
  expect_resolves(
      on_toy("sweep: {lock: [tas, mine]}\nparts: {lock: {mine: {use: postgres, test_first: "
             "true}}}\nbaseline: {lock: tas}"));
  expect_resolves(on_toy("workload: " + workload));
  expect_resolves(on_toy("cases: {a: {workload: " + workload + "}, b: {workload: ping-pong}, c: {}}"));
}

TEST(Experiment, ACasesCopyOfADefaultPartDoesNotBecomeTheDefault) {
  for (const char* copy : {"workload: {use: critical-section, hold: 1us}",
                           "lock: {use: ttas, spin_hint: none}", "kernel: {use: bare, syscall: 1us}"})
    expect_resolves(on_toy(std::string("cases: {usual: {}, changed: {") + copy + "}}"));
  expect_resolves(on_toy("cases: {a: {}, b: {lock: mcs}}\nparts: {lock: {ttas: {use: ticket}}}"));
  expect_resolves(
      on_toy("sweep: {workload: [critical-section, pgbench]}\nparts: {lock: {ttas: {use: ticket}}}"));
}

TEST(Part, EveryBundledOneLoadsFromItsOwnDefinition) {
  for (const PartKind kind : part_kinds) {
    for (const std::string& name : bundled_names(folder_of(kind))) {
      const Node definition = Part::load(kind, name).definition();
      EXPECT_TRUE(Part::load(kind, parse_yaml(to_yaml(definition), "a.yaml")).definition() == definition)
          << name;
    }
  }
}

TEST(Part, AnOverrideLosesTheSourceOfTheFigureThatItReplaces) {
  Part part = Part::load(PartKind::kernel,
                         parse_yaml("{syscall: 1us, tick: 1us, sources: {syscall: a, tick: b}}", "k"));
  part.set({"tick", "2us"});
  EXPECT_TRUE(*part.definition().find("sources") == Node::map({{"syscall", "a"}}));
}

}  // namespace
}  // namespace spinlab
