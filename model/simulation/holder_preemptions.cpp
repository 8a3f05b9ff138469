#include "simulation/holder_preemptions.h"

#include "simulation/lock_ledger.h"

namespace spinlab {
namespace {

constexpr std::size_t most_listed = 2000;
// Waiters that come later than this may be past the end of what is shown.
constexpr Picoseconds pile_up_time = millisecond;

}  // namespace

void HolderPreemptionFinder::on_lock(CpuId /*cpu*/, ThreadId id, LockId lock, LockEvent event,
                                     bool /*shared*/, Picoseconds time) {
  if (event == LockEvent::wait_begins) {
    for (const int index : absences_) {
      if (index != none && found_[index].lock == lock && time - found_[index].time <= pile_up_time)
        ++found_[index].waiters;
    }
  } else if (event == LockEvent::released && absences_[id] != none && found_[absences_[id]].lock == lock) {
    found_[absences_[id]].released = time;
    absences_[id] = none;
  }
}

void HolderPreemptionFinder::on_holder_preempted(CpuId /*cpu*/, ThreadId id, LockId lock, SwitchCause cause,
                                                 Picoseconds time) {
  if (time < from_ || time >= until_ || absences_[id] != none || found_.size() == most_listed) return;
  const auto waiters = static_cast<std::size_t>(ledger_->lock(lock).waiters);
  const Picoseconds acquired =
      ledger_->account(id).held.front().since;  // its outermost lock is reported first
  absences_[id] = static_cast<int>(found_.size());
  found_.push_back({lock, acquired, time, never, cause == SwitchCause::fault_return, waiters > 0, waiters});
}

}  // namespace spinlab
