description: How statements reach a PostgreSQL backend, from pgbench on this host or another, and through a pooler
params:
  clients: local          # or remote
  client_cpus: 0          # CPUs that pgbench has to itself; with 0, a local one shares the server's
  round_trip: 20us        # the mean wait for each statement, beyond pgbench's CPU time
  network_time: 100us     # more of that wait, for a remote client
  clients_per_backend: 1  # above 1, a pooler lets so many clients take turns at one backend
sources:
  clients: "sourced: pgbench usually runs beside the server"
  client_cpus: "sourced: it is seldom pinned"
  round_trip: "estimated: pgbench on the same machine"
  network_time: "estimated: a network within one zone"
  clients_per_backend: "sourced: PostgreSQL has no pooler of its own"
ranges:
  round_trip: 10us..200us
  network_time: 50us..300us
code: |
  require(clients == "local" || clients == "remote", "clients are local or remote");
  require(client_cpus >= 0, "a count cannot be negative");
  require(clients_per_backend >= 1, "a backend has at least one client");
  include "pg-times";

  const backends = (threads + clients_per_backend - 1) / clients_per_backend;

  if (client_cpus > 0) shared client_busy_until[client_cpus];
  if (clients_per_backend > 1) shared turn[threads];

  // pgbench reads the last reply, and sends the next statement. A local one wakes the backend from its own system call.
  await_client(int client_cpu_time) {
    int delay = random_exponential(round_trip);
    if (client_cpus > 0) {
      const mine = thread_id() % client_cpus;
      int done = max(load(client_busy_until[mine], "relaxed"), now()) + about(client_cpu_time);
      store(client_busy_until[mine], done, "relaxed");
      delay += max(done - now(), 0);
    } else if (clients == "local") {
      compute(client_cpu_time);
    } else {
      delay += about(client_cpu_time);
    }
    if (clients == "local") wait_for_io(delay); else wait_for_interrupt(delay + network_time);
  }

  // Behind a pooler each thread is a client, so that an operation's latency includes the wait for a backend. Clients
  // hand a backend on with its `state`, which is not negative.
  private has_had_a_turn;

  int take_backend() {
    if (!has_had_a_turn++ && thread_id() < backends) return 0;
    while (load(turn[thread_id()]) == 0) futex_wait(turn[thread_id()], 0);
    return swap(turn[thread_id()], 0) - 1;
  }

  pass_backend_on(int state) {
    const next = thread_id() + backends < threads ? thread_id() + backends : thread_id() % backends;
    store(turn[next], state + 1);
    futex_wake(turn[next], 1);
  }
