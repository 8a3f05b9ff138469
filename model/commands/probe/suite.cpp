#include "commands/probe/suite.h"

#include "commands/measure/jobs.h"
#include "commands/probe/host_machine.h"
#include "experiment/input/yaml.h"

namespace spinlab::probe {
namespace {

constexpr int most_threads = 64;

// Each comes saturated and with time between its operations, since the two depend on different keys.
const Node& benchmarks() {
  static const Node all = parse_yaml(R"(
ping-pong: {workload: ping-pong}
add: {workload: refcount, workload.method: add}
add-think: {workload: refcount, workload.method: add, workload.think: 200ns}
cas: {workload: refcount, workload.method: cas}
cas-think: {workload: refcount, workload.method: cas, workload.think: 200ns}
tas: {lock: tas, workload.hold: 20ns, workload.think: 50ns}
tas-think: {lock: tas, workload.hold: 50ns, workload.think: 500ns}
ttas: {lock: ttas, workload.hold: 20ns, workload.think: 50ns}
ttas-think: {lock: ttas, workload.hold: 50ns, workload.think: 500ns}
ticket: {lock: ticket, workload.hold: 20ns, workload.think: 50ns}
ticket-think: {lock: ticket, workload.hold: 50ns, workload.think: 500ns}
mcs: {lock: mcs, workload.hold: 20ns, workload.think: 50ns}
mcs-think: {lock: mcs, workload.hold: 50ns, workload.think: 500ns}
)",
                                     "the probe's suite");
  return all;
}

}  // namespace

std::vector<SuitePoint> suite_points(int cpus) {
  std::vector<SuitePoint> points;
  for (int threads = 2; threads <= std::min(cpus, most_threads); threads *= 2) {
    for (const Node::Entry& benchmark : benchmarks().entries()) {
      if (threads == 2 || benchmark.key != "ping-pong") points.push_back({benchmark.key, threads});
    }
  }
  return points;
}

Experiment suite_experiment(const Node& machine, const std::vector<SuitePoint>& points) {
  Node cases;
  for (const SuitePoint& point : points) {
    Node& keys = cases.set(point.label(), *benchmarks().find(point.benchmark));
    keys.set("threads", std::to_string(point.threads));
    Node& cpus = keys.set("cpus", Node::list());
    for (int cpu = 0; cpu < point.threads; ++cpu) cpus.items().emplace_back(std::to_string(cpu));
  }
  return Experiment::from_node(Node::map({{"machine", machine},
                                          {"warmup", "20us"},
                                          {"duration", "100us"},
                                          {"replicas", "3"},
                                          {"start", "calm"},
                                          {"cases", cases}}));
}

std::vector<native::Job> suite_jobs(const std::vector<SuitePoint>& points) {
  // With an x86 machine, an Arm host takes whichever atomics it has.
  const Experiment experiment = suite_experiment(stand_in_machine(false, true, most_threads), points);
  std::vector<native::Job> jobs;
  for (std::size_t index = 0; index < points.size(); ++index) {
    native::Job& job = jobs.emplace_back(measure::job_for(experiment, index));
    job.label = points[index].label();
    // Many short repeats, of which some are likely to go undisturbed even on a busy host.
    job.warmup = 2 * millisecond;
    job.window = 5 * millisecond;
    job.repeats = 21;
    job.is_checked = false;
    job.needs_a_cpu_each = true;
  }
  return jobs;
}

}  // namespace spinlab::probe
