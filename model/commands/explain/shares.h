#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "experiment/summary.h"

// What explanations derive from a summary. A ratio with nothing below the line is NaN.
namespace spinlab {

// Of the CPUs that the threads could keep busy, idle time included.
double cpu_seconds(const Summary& point);
// The part of them in which the CPUs ran code.
double busy_seconds(const Summary& point);
double share_of_cpu(const Summary& point, double seconds);
double per_operation(const Summary& point, double total);

// Of all locks together, by SwitchCause.
std::array<std::uint64_t, preemption_cause_count> holder_preemptions(const Summary& point);

// The share of all CPU time of each line of program.sources[source]; NaN for a line that took none.
std::vector<double> line_shares(const Summary& point, const Program& program, int source);

}  // namespace spinlab
