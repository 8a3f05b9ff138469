title: Threads overwrite one word by load and CAS, with no pause
description: Willy Tarreau's cas-bench. `spinlab validate cas-bench` puts his measurements beside it.
machine: lx2160a
threads: 16
start: calm
warmup: 100us
duration: 1ms
replicas: 4
workload:
  code: |
    shared latest;
    private round;

    loop() {
      round++;
      int mark = round * threads + thread_id();  // no value comes twice, so a stale CAS cannot succeed
      while (true) {
        int seen = load(latest, "acquire");
        if (cas(latest, seen, mark, "relaxed") == seen) return;
      }
    }
