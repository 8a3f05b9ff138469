format: 1
title: "Dozing instead of spinning: WFE"
experiment:
  machine: toy
  machine.coherence.exclusive_fetch: shared  # or else each dozer would take the line, and wake the others
  threads: 3
  warmup: 0
  duration: 10us
  workload:
    code: |
      const arrival = 10ns + thread_id() * 60ns;
      lock guard;

      setup() {
        work(arrival);  // not here yet
      }

      loop() {
        acquire(guard);
        work(600ns);  // the critical section
        release(guard);
        work(600ns);  // something else
      }
  cases:
    Spin:
      lock:
        code: |
          shared word;

          acquire() {
            while (swap(word, 1) != 0) {
              while (load(word) != 0) pause();
            }
          }

          release() { store(word, 0); }
    WFE: {lock: ttas-wfe}
length: 2.6us

chapters:
  - moment: start
    title: Why look again?
    text: >-
      A waiter's copy of the lock cannot change without its cache being told. So why keep reading it? Arm's Wait For
      Event (WFE) instruction stops a core until something happens. Here one TTAS lock spins, and another uses WFE.
  - moment: cached-wait
    case: Spin
    title: Spinning is busy work
    text: >-
      {who} reads the same value {count:time} over {duration}. That sends no message, but the core is running
      instructions, and using power, all the while.
  - moment: wfe-sleep
    case: WFE
    title: Arm the monitor, then doze
    text: >-
      {who} read the lock with a load-exclusive, which makes its cache watch the line. Then it executed WFE. It will
      run nothing for {duration}, and so adds nothing to the count of cache hits.
  - moment: wfe-wake
    case: WFE
    title: The invalidation is the alarm
    text: >-
      The holder does nothing special: to store its 0 it must invalidate the other copies, as always. {who} has just lost
      the line, after {duration} of dozing, and that is the event that will wake it. If no write came, a timer would end the doze.
  - moment: rush
    case: WFE
    title: Everyone wakes
    text: >-
      WFE changes how cores wait, not what a release does. All the dozers watched one line, so all have woken, and
      their rush makes {count:request} over {duration}. Waking also takes time, which a spinning core does not need.
    otherwise: >-
      With only one dozer, a release wakes only one. More dozers would all watch one line, and all wake together: try more
      cores.
  - moment: end
    title: The score
    text: >-
      Spinning made {Spin.hits:cache hit} for {Spin.operations:operation}, and WFE made {WFE.hits} for {WFE.operations}.
      Their requests to the home were {Spin.requests} and {WFE.requests}. WFE saves instructions, not traffic.
