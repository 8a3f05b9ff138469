#include "commands/measure/jobs.h"

#include <algorithm>

#include "engine/transformed.h"
#include "experiment/input/bundle.h"
#include "program/opcodes.h"

namespace spinlab::measure {
namespace {

// A real host needs longer than a simulation does to average out its interrupts.
constexpr Picoseconds shortest_warmup = 20 * millisecond;
constexpr Picoseconds shortest_window = 100 * millisecond;
constexpr int fewest_repeats = 3;

bool has_llsc_atomics(const Program& program) {
  return std::ranges::any_of(program.code, [&](const Instruction& i) {
    return is_exclusive(i.op) && is_atomic(program.order_sites[i.target].op);
  });
}

std::string obstacle_in(const Point& point) {
  if (!point.unsupported.empty()) return point.unsupported;
  if (!point.shared.events.empty()) return "a real kernel cannot be made to preempt a thread at a given time";
  if (point.shared.kernel.slice_extension > 0) return "the slice extension is only simulated";
  if (point.shared.kernel.steal > 0) return "stolen time is only simulated";
  if (point.shared.kernel.cpu_quota > 0)
    return "a CPU quota is only simulated; measure in a container instead";
  return "";
}

native::Translation translation(const Experiment& experiment, const Point& point, bool arm, bool llsc,
                                bool as_version_1_0) {
  if (const std::string obstacle = obstacle_in(point); !obstacle.empty()) return native::refused(obstacle);
  const Machine& machine = *point.shared.machine;
  Target target{static_cast<int>(point.shared.pinned_to.size()),
                static_cast<int>(machine.cpus.size()),
                machine.socket_count,
                arm,
                llsc,
                std::ranges::max(machine.core_types, {}, &CoreType::gigahertz).gigahertz};
  target.as_version_1_0 = as_version_1_0;
  target.allows_plain_times = origin_of(experiment.resolved()) == Origin::saved_by_1_0;
  // The resolved experiment holds every file that the code names, and changed copies of bundled locks too.
  const auto resolve = [&](const std::string& name, const Place& place) {
    const Node* locks = experiment.resolved().find("parts", "lock");
    const bool is_own = locks != nullptr && !find_bundled(folder_of(PartKind::lock), name);
    return Part::load(PartKind::lock, Node(name, place), is_own ? *locks : Node()).source();
  };
  try {
    return native::translate(compile(experiment.part(point.index, PartKind::workload).source(),
                                     experiment.part(point.index, PartKind::lock).source(), target, resolve),
                             target);
  } catch (const InputError& error) {
    return native::refused(error.what());
  }
}

}  // namespace

native::Job job_for(const Experiment& experiment, std::size_t index, bool as_version_1_0) {
  const Point point = experiment.point(index);
  const RunSpec& spec = point.shared;
  native::Job job{.label = point.params.empty() ? "all" : label_of(point.params),
                  .threads = std::max(static_cast<int>(spec.pinned_to.size()), 1),
                  .pinned = !spec.pinned_to.empty() && spec.pinned_to[0] != none,
                  .warmup = std::max(spec.warmup, shortest_warmup),
                  .window = std::max(spec.duration, shortest_window),
                  .iterations = spec.iterations,
                  .repeats = std::max(static_cast<int>(point.replicas.size()), fewest_repeats),
                  .seed = spec.seed};
  job.patience = std::max(job.patience, spec.watchdog);
  for (const CpuId cpu : job.pinned ? spec.pinned_to : spec.cpus) job.cpus.push_back(cpu);
  if (job.cpus.empty()) job.cpus = {0};

  const bool llsc = spec.program != nullptr && has_llsc_atomics(*spec.program);
  job.on_x86 = {translation(experiment, point, false, llsc, as_version_1_0)};
  job.on_arm = {translation(experiment, point, true, llsc, as_version_1_0)};
  // An x86 machine makes no choice of Arm's atomics, so any will do.
  if (spec.machine != nullptr && spec.machine->architecture == Architecture::x86)
    job.on_arm.push_back(translation(experiment, point, true, true, as_version_1_0));
  return job;
}

std::vector<native::Job> jobs_for(const Experiment& experiment, const Shard& shard) {
  return transformed(points_of(shard, experiment.size()),
                     [&](std::size_t index) { return job_for(experiment, index); });
}

}  // namespace spinlab::measure
