#include "commands/probe/suite.h"

#include "commands/measure/jobs.h"
#include "commands/probe/host_machine.h"
#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"

namespace spinlab::probe {
namespace {

constexpr int most_threads = 64;

const Node& suite_section(const std::string& name) {
  static const Node file = read_yaml(std::string(bundled_prefix) + "configs/probe.yaml");
  return *file.find(name);
}

}  // namespace

std::vector<SuitePoint> suite_points(int cpus) {
  std::vector<SuitePoint> points;
  for (int threads = 2; threads <= std::min(cpus, most_threads); threads *= 2) {
    for (const std::string group : {"hand_off", "fitted", "left_out"}) {
      if (group == "hand_off" && threads > 2) continue;
      for (const Node::Entry& benchmark : suite_section(group).entries())
        points.push_back({group, benchmark.key, threads});
    }
  }
  return points;
}

Experiment suite_experiment(const Node& machine, const std::vector<SuitePoint>& points) {
  Node file = suite_section("simulated");
  file.set("machine", machine);
  for (const SuitePoint& point : points) {
    Node& keys = file.section("cases").set(point.label(), *suite_section(point.group).find(point.benchmark));
    keys.set("threads", std::to_string(point.threads));
    Node& cpus = keys.set("cpus", Node::list());
    for (int cpu = 0; cpu < point.threads; ++cpu) cpus.items().emplace_back(std::to_string(cpu));
  }
  return Experiment::from_node(file);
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
