#include "commands/explain/shares.h"

#include <numeric>

namespace spinlab {

double cpu_seconds(const Summary& point) {
  return std::accumulate(point.profile.cpu_s.begin(), point.profile.cpu_s.end(), 0.0);
}

double busy_seconds(const Summary& point) {
  return std::accumulate(point.profile.cpu_s.begin(), point.profile.cpu_s.begin() + busy_activity_count, 0.0);
}

double share_of_cpu(const Summary& point, double seconds) {
  return cpu_seconds(point) > 0 ? seconds / cpu_seconds(point) : no_value;
}

double per_operation(const Summary& point, double total) {
  return point.metrics.ops > 0 ? total / point.metrics.ops : no_value;
}

std::array<std::uint64_t, preemption_cause_count> holder_preemptions(const Summary& point) {
  std::array<std::uint64_t, preemption_cause_count> counts{};
  for (const LockSummary& lock : point.locks) {
    for (int cause = 0; cause < preemption_cause_count; ++cause)
      counts[cause] += lock.holder_preemptions[cause];
  }
  return counts;
}

std::vector<double> line_shares(const Summary& point, const Program& program, int source) {
  std::vector<double> shares(program.sources[source].lines.size(), no_value);
  for (const SourceTime& time : point.profile.source_times) {
    if (time.source == source && time.line < std::ssize(shares)) {
      shares[time.line] = share_of_cpu(point, time.seconds);
    }
  }
  return shares;
}

}  // namespace spinlab
