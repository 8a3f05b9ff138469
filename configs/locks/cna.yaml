description: MCS that keeps the lock on one socket, by moving other waiters to a side queue (Dice and Kogan, 2019)
params:
  flush_after: 1ms  # how long the side queue may be passed over
sources:
  flush_after: "sourced: the CNA patch proposed for Linux's qspinlock"
code: |
  const NOBODY = -1, WAITING = -2, me = thread_id();

  shared tail = NOBODY;
  shared next[threads];
  shared socket[threads] beside next;
  shared grant[threads] beside next;  // WAITING, and then the side queue's head, which comes with the lock
  shared side_tail[threads] beside next, side_since[threads] beside next;  // kept in that head's node

  acquire() {
    store(next[me], NOBODY, "relaxed");
    store(socket[me], node_id(), "relaxed");
    store(grant[me], WAITING, "relaxed");
    int predecessor = swap(tail, me, "acq_rel");
    if (predecessor == NOBODY) {
      store(grant[me], NOBODY, "relaxed");
      return;
    }
    store(next[predecessor], me, "release");
    while (load(grant[me], "acquire") == WAITING) pause();
  }

  // Hands over to the first waiter on this socket, if there is one, and sets aside those before it.
  int pass_within_socket(int successor, int side) {
    int here = load(socket[me], "relaxed"), skipped = NOBODY, chosen = successor;
    while (load(socket[chosen], "relaxed") != here) {
      skipped = chosen;
      chosen = load(next[chosen], "acquire");
      if (chosen == NOBODY) return false;
    }
    if (skipped != NOBODY) {
      store(next[skipped], NOBODY, "relaxed");
      if (side == NOBODY) {
        side = successor;
        store(side_since[side], now(), "relaxed");
      } else {
        store(next[load(side_tail[side], "relaxed")], successor, "relaxed");
      }
      store(side_tail[side], skipped, "relaxed");
    }
    store(grant[chosen], side, "release");
    return true;
  }

  release() {
    int side = load(grant[me], "relaxed"), successor = load(next[me], "acquire");
    if (successor == NOBODY) {
      // The side queue, if there is one, becomes the main queue.
      if (cas(tail, me, side == NOBODY ? NOBODY : load(side_tail[side], "relaxed"), "release") == me) {
        if (side != NOBODY) store(grant[side], NOBODY, "release");
        return;
      }
      while ((successor = load(next[me], "acquire")) == NOBODY) pause();
    }
    int overdue = side != NOBODY && now() - load(side_since[side], "relaxed") >= flush_after;
    if (!overdue && pass_within_socket(successor, side)) return;
    if (side != NOBODY) {
      store(next[load(side_tail[side], "relaxed")], successor, "relaxed");
      successor = side;
    }
    store(grant[successor], NOBODY, "release");
  }
