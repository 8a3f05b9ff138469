// Fitting the contention keys, on figures simulated for a machine whose keys the fit is not told.
#include <gmock/gmock.h>

#include <cmath>
#include <cstdio>

#include "commands/probe/learn.h"
#include "experiment/runner.h"
#include "machine/contention_keys.h"
#include "numerics/quantiles.h"
#include "support/refusal.h"

namespace spinlab::probe {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

Node known_machine() {
  return Part::load(PartKind::machine, "graviton2").body();
}

// Each contention key stands this many eighths up its list of values, whatever the bundled fit says.
Node machine_at(std::size_t eighths) {
  Node file = known_machine();
  for (const ContentionKey& key : contention_keys())
    file.find("coherence")->set(key.name, key.values[key.values.size() * eighths / 8]);
  return file;
}

Node hidden_machine() {
  return machine_at(7);
}

// On a seed that the fit does not use.
std::vector<SuitePoint> observe(const Node& machine, std::vector<SuitePoint> points) {
  const Experiment suite = suite_experiment(machine, points);
  run_points(
      points.size(), [&](std::size_t i) { return suite.point(i, {{"seed", "77"}}); }, {},
      [&](const Summary& point) {
        points[point.index].ops_per_s = point.metrics.ops_per_s;
        points[point.index].fairness = point.metrics.fairness;
      });
  return points;
}

// The median error in the throughput of locks that the fit does not see.
double error_on_other_locks(const Node& machine, const std::vector<Node>& threads) {
  const auto rates = [&](const Node& file) {
    return run_all(Experiment::from_node(
        Node::map({{"machine", file},
                   {"warmup", "50us"},
                   {"duration", "200us"},
                   {"workload.think", "200ns"},
                   {"sweep", Node::map({{"lock", Node::list({"clh", "backoff", "qspinlock", "cas"})},
                                        {"threads", Node::list(threads)}})}})));
  };
  const std::vector<Summary> truth = rates(hidden_machine());
  std::vector<double> errors;
  for (const Summary& point : rates(machine))
    errors.push_back(std::abs(point.metrics.ops_per_s / truth[point.index].metrics.ops_per_s - 1));
  std::printf("Median error %.1f%%, and worst %.1f%%.\n", 100 * median(errors),
              100 * std::ranges::max(errors));
  return median(errors);
}

std::string source_of(const Node& file, const std::string& key) {
  return file.find("sources")->find(key)->text();
}

// It is too slow for the sanitizers, so .ci/run asks for it by name.
TEST(Contention, DISABLED_TheWholeSuiteRecoversAMachineOf64Cores) {
  Node file = machine_at(2);
  EXPECT_GT(error_on_other_locks(file, {"4", "16", "64"}), 0.05);
  std::printf("%s", fit_contention(file, observe(hidden_machine(), suite_points(64))).summary.c_str());
  EXPECT_LT(error_on_other_locks(file, {"4", "16", "64"}), 0.05);
}

TEST(Contention, TwoCpusDecideOnlySomeKeys) {
  Node file = known_machine();
  file.find("coherence")->set("cluster_stay", "0");
  const std::vector<SuitePoint> points{{"fitted", "add", 2},
                                       {"fitted", "cas", 2},
                                       {"fitted", "tas", 2},
                                       {"fitted", "ticket", 2},
                                       {"left_out", "mcs", 2}};
  const ContentionFit fit = fit_contention(file, observe(hidden_machine(), points));
  EXPECT_THAT(fit.summary, HasSubstr("mcs, which was left out"));
  const std::string first = contention_keys()[0].name;
  const auto time_in = [&](const Node& machine) {
    return std::stod(machine.find("coherence")->find(first)->text());
  };
  EXPECT_NEAR(time_in(file) / time_in(hidden_machine()), 1, 0.35);
  EXPECT_THAT(source_of(file, "coherence." + first), StartsWith("fitted"));
  EXPECT_EQ(source_of(file, "coherence.arbitration"), "estimated: probe needs 4 idle CPUs to decide it");
  for (const ContentionKey& key : contention_keys())
    EXPECT_NE(file.find("ranges")->find("coherence." + key.name), nullptr);
  EXPECT_EQ(file.find("ranges")->find("coherence.cluster_stay")->text(), "0ns..154ns");
  EXPECT_EQ(Part::load(PartKind::machine, file).machine().core_count, 64);
}

TEST(Suite, KeepsTheLabelsThatSavedFiguresHave) {
  std::string labels;
  for (const SuitePoint& point : suite_points(3)) labels += point.label() + ",";
  EXPECT_EQ(labels,
            "ping-pong 2,add 2,add-think 2,cas 2,cas-think 2,tas 2,tas-think 2,ttas 2,ttas-think 2,ticket "
            "2,ticket-think 2,mcs 2,mcs-think 2,");
  EXPECT_EQ(suite_points(4).size(), 13 + 12);
}

std::string printed(const std::string& rounds) {
  return "fact,name,value\nhost,arm,0\nhost,lse,1\nhost,pinned,1\nhost,sockets,1\nhost,megahertz,2500\n"
         "cost,load,1500\ncost,store,400\ncost,swap,2000\ncost,cas,2000\ncost,add,2000\ncost,fence,"
         "9000\ncost,pause,26000\n"
         "cpu,0,0\ncpu,1,1\nhandoff,1 with 0,60000\n" +
         rounds +
         "point,program,threads,cpus,repeat,ops,nanoseconds,ops_per_s,fairness,cpu_share,status\n"
         "tas 2,p0,2,2,1,1000,100000,0,1,0.4,ok\n";
}

TEST(Findings, FromAnotherHostMakeItsMachine) {
  const LearntMachine learnt =
      learn_machine(read_findings(printed("round,0,60000\nround,1,62000\n"), "a.csv"), {});
  EXPECT_EQ(learnt.calibration.machine.costs_of(0).pause, 26 * nanosecond);
  EXPECT_THAT(source_of(learnt.calibration.file, "topology"), StartsWith("fitted"));
  EXPECT_THAT(learnt.calibration.warnings, Contains(HasSubstr("did not have their CPUs to themselves")));
  EXPECT_THAT(learnt.calibration.warnings, testing::Not(Contains(HasSubstr("unstable"))));
}

TEST(Findings, HandOffsThatChangeBetweenRoundsAreCalledUnstable) {
  const LearntMachine learnt =
      learn_machine(read_findings(printed("round,0,110000\nround,1,28000\n"), "a.csv"), {});
  EXPECT_THAT(learnt.calibration.warnings, Contains(HasSubstr("28 ns at one time and 110 ns at another")));
  EXPECT_THAT(source_of(learnt.calibration.file, "topology"), StartsWith("estimated"));
}

TEST(Findings, WithALineMissingAreRefused) {
  EXPECT_THAT(refusal([] { read_findings(printed("cpu,2,2\n"), "a.csv"); }),
              HasSubstr("for each of their pairs"));
  for (const std::string key : {"load", "cas", "pause"}) {
    std::string text = printed("");
    text.replace(text.find("cost," + key), 4, "lost");
    EXPECT_THAT(refusal([&] { read_findings(text, "a.csv"); }),
                HasSubstr("a.csv: the line 'cost," + key + ",...' is missing"));
  }
}

}  // namespace
}  // namespace spinlab::probe
