// Contended locks on random machines give the same bytes with the fast paths on and off.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>

#include "simulation/scenario.h"

namespace spinlab {
namespace {

class RandomLock {
 public:
  explicit RandomLock(std::uint64_t seed) : random_(seed) {
    scenario.spec.seed = seed;
    write_program();
    build_machine();
    scenario.spec.warmup = 5 * microsecond;
    scenario.spec.duration = 30 * microsecond;
    scenario.spec.watchdog = 100 * microsecond;
    scenario.spec.start = static_cast<Start>(random_.below(2));
    if (one_in(3)) scenario.spec.events = {{.at = 11 * microsecond, .duration = 2 * microsecond}};
  }

  void run_under_linux() {
    static const std::array kernels{bundled_kernel("linux-6.1"), bundled_kernel("linux-7.0")};
    KernelSettings& kernel = scenario.spec.kernel = kernels.at(random_.below(2));
    kernel.hz = 100'000;
    kernel.device_interrupt_hz = 200'000;
    kernel.tick = kernel.device_interrupt = 500 * nanosecond;
    kernel.base_slice = 8 * microsecond;
    kernel.timer_slack = microsecond;
    if (one_in(2)) {
      kernel.cpu_period = 40 * microsecond;
      kernel.cpu_quota = 3;
    }
    scenario.threads += static_cast<int>(random_.below(5));
    scenario.spec.duration = 100 * microsecond;
  }

  // Siblings whose atomics delay each other's, at unlike periods, and beside a loop that only reads.
  void let_siblings_duel() {
    const char* poll = pick({"swap(word, 1)", "cas(word, 0, 1)", "fetch_or(word, 1)"});
    const char* wait =
        pick({"", "pause();", "work(thread_id() * 3ns + 1ns);", "if (thread_id() % 2) pause();",
              "pause(); if (++n >= 20 + thread_id()) { work(9ns); n = 0; }",
              "if (thread_id() % 3 == 1) while (load(word)) pause();",
              "if (thread_id() % 3 == 1) store(spare, 0);"});
    scenario.lock = fmt::format(
        "shared word; shared spare beside word;"
        "acquire() {{ int n = 0; while ({} != 0) {{ {} }} }} release() {{ store(word, 0); }}",
        poll, wait);
    scenario.machine.cpus[scenario.cpus[1]].core = scenario.machine.cpus[scenario.cpus[0]].core;
    scenario.machine.coherence.sibling_handoff = pick({1, 5, 10, 60}) * nanosecond;
    if (one_in(3)) scenario.threads = 2 + static_cast<int>(random_.below(2));
  }

  Scenario scenario;

 private:
  bool one_in(int count) { return random_.below(count) == 0; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_.below(choices.size())];
  }

  void write_program() {
    const char* wait =
        pick({"pause();", "", "work(3ns);", "pause(); pause();",
              "pause(); if (++n >= 40) { sched_yield(); n = 0; }", "if (++n % 8 == 0) pause();",
              "for (int i = 0; i < delay; i++) pause(); if (delay < 4) delay *= 2;"});
    const char* acquire = pick({
        "while (swap(word, 1) != 0) {{ {0} }}",
        "while (cas(word, 0, 1) != 0) {{ {0} }}",
        "do {{ while (load(word) & 1) {{ {0} }} }} while (swap(word, 1) != 0);",
        "while (load(word, \"relaxed\") != 0 || swap(word, 1) != 0) {{ {0} }}",
        "while (swap(word, 1) != 0) {{ if (thread_id() % 2) while (load(word)) {{ {0} }} }}",
        "while (swap(word, 1) != 0) {{ prefetch(word); while (load(word)) {{ {0} }} }}",
        "int t = fetch_add(next, 1); while (load(u32(turn, 0)) != t) {{ {0} }}",
        "int t = fetch_add(next, 1); while (load(slot[t % 16]) != t) {{ {0} }}",
        "int t = fetch_add(next, 1); store(word, t, \"relaxed\"); while (load(slot[t % 16]) != t) {{ {0} }}",
        ("int t = fetch_add(next, 1); store(word, t, \"relaxed\"); "
         "while (load(word) >= 0 && load(turn) != t) {{ {0} }}"),
        "while (swap(word, 1) != 0) {{ if (thread_id() % 2) futex_wait(word, 1, 1us); {0} }}",
    });
    const bool has_tickets = std::string_view(acquire).starts_with("int t");
    scenario.lock = fmt::format(
        "shared word; shared next; shared turn beside next; shared slot[16];"
        "acquire() {{ int n = 0; int delay = 1; {} }} release() {{ {} }}",
        fmt::format(fmt::runtime(acquire), wait),
        has_tickets ? "int t = load(turn) + 1; store(turn, t); store(slot[t % 16], t);" : "store(word, 0);");
    scenario.workload = fmt::format(
        "lock guard; shared near beside guard; shared data; shared flag; loop() {{"
        "  acquire(guard); {} work({}); release(guard); {} work(random({}) * 1ns); }}",
        pick({"", "store(near, thread_id());", "store(data, load(data) + 1);"}), pick({"0", "20ns", "700ns"}),
        pick({"", "load(near);",
              "store(flag, random(3)); int n = 0; while (load(flag) == 1 && n++ < 60) pause();"}),
        pick({"1", "50", "2000"}));
  }

  void build_machine() {
    // Toy's round numbers make many events simultaneous, which is the hard case.
    static const std::array machines{bundled_machine("toy"), bundled_machine("toy"),
                                     bundled_machine("graviton2"), bundled_machine("xeon-e5-2630v4"),
                                     bundled_machine("epyc-7601")};
    Machine& machine = scenario.machine = machines.at(random_.below(machines.size()));
    const bool is_toy = machine.core_count == 4;
    const int first_cores = one_in(8) ? 16 : 2;  // enough, at times, for a RequestBurst
    for (CpuId cpu = 0; cpu < std::ssize(machine.cpus); ++cpu) {
      const CoreId core = machine.cpus[cpu].core;
      if (is_toy || core < first_cores || core == 5 || core == machine.core_count - 1)
        scenario.cpus.push_back(cpu);
    }
    scenario.threads = static_cast<int>(scenario.cpus.size());
    if (is_toy) {
      if (one_in(2)) machine.cpus[1].core = 0;
      if (one_in(3)) machine.cpus[2].core = pick({0, 3});
      if (one_in(2)) machine.core_types[0].costs.store_buffer = 4;
      machine.core_types[0].costs.misses_in_flight = pick({1, 2, 4});
    }
    scenario.llsc = machine.architecture == Architecture::arm && one_in(4);
    CoherenceRules& rules = machine.coherence;
    rules.protocol = static_cast<ProtocolKind>(random_.below(protocol_count));
    rules.atomics_place = static_cast<AtomicsPlace>(one_in(4) ? random_.below(3) : 0);
    rules.arbitration = static_cast<Arbitration>(random_.below(2));
    if (one_in(2)) rules.tenure = pick({0, 1, 5, 40}) * nanosecond;
    if (one_in(2)) rules.tenure_share = pick({0, 1, 4}) / 4.0;
    if (one_in(4)) rules.hold = 15 * nanosecond;
    if (one_in(4)) rules.forwards_directly = false;
  }

  Random random_;
};

// Returns whether the run took fewer events than a miss's own two.
bool expect_same_bytes(const Scenario& scenario) {
  RunSpec spec = scenario.build();
  HostCounts counts;
  const RunResult fast = simulate(spec, nullptr, &counts);
  spec.fast_forward = false;
  const RunResult plain = simulate(spec);
  EXPECT_GT(plain.requests + plain.ops, 0) << plain.reason << scenario.lock << scenario.workload;
  EXPECT_EQ(fast.requests, plain.requests);
  EXPECT_EQ(fast.instruction_time, plain.instruction_time);
  EXPECT_EQ(fast.cpu_time, plain.cpu_time);
  EXPECT_TRUE(fast == plain) << scenario.lock << '\n' << scenario.workload;
  return counts.events < 2 * counts.requests;
}

// More seeds are tried with --gtest_repeat and --gtest_shuffle.
int first_seed() {
  return GTEST_FLAG_GET(shuffle) ? 1000 * testing::UnitTest::GetInstance()->random_seed() : 0;
}

TEST(FastPaths, ChangeNoByteOnRandomMachines) {
  int runs_with_pollers = 0;
  for (int seed = first_seed(); seed < first_seed() + 250 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    runs_with_pollers += expect_same_bytes(RandomLock(seed).scenario) ? 1 : 0;
  }
  EXPECT_GT(runs_with_pollers, 5);
}

TEST(FastPaths, ChangeNoByteUnderLinux) {
  for (int seed = first_seed() + 500; seed < first_seed() + 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomLock lock(seed);
    lock.run_under_linux();
    expect_same_bytes(lock.scenario);
  }
}

TEST(FastPaths, ChangeNoByteBetweenSiblings) {
  for (int seed = first_seed() + 600; seed < first_seed() + 1000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomLock lock(seed);
    lock.let_siblings_duel();
    if (seed % 5 == 0) lock.run_under_linux();
    expect_same_bytes(lock.scenario);
  }
}

TEST(FastPaths, ChangeNoByteWhenLinesArePacked) {
  Scenario scenario{.workload = R"(
                      lock guard;
                      shared table[6000];
                      loop() {
                        for (int n = 0; n < 20; n++) fetch_add(table[random(6000)], load(table[random(6000)]) + 1);
                        acquire(guard);
                        release(guard);
                      })",
                    .machine = bundled_machine("graviton4"),
                    .threads = 24};
  expect_same_bytes(scenario);
}

TEST(FastPaths, SpinnersNeedNoEventsOfTheirOwn) {
  for (const char* machine : {"graviton4", "xeon-8375c", "epyc-7601"}) {
    for (const std::string wait : {"pause();", "{}"}) {
      Scenario scenario{
          .lock = "shared w; acquire() { while (swap(w, 1) != 0) " + wait + " } release() { store(w, 0); }",
          .machine = bundled_machine(machine)};
      scenario.threads = static_cast<int>(scenario.machine.cpus.size());
      scenario.spec.duration = 400 * microsecond;
      HostCounts counts;
      scenario.run(nullptr, &counts);
      EXPECT_LT(counts.events, counts.requests) << machine << ", " << wait;
    }
  }
}

}  // namespace
}  // namespace spinlab
