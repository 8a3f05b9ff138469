#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "simulation/cpu_state.h"

namespace spinlab {

// Works out when two SMT siblings' atomic polls hit their line. Each is a write, which can delay the other's
// next one, so their times are no multiples of a period.
class PollDuel {
 public:
  struct Side {
    CpuState* cpu = nullptr;
    Picoseconds due = never;            // its next poll
    Picoseconds stalled_since = never;  // if that poll has already waited, and so cannot be delayed again
    std::int64_t passes = 0;            // that have begun
  };

  // From where their Polls stand. `rival` may be null, as a lone poller can still meet an earlier write.
  PollDuel(CpuState& cpu, CpuState* rival, Picoseconds handoff)
      : last_write_(cpu.poll.last_write), handoff_(handoff), side_count_(rival == nullptr ? 1 : 2) {
    const bool leads = rival == nullptr || cpu.event < rival->event;
    sides_[0] = side_of(leads ? cpu : *rival);
    if (rival != nullptr) sides_[1] = side_of(leads ? *rival : cpu);
  }

  [[nodiscard]] std::span<const Side> sides() const { return {sides_.data(), side_count_}; }
  [[nodiscard]] SiblingWrite last_write() const { return last_write_; }

  // Until each side's next poll is the one that will miss.
  void run_to_misses(Picoseconds line_lost_at) {
    run(line_lost_at, line_lost_at, [](const Side& side) { return side.due != never; });
  }

  // The same, but only as far as the queue has got.
  void run_to_present(Picoseconds line_lost_at, const EventQueue& queue) {
    run(line_lost_at, std::min(line_lost_at, queue.now()),
        [&](const Side& side) { return side.due != never && queue.is_past(side.due, side.cpu->event); });
  }

 private:
  // Every poll before `sure_until` comes, and has the line.
  template <class Comes>
  void run(Picoseconds line_lost_at, Picoseconds sure_until, Comes comes) {
    const auto polls = [&](Side& side, const Side& rival) {
      if (side.due >= line_lost_at || !comes(side)) return false;
      if (!stalls(side)) hit(side, std::min(sure_until, rival.due));
      return true;
    };
    auto& [one, other] = sides_;
    while (other.due < one.due ? polls(other, one) : polls(one, other)) continue;
    // A poll waits for a write before it finds that the line has gone.
    if (comes(one)) stalls(one);
    if (comes(other)) stalls(other);
  }

  static Side side_of(CpuState& cpu) {
    return {&cpu, cpu.poll.resumes_at, cpu.poll.last_missed_at, cpu.poll.passes};
  }

  bool stalls(Side& side) const {
    if (side.stalled_since != never || !last_write_.delays(side.cpu->id, side.due)) return false;
    side.stalled_since = side.due;
    side.due = last_write_.visible_at;
    return true;
  }

  // One poll, and any more that come while it has the line to itself.
  void hit(Side& side, Picoseconds alone_until) {
    const Picoseconds period = side.cpu->poll.period;
    const Picoseconds left = alone_until - side.due;
    const std::int64_t hits = left <= period ? 1 : (left - 1) / period + 1;
    side.passes += hits;
    side.due += hits * period;
    side.stalled_since = never;
    last_write_ = {side.cpu->id, side.due - period + handoff_};
  }

  std::array<Side, 2> sides_;  // in the order of their events
  SiblingWrite last_write_;
  Picoseconds handoff_;
  std::size_t side_count_;
};

}  // namespace spinlab
