description: How PostgreSQL takes snapshots, and begins and ends a transaction that writes (procarray.c, varsup.c, clog.c)
params:
  script: simple-update
  version: 13
  scan_time: 10ns  # for each backend, in a snapshot
sources:
  script: "sourced: select-only only takes snapshots"
  version: "sourced: from 14, a snapshot reads a dense array that changes only when a transaction writes"
  scan_time: "estimated: a cache miss for every few backends"
ranges:
  scan_time: 2ns..100ns
code: |
  const NO_BACKEND = -1;
  const BRIEF = 50ns;  // a few dozen instructions under a lock

  lock proc_array: lwlock;
  shared next_xid;
  shared latest_completed beside next_xid;
  if (script != "select-only") {
    lock xid_gen: lwlock;
    lock commit_log: lwlock;
    shared group_first = NO_BACKEND;
    shared group_next[threads];
  }

  take_snapshot() {
    acquire_shared(proc_array);
    load(latest_completed, "relaxed");
    // With nobody writing, 13's scan hits in the cache, and 14 reuses its last snapshot.
    work(BRIEF + (version < 14 && script != "select-only" ? scan_time * threads : 0));
    release_shared(proc_array);
  }

  assign_xid() {
    acquire(xid_gen);
    store(next_xid, load(next_xid, "relaxed") + 1, "relaxed");
    work(BRIEF);
    release(xid_gen);
  }

  mark_completed() {
    work(BRIEF);
    store(latest_completed, load(latest_completed, "relaxed") + 1, "relaxed");
  }

  // Returns whether this backend is the first in the group, and so its leader.
  int join_group() {
    int first = load(group_first, "relaxed");
    while (true) {
      store(group_next[thread_id()], first, "relaxed");
      int seen = cas(group_first, first, thread_id());
      if (seen == first) return first == NO_BACKEND;
      first = seen;
    }
  }

  lead_group() {
    acquire(proc_array);
    int member = swap(group_first, NO_BACKEND);
    for (int each = member; each != NO_BACKEND; each = load(group_next[each], "relaxed")) mark_completed();
    release(proc_array);
    while (member != NO_BACKEND) {
      int after = load(group_next[member], "relaxed");
      if (member != thread_id()) proc_array.post_semaphore(member);
      member = after;
    }
  }

  // Committers that find the lock taken form a group, whose leader takes it once for all of them.
  end_transaction() {
    acquire(commit_log);
    work(BRIEF);
    release(commit_log);
    if (try_acquire(proc_array)) {
      mark_completed();
      release(proc_array);
    } else if (join_group()) {
      lead_group();
    } else {
      proc_array.wait_on_semaphore();
    }
  }
