#pragma once

#include <bitset>
#include <map>
#include <set>
#include <utility>

#include "commands/teach/moments.h"
#include "commands/teach/run_state.h"
#include "commands/teach/scope.h"
#include "commands/teach/wording.h"

namespace spinlab::teach {

class MomentFinder {
 public:
  // `run` must be as it was just before each event that is passed to notice().
  MomentFinder(const Names& names, const RunState& run, const Scope& scope)
      : names_(names), run_(run), scope_(scope) {}

  void notice(const Event& event);
  // Call this once, at the end of the story.
  Moments finish(Picoseconds time);

 private:
  // One request, from its issue until its line is used.
  struct Trip {
    Moment moment;  // `time` is when it reached the home, and `count` how many were served first
    Served turn;
  };

  // What one CPU is in the middle of.
  struct Watch {
    std::map<LineId, Trip> trips;  // those in flight
    std::optional<Moment> hits;    // while waiting for a lock
    std::pair<bool, int>
        clarity;  // of the best of those hits: whether the home was idle, and the line's copies
    std::set<LineId> taken_by_waiter;  // since it took its lock
    LineId last_line = none;
    std::optional<Moment> doze;
    std::optional<Moment> holder_fault;
    std::map<LineId, std::bitset<line_bytes / word_bytes>> words_used;
  };

  // From the start of a release until the start of the next.
  struct Release {
    LockId lock = 0;
    Moment hand_off;
    std::optional<Moment> rush;
    std::set<CoreId> disturbed;
    std::set<ThreadId> waiters;  // when the lock came free
    std::set<CpuId> rivals;      // those of them that have asked for its line since
    std::size_t longest_queue = 0;
    LineId line = none;  // that the release wrote
    bool handed_over = false;
  };

  void on(const auto& /*other*/) {}
  void on(const Step& step);
  void on(const Issued& request);
  void on(const Queued& request);
  void on(const Served& turn);
  void on(const Delivered& message);
  void on(const CopyChanged& change);
  void on(const LockChanged& change);
  void on(const Trapped& trap);
  void on(const SwitchedIn& change);
  void on(const SwitchedOut& change);
  void on_answer(const Step& step, const Trip& trip, Watch& watch);
  Trip* trip_of(const Request& request);
  void on_wake(CpuId cpu);
  void on_release(const LockChanged& change);

  [[nodiscard]] Moment now(CpuId cpu) const { return {now_, now_, now_, cpu, run_.cpu(cpu).thread}; }
  void offer(MomentKind kind, const Moment& moment) { offer(kind, moment, moment.count); }
  void offer(MomentKind kind, Moment moment, std::int64_t rank);
  void offer_absence(const Moment& absence);

  const Names& names_;
  const RunState& run_;
  const Scope& scope_;
  Picoseconds now_ = 0;
  std::map<CpuId, Watch> watches_;
  std::optional<Release> release_;
  std::map<ThreadId, Moment> absences_;  // of preempted threads
  std::int64_t false_sharings_ = 0;
  Moments found_;
  std::map<MomentKind, std::int64_t> ranks_;
};

}  // namespace spinlab::teach
