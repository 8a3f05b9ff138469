#pragma once

#include "engine/ids.h"
#include "engine/time.h"
#include "kernel/load_average.h"

namespace spinlab {

// A thread as the scheduler sees it. All have the same weight, so virtual time passes at the real rate.
struct Task {
  ThreadId id = none;
  CpuId cpu = none;          // whose queue it is on, or was on last
  CpuId earlier_cpu = none;  // where it was before its last wake-up that had to search
  bool pinned = false;
  bool asleep_on_queue = false;  // see RunQueue::sleep
  Picoseconds cache_hot_until = 0;
  LoadAverage load;

  Picoseconds vruntime = 0;
  Picoseconds deadline = 0;
  Picoseconds lag = 0;  // the CPU time that it is owed, carried from one queue to the next

  // These belong to the TaskTree that holds it.
  Picoseconds key = 0;
  Picoseconds least_vruntime = 0;  // in its subtree
  Task* left = nullptr;
  Task* right = nullptr;
};

}  // namespace spinlab
