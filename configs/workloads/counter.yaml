description: Every thread adds to the same counter as fast as it can (Travis Downs, "A Concurrency Cost Hierarchy")
params:
  method: lock        # or add, one atomic; or cas, a compare-and-swap loop
  shares_line: false  # the counter is on the lock's line
sources:
  method: "sourced: the variants in Travis Downs's concurrency-hierarchy-bench"
  shares_line: "estimated: the benchmark left this to the linker"
ranges:
  shares_line: [false, true]
code: |
  if (method == "lock") lock guard;
  if (method == "lock" && shares_line) shared count beside guard; else shared count;

  loop() {
    if (method == "lock") {
      acquire(guard);
      store(count, load(count) + 1);
      release(guard);
    } else if (method == "add") {
      fetch_add(count, 1);
    } else if (method == "cas") {
      int old = load(count), seen;
      while ((seen = cas(count, old, old + 1)) != old) old = seen;
    }
  }
