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
    store(next[me], NOBODY);
    store(socket[me], node_id());
    store(grant[me], WAITING);
    int predecessor = swap(tail, me);
    if (predecessor == NOBODY) {
      store(grant[me], NOBODY);
      return;
    }
    store(next[predecessor], me);
    while (load(grant[me]) == WAITING) pause();
  }

  // Hands over to the first waiter on this socket, if there is one, and sets aside those before it.
  int pass_within_socket(int successor, int side) {
    int here = load(socket[me]), skipped = NOBODY, chosen = successor;
    while (load(socket[chosen]) != here) {
      skipped = chosen;
      chosen = load(next[chosen]);
      if (chosen == NOBODY) return false;
    }
    if (skipped != NOBODY) {
      store(next[skipped], NOBODY);
      if (side == NOBODY) {
        side = successor;
        store(side_since[side], now());
      } else {
        store(next[load(side_tail[side])], successor);
      }
      store(side_tail[side], skipped);
    }
    store(grant[chosen], side);
    return true;
  }

  release() {
    int side = load(grant[me]), successor = load(next[me]);
    if (successor == NOBODY) {
      // The side queue, if there is one, becomes the main queue.
      if (cas(tail, me, side == NOBODY ? NOBODY : load(side_tail[side])) == me) {
        if (side != NOBODY) store(grant[side], NOBODY);
        return;
      }
      while ((successor = load(next[me])) == NOBODY) pause();
    }
    int overdue = side != NOBODY && now() - load(side_since[side]) >= flush_after;
    if (!overdue && pass_within_socket(successor, side)) return;
    if (side != NOBODY) {
      store(next[load(side_tail[side])], successor);
      successor = side;
    }
    store(grant[successor], NOBODY);
  }
