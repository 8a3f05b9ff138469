#include "commands/measure/old_repeats.h"

#include <algorithm>

#include "commands/measure/jobs.h"
#include "machine/cpu_order.h"

namespace spinlab::measure {
namespace {

// Each thread's CPU under `placement: compact`, which was the default of 1.0.
std::vector<int> packed(const RunSpec& spec) {
  std::vector<CpuId> order = compact_order(*spec.machine);
  std::erase_if(order, [&](CpuId cpu) { return std::ranges::count(spec.cpus, cpu) == 0; });
  std::vector<int> cpus(spec.pinned_to.size());
  for (std::size_t thread = 0; thread < cpus.size(); ++thread) cpus[thread] = order[thread % order.size()];
  return cpus;
}

}  // namespace

void upgrade_repeats(std::vector<Repeat>& repeats, const Experiment& experiment, std::size_t index) {
  const auto is_old = [](const Repeat& repeat) { return repeat.placed_on.empty(); };
  if (std::ranges::none_of(repeats, is_old)) return;
  const native::Job job = job_for(experiment, index);
  native::Job old_job = job_for(experiment, index, true);

  for (const std::vector<int>& cpus :
       {job.cpus, job.pinned ? packed(experiment.point(index).shared) : job.cpus}) {
    old_job.cpus = cpus;
    const std::string old_digest = digest_of(old_job);
    for (Repeat& repeat : repeats) {
      if (!is_old(repeat) || repeat.digest != old_digest) continue;
      repeat.digest = digest_of(job);
      repeat.placed_on = cpus;
    }
  }
}

}  // namespace spinlab::measure
