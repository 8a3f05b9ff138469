#include "stopwatch.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <queue>
#include <stdexcept>
#include <vector>

#include "engine/random.h"

namespace spinlab::benchmark {
namespace {

double seconds_on(clockid_t clock, const std::function<void()>& task) {
  timespec before{};
  timespec after{};
  clock_gettime(clock, &before);
  task();
  clock_gettime(clock, &after);
  return static_cast<double>(after.tv_sec - before.tv_sec) +
         static_cast<double>(after.tv_nsec - before.tv_nsec) / 1e9;
}

}  // namespace

double cpu_seconds(const std::function<void()>& task) {
  return seconds_on(CLOCK_THREAD_CPUTIME_ID, task);
}

double wall_seconds(const std::function<void()>& task) {
  return seconds_on(CLOCK_MONOTONIC, task);
}

double peak_megabytes(const std::function<void()>& task) {
  const pid_t child = fork();
  if (child == 0) {
    task();
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error("the process that measures memory failed");
  }
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / 1e6;
#else
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
#endif
}

double yardstick_seconds() {
  constexpr int entries = 96;
  constexpr int steps = 2'000'000;
  Random random(1);
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> heap;
  for (int entry = 0; entry < entries; ++entry) heap.push(random.below(1000));
  const double seconds = cpu_seconds([&] {
    for (int step = 0; step < steps; ++step) {
      const std::uint64_t key = heap.top();
      heap.pop();
      heap.push(key + 1 + random.below(1000));
    }
  });
  return seconds / steps;
}

double median_of(int rounds, const std::function<double()>& measure) {
  std::vector<double> values(rounds);
  std::generate(values.begin(), values.end(), measure);
  std::sort(values.begin(), values.end());
  return values[rounds / 2];
}

}  // namespace spinlab::benchmark
