#include "commands/teach/moments.h"

#include <array>

namespace spinlab::teach {

std::span<const MomentInfo> moment_table() {
  using enum MomentKind;
  using Notable = MomentInfo::Notable;
  static constexpr std::array<MomentInfo, moment_kind_count> table{{
      {start, "start", "The start",
       "Step forward to follow the run, or pick a chapter to jump to a moment worth seeing.",
       Notable::always},
      {miss, "miss", "A miss", "{who} lacks a line and asks its home, which takes {duration}.",
       Notable::never},
      {exclusive_read, "exclusive-read", "A lone reader",
       "{who} reads a line that no other cache has, and so gets it Exclusive.", Notable::never},
      {silent_write, "silent-write", "A silent write",
       "{who} writes its Exclusive copy, which needs no message.", Notable::never},
      {shared_read, "shared-read", "A second reader",
       "{who} reads a line from another core. Its copy is now {state}, and that core's is {other_state}.",
       Notable::never},
      {invalidation, "invalidation", "An invalidation",
       "Before {who} could write, the home had to invalidate {count:other copy}.", Notable::never},
      {false_sharing, "false-sharing", "False sharing",
       "{who} takes a line from a core that uses only other words on it. That has now happened {count:time}.",
       Notable::of_caches},
      {acquisition, "acquisition", "Taking the lock", "{who} takes the lock.", Notable::never},
      {wasted_atomic, "wasted-atomic", "A wasted trip",
       "{who} spends {duration} taking the line from another core, for an atomic that changes nothing.",
       Notable::of_caches},
      {stalled_holder, "stalled-holder", "The holder loses the line",
       "{who} holds the lock, but a waiter has taken a line that it needs. Getting that back will take "
       "{duration}.",
       Notable::of_caches},
      {queued_release, "queued-release", "The release waits",
       "{who}'s release waits at the home behind {count:request}, and will take {duration} in all.",
       Notable::of_caches},
      {cached_wait, "cached-wait", "Waiting in the cache",
       "{who} waits for {duration} by reading its own copy: {count:hit}, and no message.",
       Notable::of_caches},
      {rush, "rush", "The rush",
       "{who}'s release is setting off {count:request} from waiters, over {duration}.", Notable::of_caches},
      {hand_off, "hand-off", "A hand-off",
       "{who}'s release disturbs {count:waiter}, and one will have the lock {duration} after it began.",
       Notable::of_caches},
      {failed_exclusive, "failed-exclusive", "A failed store-exclusive",
       "{who} has lost the line since its load-exclusive, so its store-exclusive fails.", Notable::of_caches},
      {wfe_sleep, "wfe-sleep", "Dozing", "{who} dozes in WFE for {duration}.", Notable::never},
      {wfe_wake, "wfe-wake", "Woken from WFE",
       "After {duration} in WFE, {who} loses the line that it watched, and so wakes.", Notable::of_caches},
      {preemption, "preemption", "A preemption",
       "{who} loses its CPU for {duration}, while it holds no lock.", Notable::always},
      {holder_fault, "holder-fault", "A fault in the lock",
       "{who} takes a page fault while it holds a lock. It keeps its CPU, and releases the lock {duration} "
       "later.",
       Notable::always},
      {holder_preemption, "holder-preemption", "The holder is preempted",
       "{who} loses its CPU for {duration} while it holds a lock.", Notable::always},
      {absent_holder, "absent-holder", "Waiting in vain",
       "{who} holds the lock but is not running, and keeps {count:other CPU} waiting.", Notable::always},
      {fault, "fault", "What goes wrong", "{who} takes the step after which the run goes wrong.",
       Notable::never},
      {end, "end", "The end", "This is as far as the story goes. Compare the counts.", Notable::always},
  }};
  return table;
}

}  // namespace spinlab::teach
