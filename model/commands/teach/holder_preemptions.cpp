#include "commands/teach/holder_preemptions.h"

#include <algorithm>

namespace spinlab::teach {
namespace {

// Waiters that come later than this may be past the story's end.
constexpr Picoseconds pile_up_time = 500 * microsecond;

}  // namespace

void HolderPreemptionFinder::on_lock(CpuId /*cpu*/, ThreadId thread, LockId lock, LockEvent event,
                                     bool /*shared*/, Picoseconds time) {
  if (event == LockEvent::wait_begins) threads_[thread].awaited = lock;
  if (event == LockEvent::acquired) threads_[thread] = {none, time};
  if (!current_ || current_->lock != lock) return;
  if (event != LockEvent::wait_begins) return current_.reset();
  if (time - current_->preemption.time > pile_up_time) return;
  ++current_->waiters;
  consider(*current_);
}

void HolderPreemptionFinder::on_holder_preempted(CpuId /*cpu*/, ThreadId thread, LockId lock, SwitchCause cause,
                                                 Picoseconds time) {
  if (spec_.iterations == 0 && (time < spec_.warmup || time >= spec_.end())) return;
  const auto waiters = static_cast<std::size_t>(std::ranges::count(threads_, lock, &Thread::awaited));
  current_ = {{threads_[thread].acquired, time, cause == SwitchCause::fault_return}, lock, waiters == 0, waiters};
  consider(*current_);
}

// The clearest is one after which waiters fill every CPU, where there were none before.
void HolderPreemptionFinder::consider(const Candidate& candidate) {
  const std::tuple clarity(candidate.preemption.in_fault, std::min(candidate.waiters, spec_.cpus.size()),
                           candidate.was_uncontended);
  if (clearest_ && clarity <= clarity_) return;
  clearest_ = candidate.preemption;
  clarity_ = clarity;
}

}  // namespace spinlab::teach
