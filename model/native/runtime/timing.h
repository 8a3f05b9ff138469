#pragma once

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <vector>

namespace spinlab::native {

inline std::int64_t nanoseconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

inline std::int64_t wall_ns() {
  return nanoseconds_on(CLOCK_MONOTONIC);
}

template <class Time>
Time middle_of(std::vector<Time> times) {
  std::sort(times.begin(), times.end());
  return times.empty() ? 0 : times[times.size() / 2];
}

// The median of many short trials leaves out those that were interrupted.
template <class Action>
std::int64_t median_ns(int trials, const Action& action) {
  std::vector<std::int64_t> times(trials);
  for (std::int64_t& time : times) {
    const std::int64_t began = wall_ns();
    action();
    time = wall_ns() - began;
  }
  return std::max<std::int64_t>(middle_of(times), 1);
}

}  // namespace spinlab::native
