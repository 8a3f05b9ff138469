#pragma once

#include <algorithm>

#include "simulation/run_result.h"
#include "simulation/run_spec.h"

namespace spinlab {

// Adds up what happens inside the measured window. A thread's clock can be a little ahead of the queue's,
// so everything is counted by its own time.
class Meter {
 public:
  explicit Meter(const RunSpec& spec);

  [[nodiscard]] Picoseconds opens() const { return opens_; }
  [[nodiscard]] Picoseconds closes() const { return closes_; }
  [[nodiscard]] bool covers(Picoseconds time) const { return time >= opens_ && time < closes_; }
  [[nodiscard]] Picoseconds clip(Picoseconds time) const { return std::clamp(time, opens_, closes_); }
  [[nodiscard]] Picoseconds part_inside(Picoseconds began, Picoseconds ended) const {
    if (began >= opens_ && ended <= closes_ && began <= ended) [[likely]]
      return ended - began;
    return clip(ended) - clip(began);
  }

  RunResult& totals() { return totals_; }

  void count_operation(ThreadId thread, Picoseconds began, Picoseconds ended) {
    if (!covers(ended)) return;
    ++totals_.ops;
    ++totals_.ops_by_thread[thread];
    totals_.op_latency.add(ended - began);
    if (const int role = totals_.role_by_thread[thread]; role != none) totals_.roles[role].add(ended - began);
    while (ended - opens_ >= totals_.timeline_step * timeline_slices) widen_timeline();
    ++totals_.timeline[(ended - opens_) / totals_.timeline_step];
  }

  void count_requests(LineId line, Picoseconds time, std::int64_t count) {
    all_requests_ += count;
    if (covers(time)) totals_.lines[line].requests += count;
  }

  void count_line_wait(LineId line, Picoseconds began, Picoseconds ended) {
    totals_.lines[line].wait_time += part_inside(began, ended);
  }

  void give_role(ThreadId thread, int role) { totals_.role_by_thread[thread] = role; }

  // Warm-up included.
  [[nodiscard]] std::uint64_t all_requests() const { return all_requests_; }

  // The window as it stands at `now`, which is its end.
  [[nodiscard]] RunResult read(Picoseconds now) const;

 private:
  static constexpr int timeline_slices = 40;

  void widen_timeline();

  Picoseconds opens_;
  Picoseconds closes_;
  std::uint64_t all_requests_ = 0;
  RunResult totals_;
};

}  // namespace spinlab
