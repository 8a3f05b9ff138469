#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "coherence/protocol.h"
#include "engine/ids.h"
#include "engine/time.h"

// The moments of a run that a chapter can jump to. Each is recognised by its mechanism.
namespace spinlab::teach {

enum class MomentKind {
  start,
  miss,
  exclusive_read,
  silent_write,
  shared_read,
  invalidation,
  false_sharing,
  acquisition,
  wasted_atomic,
  stalled_holder,
  queued_release,
  cached_wait,
  rush,
  hand_off,
  failed_exclusive,
  wfe_sleep,
  wfe_wake,
  preemption,
  holder_fault,
  holder_preemption,
  absent_holder,
  fault,
  end,
};
inline constexpr std::size_t moment_kind_count = static_cast<std::size_t>(MomentKind::end) + 1;

struct Moment {
  Picoseconds begins = 0;
  Picoseconds time = 0;  // the instant that shows it best
  Picoseconds ends = 0;
  CpuId cpu = none;
  ThreadId thread = none;
  std::int64_t count = 0;  // of what, moment_table() says
  bool cut_short = false;  // by the end of the story
  // At `time`, the copies of the line in question: this CPU's, and that of the core which was last snooped
  // for it.
  LineState state = LineState::invalid;
  LineState other_state = LineState::invalid;
};

struct MomentInfo {
  MomentKind kind;
  const char* name;   // in a lesson file
  const char* title;  // these two serve a chapter that gives none
  const char* text;
  // In which kind of story an experiment with no lesson gets a chapter for it.
  enum class Notable { never, of_caches, always } notable;
};

// In the order of MomentKind.
std::span<const MomentInfo> moment_table();

// The clearest example of each kind.
using Moments = std::map<MomentKind, Moment>;

}  // namespace spinlab::teach
