#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "simulation/scenario.h"

namespace spinlab::toy {

// On toy a core is 10 ns from the home and 20 ns from another core, and the home's lookup, its read of the
// data and an owner's response take 5 ns each.
inline constexpr double request = 10, lookup = 5, home_read = 5, snoop = 10, response = 5, forward = 20,
                        reply = 10, ack = 10;
inline constexpr double from_home = request + lookup + home_read + reply;
inline constexpr double from_owner = request + lookup + snoop + response + forward;
inline constexpr double after_invalidations = request + lookup + snoop + response + ack + reply;
inline constexpr double snooped = request + lookup + snoop;

// Each thread runs its own statements once.
class Toy : public testing::Test, Observer {
 protected:
  void play(const std::vector<std::string>& scripts) {
    scenario.workload = "shared x; shared y; loop() {";
    for (std::size_t thread = 0; thread < scripts.size(); ++thread) {
      scenario.workload += fmt::format("if (thread_id() == {}) {{ {} }}", thread, scripts[thread]);
    }
    scenario.workload += "}";
    scenario.threads = static_cast<int>(scripts.size());
    scenario.spec.iterations = 1;
    ended.assign(scripts.size(), 0);
    last_access = ended;
    states.assign(scenario.machine.core_count, "");
    result = scenario.run(this);
    ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
  }

  CoherenceRules& rules() { return scenario.machine.coherence; }
  CoreCosts& core() { return scenario.machine.core_types[0].costs; }

  Scenario scenario;
  RunResult result;
  std::vector<double> last_access;  // when each thread's took effect, in ns
  std::vector<double> ended;
  std::vector<std::string> states;  // each core's, such as "E30 S125 "

 private:
  static double in_ns(Picoseconds time) { return static_cast<double>(time) / nanosecond; }
  void on_step(const Step& step) override {
    if (step.address != none) last_access[step.thread] = in_ns(step.time);
  }
  void on_operation(ThreadId thread, Picoseconds time) override { ended[thread] = in_ns(time); }
  void on_state(CoreId core, LineId, LineState state, Picoseconds time) override {
    states[core] += fmt::format("{}{} ", letter_of(state), in_ns(time));
  }
};

}  // namespace spinlab::toy
