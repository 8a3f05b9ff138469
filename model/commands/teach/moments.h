#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "coherence/protocol.h"
#include "engine/ids.h"
#include "engine/time.h"

// The moments of a run that a chapter can jump to. Each is recognised by its mechanism.
namespace spinlab::teach {

// Every moment: its name, the stories in which an experiment with no lesson gets a chapter for it, and the
// title and text of a chapter that gives none.
// clang-format off
#define SPINLAB_MOMENTS(MOMENT) \
  MOMENT(start, always, "The start", \
    "Step forward to follow the run, or pick a chapter to jump to a moment worth seeing.") \
  MOMENT(miss, never, "A miss", "{who} lacks a line and asks its home, which takes {duration}.") \
  MOMENT(exclusive_read, never, "A lone reader", \
    "{who} reads a line that no other cache has, and so gets it Exclusive.") \
  MOMENT(silent_write, never, "A silent write", "{who} writes its Exclusive copy, which needs no message.") \
  MOMENT(shared_read, never, "A second reader", \
    "{who} reads a line from another core. Its copy is now {state}, and that core's is {other_state}.") \
  MOMENT(invalidation, never, "An invalidation", \
    "Before {who} could write, the home had to invalidate {count:other copy}.") \
  MOMENT(false_sharing, of_caches, "False sharing", \
    "{who} takes a line from a core that uses only other words on it. That has now happened {count:time}.") \
  MOMENT(acquisition, never, "Taking the lock", "{who} takes the lock.") \
  MOMENT(wasted_atomic, of_caches, "A wasted trip", \
    "{who} spends {duration} taking the line from another core, for an atomic that changes nothing.") \
  MOMENT(stalled_holder, of_caches, "The holder loses the line", \
    "{who} holds the lock, but a waiter has taken a line that it needs. Getting that back will take {duration}.") \
  MOMENT(queued_release, of_caches, "The release waits", \
    "{who}'s release waits at the home behind {count:request}, and will take {duration} in all.") \
  MOMENT(cached_wait, of_caches, "Waiting in the cache", \
    "{who} waits for {duration} by reading its own copy: {count:hit}, and no message.") \
  MOMENT(rush, of_caches, "The rush", \
    "{who}'s release is setting off {count:request} from waiters, over {duration}.") \
  MOMENT(hand_off, of_caches, "A hand-off", \
    "{who}'s release disturbs {count:waiter}, and one will have the lock {duration} after it began.") \
  MOMENT(failed_exclusive, of_caches, "A failed store-exclusive", \
    "{who} has lost the line since its load-exclusive, so its store-exclusive fails.") \
  MOMENT(wfe_sleep, never, "Dozing", "{who} dozes in WFE for {duration}.") \
  MOMENT(wfe_wake, of_caches, "Woken from WFE", \
    "After {duration} in WFE, {who} loses the line that it watched, and so wakes.") \
  MOMENT(preemption, always, "A preemption", "{who} loses its CPU for {duration}, while it holds no lock.") \
  MOMENT(holder_fault, always, "A fault in the lock", \
    "{who} takes a page fault while it holds a lock. It keeps its CPU, and releases the lock {duration} later.") \
  MOMENT(holder_preemption, always, "The holder is preempted", \
    "{who} loses its CPU for {duration} while it holds a lock.") \
  MOMENT(absent_holder, always, "Waiting in vain", \
    "{who} holds the lock but is not running, and keeps {count:other CPU} waiting.") \
  MOMENT(fault, never, "What goes wrong", "{who} takes the step after which the run goes wrong.") \
  MOMENT(end, always, "The end", "This is as far as the story goes. Compare the counts.")
// clang-format on

#define SPINLAB_KIND(name, ...) name,
enum class MomentKind { SPINLAB_MOMENTS(SPINLAB_KIND) };
#undef SPINLAB_KIND

struct MomentInfo {
  MomentKind kind;
  const char* name;  // a lesson's file has dashes for its underscores
  enum class Notable { never, of_caches, always } notable;
  const char* title;
  const char* text;
};

#define SPINLAB_ROW(name, notable, title, text) \
  MomentInfo{MomentKind::name, #name, MomentInfo::Notable::notable, title, text},
inline constexpr std::array moment_table{SPINLAB_MOMENTS(SPINLAB_ROW)};
#undef SPINLAB_ROW

struct Moment {
  Picoseconds begins = 0;
  Picoseconds time = 0;  // the instant that shows it best
  Picoseconds ends = 0;
  CpuId cpu = none;
  ThreadId thread = none;
  std::int64_t count = 0;  // of what, its text says
  bool cut_short = false;  // by the end of the story
  // At `time`, the copies of the line in question: this CPU's, and that of the core which was last snooped
  // for it.
  LineState state = LineState::invalid;
  LineState other_state = LineState::invalid;
};

// The clearest example of each kind.
using Moments = std::map<MomentKind, Moment>;

}  // namespace spinlab::teach
