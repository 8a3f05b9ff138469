#pragma once

#include <algorithm>

#include "engine/time.h"

namespace spinlab {

// What the watchdog must know to tell a long wait from an endless one.
class RunProgress {
 public:
  [[nodiscard]] Picoseconds last_operation() const { return last_operation_; }
  // The longest single work, sleep or stall so far.
  [[nodiscard]] Picoseconds longest_delay() const { return longest_delay_; }
  // When the last timed call or scripted preemption will be over.
  [[nodiscard]] Picoseconds kernel_delays_end() const { return kernel_delays_end_; }

  void note_operation(Picoseconds time) { last_operation_ = std::max(last_operation_, time); }
  void note_delay(Picoseconds length) { longest_delay_ = std::max(longest_delay_, length); }
  void note_kernel_delay(Picoseconds begins, Picoseconds length) {
    note_delay(length);
    kernel_delays_end_ = std::max(kernel_delays_end_, begins + length);
  }

 private:
  Picoseconds last_operation_ = 0;
  Picoseconds longest_delay_ = 0;
  Picoseconds kernel_delays_end_ = 0;
};

}  // namespace spinlab
