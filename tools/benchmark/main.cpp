// Measures the simulator's speed and memory, as ratios within one run. docs/speed.md has the method.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/runner.h"
#include "simulation/simulate.h"
#include "stopwatch.h"

namespace spinlab::benchmark {
namespace {

constexpr int rounds = 3;
constexpr const char* contended = "{workload: {use: critical-section, hold: 50ns, think: 200ns, lines: 1}}";
constexpr const char* database = "{workload: pg-stat-statements, threads: 256}";

RunSpec spec_of(const std::string& yaml, const std::vector<std::string>& settings) {
  const Point point = Experiment::from_text(yaml, {.sets = settings}).point(0);
  return point.spec({.start = Start::stampede});
}

struct Timing {
  double seconds = 0;
  HostCounts counts;
  std::uint64_t ops = 0;

  [[nodiscard]] double per_request() const { return seconds / static_cast<double>(counts.requests); }
  [[nodiscard]] double per_op() const { return seconds / static_cast<double>(ops); }
};

Timing time_run(const RunSpec& spec) {
  Timing timing;
  timing.seconds = cpu_seconds([&] {
    const RunResult result = simulate(spec, nullptr, &timing.counts);
    if (result.status != RunStatus::ok) throw std::runtime_error(result.reason);
    timing.ops = result.ops;
  });
  return timing;
}

void print(const std::string& measure, double value, const std::string& unit) {
  fmt::print("{:<58}{:>9.2f} {}\n", measure, value, unit);
  std::fflush(stdout);
}

void requests() {
  print("Yardstick", 1e9 * median_of(rounds, yardstick_seconds), "ns");
  const auto report = [](const std::string& name, const RunSpec& spec) {
    Timing timing;
    const double yardsticks = median_of(rounds, [&] {
      timing = time_run(spec);
      return timing.per_request() / yardstick_seconds();
    });
    const double simulated = static_cast<double>(spec.warmup + spec.duration) / second;
    print("One request: " + name, yardsticks,
          fmt::format("yardsticks ({:.1f} events; {:.1f} host s per simulated s)",
                      static_cast<double>(timing.counts.events) / static_cast<double>(timing.counts.requests),
                      timing.seconds / simulated));
  };
  for (const std::string lock : {"tas", "ttas", "mcs"}) {
    report(lock + ", 96 threads", spec_of(contended, {"lock=" + lock, "duration=100ms"}));
  }
  for (const std::string machine : {"xeon-8375c", "epyc-7601"}) {
    for (const std::string lock : {"tas", "ttas"})
      report(fmt::format("{} on {}", lock, machine),
             spec_of(contended, {"machine=" + machine, "lock=" + lock, "duration=100ms"}));
  }
  report("pg-stat-statements, 256 threads, Linux", spec_of(database, {"warmup=20ms", "duration=200ms"}));
}

void cores() {
  const auto report = [](const std::string& name, const std::string& yaml, std::vector<std::string> settings,
                         const std::string& threads) {
    const RunSpec usual = spec_of(yaml, settings);
    settings.insert(settings.end(), {"machine.topology.cores_per_socket=1024", "machine.topology.columns=32",
                                     "machine.topology.rows=16", "threads=" + threads});
    const RunSpec large = spec_of(yaml, settings);
    print("One request on 1,024 cores against 96: " + name,
          median_of(rounds, [&] { return time_run(large).per_request() / time_run(usual).per_request(); }),
          "x");
  };
  for (const std::string lock : {"tas", "ttas", "mcs"}) {
    report(lock, contended, {"lock=" + lock, "duration=100ms"}, "1024");
  }
  report("pg-stat-statements", database, {"warmup=20ms", "duration=200ms"}, "2730");
}

void waiting() {
  const RunSpec fast = spec_of(contended, {"lock=ttas", "workload.hold=1ms", "warmup=0", "duration=3ms"});
  RunSpec plain = fast;
  plain.fast_forward = false;
  print("Fast-forward's gain, 95 threads waiting out 1 ms holds",
        median_of(rounds, [&] { return time_run(plain).seconds / time_run(fast).seconds; }), "x");
}

void threads() {
  const auto with_threads = [](int count) {
    return spec_of("{kernel: linux-7.0, workload: pg-simple-update, lock: postgres-18}",
                   {fmt::format("threads={}", count), "warmup=0", "duration=2s"});
  };
  print("Peak memory with 10,000 threads", peak_megabytes([&] { time_run(with_threads(10'000)); }), "MB");
  const RunSpec few = with_threads(1'000);
  const RunSpec many = with_threads(10'000);
  print("One operation with 10,000 threads against 1,000",
        median_of(rounds, [&] { return time_run(many).per_op() / time_run(few).per_op(); }), "x");
}

void length() {
  const RunSpec brief = spec_of(contended, {"lock=ttas", "warmup=0", "duration=40ms"});
  const RunSpec longer = spec_of(contended, {"lock=ttas", "warmup=0", "duration=400ms"});
  print("Ten times the simulated time: host time",
        median_of(rounds, [&] { return time_run(longer).seconds / time_run(brief).seconds; }), "x");
  print("Ten times the simulated time: peak memory",
        peak_megabytes([&] { time_run(longer); }) / peak_megabytes([&] { time_run(brief); }), "x");
}

void jobs() {
  const Experiment sweep = Experiment::from_text(
      contended, {.sets = {"workload.think=2us"},
                  .sweeps = {"lock=tas,ttas,ticket,mcs", "threads=1,2,4,8,16,32,64,96"}});
  const auto with_jobs = [&](int count) { return wall_seconds([&] { run_all(sweep, {.jobs = count}); }); };
  print("Two jobs against one, on a sweep of 32 points",
        median_of(rounds, [&] { return with_jobs(1) / with_jobs(2); }), "x");
}

struct Section {
  std::string_view name;
  void (*run)();
};

// Memory is measured first, since a child process starts with its parent's.
constexpr std::array<Section, 6> sections{{{"length", length},
                                           {"threads", threads},
                                           {"requests", requests},
                                           {"cores", cores},
                                           {"waiting", waiting},
                                           {"jobs", jobs}}};

int run(const std::vector<std::string_view>& wanted) {
  for (const std::string_view name : wanted) {
    if (std::any_of(sections.begin(), sections.end(), [&](const Section& s) { return s.name == name; }))
      continue;
    fmt::print(stderr, "usage: spinlab-benchmark [length] [threads] [requests] [cores] [waiting] [jobs]\n");
    return 2;
  }
  for (const Section& section : sections) {
    if (wanted.empty() || std::count(wanted.begin(), wanted.end(), section.name) > 0) section.run();
  }
  return 0;
}

}  // namespace
}  // namespace spinlab::benchmark

int main(int argc, char** argv) try {
  return spinlab::benchmark::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "spinlab-benchmark: %s\n", error.what());
  return 1;
}
