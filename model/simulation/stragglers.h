#pragma once

#include "simulation/world.h"

namespace spinlab {

// Tells a thread that is hung from one that is only starved, once the window has closed.
//
// The other threads stop as they finish their operations, which leaves a waiter no rival. It is hung if it
// then lets the lock lie free for too long. Stopping them at once is cheap, and clears nearly every run. But
// a sound lock may need the others to go on, so a verdict is only given by a `patient` second run, in which
// they stop once a waiter has had a tenth of the window.
class Stragglers {
 public:
  enum class Manner { hasty, patient };

  Stragglers(World& world, Manner manner) : world_(world), manner_(manner) {}

  // Handles window_edge_event after the window. False if no doubt is left. Throws RunEnded for a hung thread.
  bool wants_overtime(Picoseconds patience);

  [[nodiscard]] bool are_alone() const { return alone_since_ != never; }
  [[nodiscard]] bool were_left_alone_early() const { return are_alone() && manner_ == Manner::hasty; }

 private:
  World& world_;
  Manner manner_;
  Picoseconds alone_since_ = never;
};

}  // namespace spinlab
