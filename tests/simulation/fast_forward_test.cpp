#include <fmt/format.h>
#include <gtest/gtest.h>

#include "simulation/scenario.h"

namespace spinlab {
namespace {

// Writes workloads in which threads wait for each other's writes, in loops of every shape.
class LoopWriter {
 public:
  explicit LoopWriter(std::uint64_t seed) : random_(seed) {}

  std::string workload() {
    return fmt::format(R"(
      lock guard;
      shared x; shared y; shared z beside x; shared sink;
      loop() {{
        int n = 0; int m = {}; int delay = 1;
        if (thread_id() % 3 == 0) {{
          work(random({}) * 1ns); store(x, random(2)); store(y, random(2)); {}
        }} else {{
          {}
          {}
          fetch_add(sink, n + m + delay + now() / 2ps);
          work((n + m + delay) % 7 * 1ns + 10ns);
        }}
        if (random(4) == 0) {{ acquire(guard); work({}); release(guard); }}
      }})",
                       pick({"0", "5", "1000"}), pick({"300", "3000", "20000"}),
                       pick({"", "fetch_add(z, 1);", "swap(x, 1);"}), loop(), loop(), pick({"40ns", "2us"}));
  }

  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[random_.below(choices.size())];
  }

 private:
  std::string loop() {
    const std::string condition =
        pick({"load(x) == 0", "load(x) != 0", "load(y) == 1", "load(x) == 0 && load(y) == 0",
              "swap(x, 0) == 0", "cas(y, 1, 0) != 1", "load_exclusive(x) == 0", "fetch_or(z, 0) % 2 == 0",
              "n < 300", "load(x) == 0 && n++ < 500", "load(x) + n < 90"});
    std::string body;
    for (std::uint64_t count = random_.below(4); count > 0; --count) {
      body +=
          pick({"pause();", "fence();", "work(7ns);", "work(250ns);", "m += 3;", "if (m > 0) m -= 2;",
                "if (n % 64 == 63) sched_yield();", "if ((n & 15) == 0) pause();", "m = n * 2;", "m += n;",
                "if (n == 100) break;", "if (n >= 200) { sleep(1us); n = 0; break; }", "load(z);",
                "for (int i = 0; i < delay; i++) pause();", "if (delay < 16) delay *= 2;", "wfe();",
                "if (random(50) == 0) break;", "store_exclusive(y, load_exclusive(y));", "m = m * 3 % 11;"});
    }
    const bool counts = condition.find("n <") != std::string::npos || random_.below(2) == 0;
    return fmt::format("while ({}) {{ {} {} }}", condition, counts ? "n++; fence();" : "", body);
  }

  Random random_;
};

// Returns how many passes were skipped.
std::uint64_t expect_exact(const Scenario& scenario) {
  RunSpec spec = scenario.build();
  HostCounts counts;
  const RunResult fast = simulate(spec, nullptr, &counts);
  spec.fast_forward = false;
  const RunResult plain = simulate(spec);
  EXPECT_EQ(fast.details, plain.details);
  EXPECT_EQ(fast.instruction_time, plain.instruction_time);
  EXPECT_TRUE(fast == plain) << scenario.workload;
  return counts.skipped_passes;
}

Scenario random_scenario(std::uint64_t seed) {
  static const Machine toy = bundled_machine("toy");
  static const Machine mesh = bundled_machine("graviton2");
  Random random(seed);
  // Toy's round numbers make many events simultaneous, which is the hard case.
  Scenario scenario{.workload = LoopWriter(seed).workload(), .machine = seed % 3 == 0 ? mesh : toy};
  scenario.cpus = {0, 1, 2, 3};
  scenario.llsc = random.below(3) == 0;
  if (random.below(3) == 0) scenario.machine.cpus[1].core = 0;
  if (random.below(3) == 0) scenario.machine.cpus[2].core = scenario.machine.cpus[1].core;
  CoherenceRules& rules = scenario.machine.coherence;
  rules.atomics_place = static_cast<AtomicsPlace>(random.below(2) * random.below(3));
  rules.exclusive_fetch = static_cast<ExclusiveFetch>(random.below(2));
  rules.arbitration = static_cast<Arbitration>(random.below(2));
  rules.event_stream = 3 * microsecond;
  scenario.spec.seed = seed;
  scenario.spec.warmup = 20 * microsecond;
  scenario.spec.watchdog = 150 * microsecond;
  scenario.spec.start = static_cast<Start>(random.below(2));
  scenario.spec.events = {{.at = 41 * microsecond, .thread = 1, .duration = 5 * microsecond},
                          {.at = 70 * microsecond, .duration = 9 * microsecond}};
  return scenario;
}

TEST(FastForward, IsExactForRandomWaitingLoops) {
  int runs_that_skipped = 0;
  for (int seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    runs_that_skipped += expect_exact(random_scenario(seed)) > 0 ? 1 : 0;
  }
  EXPECT_GT(runs_that_skipped, 300);
}

TEST(FastForward, IsExactUnderPreemption) {
  KernelSettings kernel = bundled_kernel("linux-7.0");
  kernel.hz = 50'000;
  kernel.base_slice = 8 * microsecond;
  kernel.device_interrupt_hz = 20'000;
  kernel.timer_slack = microsecond;
  int runs_that_skipped = 0;
  for (int seed = 1000; seed < 1150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario = random_scenario(seed);
    scenario.threads = 7;
    scenario.spec.duration = scenario.spec.watchdog = 300 * microsecond;
    scenario.spec.kernel = kernel;
    scenario.spec.kernel.preempt = static_cast<PreemptMode>(seed % 4);
    scenario.spec.kernel.slice_extension = seed % 5 == 0 ? 5 * microsecond : 0;
    runs_that_skipped += expect_exact(scenario) > 0 ? 1 : 0;
  }
  EXPECT_GT(runs_that_skipped, 110);
}

class WaitingOutALongHold : public testing::TestWithParam<const char*> {};

TEST_P(WaitingOutALongHold, TakesFewEvents) {
  Scenario scenario{.workload = "lock guard; loop() { acquire(guard); work(1ms); release(guard); }"};
  scenario.lock = fmt::format(
      "shared word; acquire() {{ int n = 1; while (swap(word, 1) != 0) {{ {} }} }} release() {{ store(word, "
      "0); }}",
      GetParam());
  scenario.machine.coherence.exclusive_fetch = ExclusiveFetch::shared;
  scenario.spec.iterations = 1;
  HostCounts counts;
  EXPECT_EQ(scenario.run(nullptr, &counts).ops, 4);
  EXPECT_LT(counts.events, 1000);
  EXPECT_GT(counts.skipped_passes, 10'000);
}

INSTANTIATE_TEST_SUITE_P(
    FastForward, WaitingOutALongHold,
    testing::Values("while (load(word) != 0) pause();", "while (load(word) != 0) {}",
                    "while (load_exclusive(word) != 0) pause();", "while (load(word) != 0) work(20ns);",
                    "while (load(word) != 0) { pause(); if (++n >= 50000) { sched_yield(); n = 0; } }",
                    "while (load(word) != 0) { pause(); if (++n % 50000 == 0) sched_yield(); }",
                    "while (load(word) != 0) { for (int i = 0; i < n; i++) pause(); if (n < 16) n *= 2; }"));

}  // namespace
}  // namespace spinlab
