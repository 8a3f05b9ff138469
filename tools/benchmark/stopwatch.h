#pragma once

#include <functional>

namespace spinlab::benchmark {

// The CPU time that this thread spends in `task`, in seconds.
double cpu_seconds(const std::function<void()>& task);
double wall_seconds(const std::function<void()>& task);

// The peak resident memory of a child process that runs `task`.
double peak_megabytes(const std::function<void()>& task);

// The seconds for one pop and one push on a 96-entry min-heap: about the least that a simulator could do
// for an event on 96 cores.
double yardstick_seconds();

// The middle of several measurements.
double median_of(int rounds, const std::function<double()>& measure);

}  // namespace spinlab::benchmark
