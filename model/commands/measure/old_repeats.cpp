#include "commands/measure/old_repeats.h"

#include <algorithm>

#include "commands/measure/jobs.h"

namespace spinlab::measure {

void upgrade_repeats(std::vector<Repeat>& repeats, const Experiment& experiment, std::size_t index) {
  const auto is_old = [](const Repeat& repeat) { return repeat.placed_on.empty(); };
  if (std::ranges::none_of(repeats, is_old)) return;
  const native::Job job = job_for(experiment, index);
  native::Job old_job = job_for(experiment, index, true);
  // Its default placement was `compact`.
  const std::vector<CpuId> compact = experiment.point(index, {{"placement", "compact"}}).shared.pinned_to;

  for (const std::vector<int>& cpus :
       {job.cpus, job.pinned ? std::vector<int>(compact.begin(), compact.end()) : job.cpus}) {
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
