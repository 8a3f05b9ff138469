#include "commands/teach/holder_preemptions.h"

#include <algorithm>

namespace spinlab::teach {
namespace {

constexpr std::size_t most_listed = 2000;
// Waiters that come later than this may be past the story's end.
constexpr Picoseconds pile_up_time = millisecond;

}  // namespace

void HolderPreemptionFinder::on_lock(CpuId /*cpu*/, ThreadId id, LockId lock, LockEvent event,
                                     bool /*shared*/, Picoseconds time) {
  Thread& thread = threads_[id];
  if (event == LockEvent::wait_begins) {
    thread.awaited = lock;
    for (const Thread& holder : threads_) {
      if (holder.absence == none) continue;
      HolderPreemption& absence = found_[holder.absence];
      if (absence.lock == lock && time - absence.time <= pile_up_time) ++absence.waiters;
    }
  } else if (event == LockEvent::acquired) {
    thread.awaited = none;
    thread.acquired = time;
  } else if (event == LockEvent::released && thread.absence != none && found_[thread.absence].lock == lock) {
    found_[thread.absence].released = time;
    thread.absence = none;
  }
}

void HolderPreemptionFinder::on_holder_preempted(CpuId /*cpu*/, ThreadId id, LockId lock, SwitchCause cause,
                                                 Picoseconds time) {
  Thread& thread = threads_[id];
  if (spec_.iterations == 0 && (time < spec_.warmup || time >= spec_.end())) return;
  if (thread.absence != none || found_.size() == most_listed) return;
  const auto waiters = static_cast<std::size_t>(std::ranges::count(threads_, lock, &Thread::awaited));
  thread.absence = static_cast<int>(found_.size());
  found_.push_back(
      {lock, thread.acquired, time, never, cause == SwitchCause::fault_return, waiters > 0, waiters});
}

}  // namespace spinlab::teach
