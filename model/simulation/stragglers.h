#pragma once

#include "simulation/world.h"

namespace spinlab {

// Tells a thread that is hung from one that is only starved, once the window has closed.
//
// Most threads that were waiting then soon get their lock. If one does not, the others stop as they finish
// their operations, which leaves it no rival. It is hung if it then lets the lock lie free for too long.
class Stragglers {
 public:
  explicit Stragglers(World& world) : world_(world) {}

  // Handles window_edge_event after the window. False if no doubt is left. Throws RunEnded for a hung thread.
  bool wants_overtime(Picoseconds patience);

  [[nodiscard]] bool are_alone() const { return alone_since_ != never; }

 private:
  World& world_;
  Picoseconds alone_since_ = never;
};

}  // namespace spinlab
