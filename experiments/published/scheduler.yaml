title: Threads that share CPUs, as they were counted on real kernels
description: >-
  tools/dev/count-on-linux runs these cases under QEMU. The kernel's work is far dearer there than on a real machine,
  so each piece of the threads' own work is long.
machine: {use: toy, topology: {cores_per_socket: 2}}
kernel: linux-7.0
kernel.device_interrupt_hz: 0
lock: ttas
start: calm
warmup: 100ms
duration: 1s
replicas: 3
parts:
  workload:
    contended: {use: critical-section, hold: 100us, think: 400us, distribution: exponential}
    yielders:
      description: Every other thread yields after each operation
      code: |
        lock own[threads];
        loop() {
          acquire(own[thread_id()]);
          work(random_exponential(300us));
          release(own[thread_id()]);
          if (thread_id() / 2 % 2 == 0) sched_yield();
        }
    servers:
      description: Each server waits, computes, holds a lock of its own, and computes again
      params:
        compute: 400us   # the mean, before the hold and again after it
        gap: 300us       # the mean time between requests, or with `wake: timer`, of each server's sleep
        wake: remote     # thread 0 wakes a random server if it is idle
        inside: nothing  # or fault, or syscall
        hold: 50us
        pinned: true     # under `compact`, odd threads share the second CPU: they are the servers
      code: |
        const STEP = pinned ? 2 : 1, SERVERS = pinned ? threads / 2 : threads - 1;
        lock own[SERVERS];
        shared request[SERVERS];

        send_requests() {
          while (true) {
            work(random_exponential(gap));
            int server = random(SERVERS);
            if (load(request[server]) != 0) continue;
            store(request[server], 1);
            futex_wake(request[server], 1);
          }
        }

        loop() {
          if (thread_id() == 0 && wake == "remote") send_requests();
          if (thread_id() == 0 || thread_id() % STEP != STEP - 1) sleep(1000s);
          const me = (thread_id() - 1) / STEP;
          if (wake == "timer") sleep(random_exponential(gap));
          else while (load(request[me]) == 0) futex_wait(request[me], 0);
          work(compute / 2 + random(compute));
          acquire(own[me]);
          if (inside == "fault") page_fault(hold - 2us);
          if (inside == "syscall") syscall(hold - 2us);
          work(inside == "nothing" ? hold : 2us);
          release(own[me]);
          work(compute / 2 + random(compute));
          store(request[me], 0);
        }
    pairs:
      description: Each even thread is a client, which sends the next thread a request and sleeps until the reply
      code: |
        lock own[threads / 2];
        shared mail[threads];

        send() {
          store(mail[thread_id() ^ 1], 1);
          futex_wake(mail[thread_id() ^ 1], 1);
        }

        receive() {
          while (swap(mail[thread_id()], 0) == 0) futex_wait(mail[thread_id()], 0);
        }

        loop() {
          if (thread_id() % 2 == 0) {
            work(random_exponential(150us));
            send();
            receive();
          } else {
            receive();
            work(random_exponential(300us));
            acquire(own[thread_id() / 2]);
            page_fault(30us);
            release(own[thread_id() / 2]);
            work(random_exponential(300us));
            send();
          }
        }
cases:
  spinlock-unpinned: {workload: contended, threads: 5}
  mutex: {workload: contended, lock: mutex, threads: 6, placement: compact}
  mutex-unpinned: {workload: contended, lock: mutex, threads: 7}
  yielding-lock: {workload: contended, lock: ticket-sched-yield, threads: 6, placement: compact}
  yielders: {workload: yielders, threads: 8, placement: compact}
  servers: {workload: servers, threads: 16, placement: compact, workload.inside: syscall, workload.gap: 700us}
  servers-unpinned: {workload: servers, threads: 9, workload.pinned: false, workload.inside: fault, workload.gap: 400us}
  pairs: {workload: pairs, threads: 16}
  timers-unpinned: {workload: {use: service, wake: timer, wait: 3ms, think: 600us, hold: 30us, faults: 1}, lock: mutex, threads: 10}
