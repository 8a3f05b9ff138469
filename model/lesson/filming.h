#pragma once

#include "lesson/storyboard.h"

// Filling in one panel. A run repeats exactly, so each pass simply plays it again.
namespace spinlab::teach {

struct Take {
  Detail detail = Detail::caches;
  Picoseconds from = 0;
  Picoseconds until = 0;
};

// Finds the panel's moments, and the CPUs, lines and words that are worth showing.
void scout(Panel& panel, const Take& take);

// Makes a frame for each of these times, and gathers the messages and the spans.
void film(Panel& panel, const Take& take, const std::vector<Picoseconds>& times);

}  // namespace spinlab::teach
