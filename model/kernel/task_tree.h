#pragma once

#include "kernel/task.h"

namespace spinlab {

// Waiting tasks in order of (key, id). It is a treap of our own because EEVDF needs each subtree's least
// virtual runtime, which the libraries' intrusive trees cannot keep.
class TaskTree {
 public:
  void insert(Task& task, Picoseconds key);
  void erase(Task& task);

  // Each of these is null if there is no such task.
  [[nodiscard]] Task* first() const;
  [[nodiscard]] Task* second() const;
  [[nodiscard]] Task* first_with_vruntime_at_most(Picoseconds limit) const;
  // The runnable, unpinned task furthest from its turn whose cache is cold at `time`, among the last `tries`
  // tasks.
  [[nodiscard]] Task* last_movable(Picoseconds time, int tries) const;

 private:
  Task* root_ = nullptr;
};

}  // namespace spinlab
