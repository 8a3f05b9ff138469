#include "commands/explain/sentences.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "commands/explain/causes.h"
#include "commands/explain/shares.h"
#include "output/figures.h"

namespace spinlab {
namespace {

constexpr int work = static_cast<int>(Activity::work);
constexpr int idle = static_cast<int>(Activity::idle);
// A figure that has changed by less than this factor is not offered as a reason.
constexpr double notable_factor = 1.25;
// Nor is anything that takes less than this share of the time for which the CPUs are busy.
constexpr double notable_share = 0.05;
constexpr double least_fair = 0.5;

// Of the causes from `first` and before `end`, the first with the largest `size_of`.
template <class Size>
int largest_cause(int first, int end, const Size& size_of) {
  int largest = first;
  for (int cause = first; cause < end; ++cause) {
    if (size_of(cause) > size_of(largest)) largest = cause;
  }
  return largest;
}

bool is_notable(const Summary& point, double seconds) {
  return seconds >= notable_share * busy_seconds(point);
}

double cpus_of(const Summary& point) {
  return per_operation(point, cpu_seconds(point)) * point.metrics.ops_per_s;
}

const LockSummary* most_spun_on(const Summary& point) {
  const auto lock =
      std::ranges::max_element(point.locks, {}, [](const auto& one) { return one.metrics.spin_share; });
  return lock != point.locks.end() && lock->metrics.hold_mean_ns >= 0 ? &*lock : nullptr;
}

double preemption_count(const Summary& point) {
  const auto counts = holder_preemptions(point);
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

std::string preemption_rate(const Summary& point) {
  return short_number(per_operation(point, 1e6 * preemption_count(point)));
}

void tell_preemptions(Sentences& sentences, const Summary& point, const std::string& comparison) {
  if (preemption_count(point) == 0 || point.metrics.ops == 0) return;
  const auto counts = holder_preemptions(point);
  const int cause = largest_cause(0, preemption_cause_count, [&](int one) { return counts[one]; });
  const double stalled = point.profile.cpu_s[static_cast<int>(Activity::spin_on_preempted)];
  sentences.push_back(
      fmt::format("Lock holders are preempted {} times per million operations{}, {} of them {}; spinning on "
                  "them takes {} of CPU time.",
                  preemption_rate(point), comparison,
                  percentage(static_cast<double>(counts[cause]) / preemption_count(point)),
                  preemption_causes[cause].phrase, percentage(share_of_cpu(point, stalled))));
}

void tell_hottest_line(Sentences& sentences, const Summary& point) {
  if (point.profile.hottest_lines.empty() || point.metrics.ops == 0) return;
  const HotLine& line = point.profile.hottest_lines.front();
  sentences.push_back(fmt::format(
      "The hottest cache line holds {}: {} requests per operation, whose misses take {} of CPU time.",
      line.name, short_number(per_operation(point, static_cast<double>(line.requests))),
      percentage(share_of_cpu(point, line.wait_s))));
}

// Whether it is where the workload spends its own time, which is what the user asked for and no cost.
bool is_own_work(const Program& program, const SourceTime& time) {
  if (program.sources[time.source].name.starts_with("lock ")) return false;
  for (std::size_t pc = 0; pc < program.code.size(); ++pc) {
    if (program.code[pc].op == Op::work && program.origin[pc] == SourceLine{time.source, time.line})
      return true;
  }
  return false;
}

// The seconds of each line of code that took any, by words that find it in any program: "`code` in source".
std::map<std::string, double> code_times(const Summary& point, const Program& program, bool with_own_work) {
  std::map<std::string, double> times;
  for (const SourceTime& time : point.profile.source_times) {
    const SourceText& source = program.sources[time.source];
    if (time.line >= std::ssize(source.lines) || (!with_own_work && is_own_work(program, time))) continue;
    std::string code = source.lines[time.line];
    code.erase(std::min(code.find("//"), code.size()));
    code.erase(code.find_last_not_of(" \t") + 1);
    code.erase(0, code.find_first_not_of(" \t"));
    times[fmt::format("`{}` in {}", code, source.name)] += time.seconds;
  }
  return times;
}

void tell_costliest_code(Sentences& sentences, const Summary& point, const Program& program) {
  const auto times = code_times(point, program, false);
  const auto worst = std::ranges::max_element(times, {}, [](const auto& code) { return code.second; });
  if (worst == times.end() || !is_notable(point, worst->second)) return;
  sentences.push_back(
      fmt::format("Apart from the workload's own work, the costliest code is {}, with {} of CPU time.",
                  worst->first, percentage(share_of_cpu(point, worst->second))));
}

void tell_dearer_code(Sentences& sentences, const PointAndProgram& slow, const PointAndProgram& fast) {
  const auto times = code_times(slow.point, slow.program, true);
  auto others = code_times(fast.point, fast.program, true);
  const auto cost = [&](const auto& code) { return per_operation(slow.point, code.second); };
  const auto cost_before = [&](const auto& code) { return per_operation(fast.point, others[code.first]); };
  const auto worst =
      std::ranges::max_element(times, {}, [&](const auto& code) { return cost(code) - cost_before(code); });
  if (worst == times.end() || !(cost(*worst) > notable_factor * cost_before(*worst))) return;
  if (!is_notable(slow.point, worst->second)) return;
  sentences.push_back(fmt::format("The code that adds most is {}, with {} of CPU time.", worst->first,
                                  percentage(share_of_cpu(slow.point, worst->second))));
}

// A lock can be fast because it lets one thread starve the rest.
void tell_unfairness(Sentences& sentences, const Summary& point, const std::string& subject) {
  if (!(point.metrics.fairness < least_fair)) return;
  sentences.push_back(fmt::format("{} unfair: it is as if only {} of the threads did all the operations.",
                                  subject, percentage(point.metrics.fairness)));
}

std::string where_time_goes(const Summary& point) {
  const auto& seconds = point.profile.cpu_s;
  const auto unless_idle = [&](int activity) { return activity == idle ? 0 : seconds[activity]; };
  const int cause = largest_cause(work, activity_count, unless_idle);
  const auto share = [&](int activity) { return percentage(share_of_cpu(point, seconds[activity])); };
  std::string text = fmt::format("{} of CPU time goes to {}", share(cause), time_causes[cause].phrase);
  // Work is set against the largest loss, whichever of the two comes first.
  const int other = cause == work ? largest_cause(work + 1, activity_count, unless_idle) : work;
  if (other == work || seconds[other] > 0)
    text += fmt::format(" and {} to {}", share(other), time_causes[other].phrase);
  if (seconds[idle] > seconds[cause]) text += fmt::format("; the CPUs are idle for {}", share(idle));
  return text;
}

// A rate is CPUs, times the share of their time in which they are busy, over busy time for each operation.
// Whichever of the three explains most of the gap is the first cause. Returns whether there are others to
// tell.
bool tell_first_cause(Sentences& sentences, const Summary& slow, const Summary& fast,
                      const std::string& name) {
  const auto cost = [](const Summary& point, int activity) {
    return per_operation(point, 1e9 * point.profile.cpu_s[activity]);
  };
  const auto busy = [&](const Summary& point) { return per_operation(point, 1e9 * busy_seconds(point)); };
  const auto share = [](const Summary& point, int activity) {
    return share_of_cpu(point, point.profile.cpu_s[activity]);
  };
  // Threads may sleep by design, so time in which no code runs is a cause only as far as its share grows.
  const double from_stops = share_of_cpu(fast, busy_seconds(fast)) / share_of_cpu(slow, busy_seconds(slow));
  const double from_cost = busy(slow) / busy(fast);
  const double from_cpus = cpus_of(fast) / cpus_of(slow);
  if (from_cpus > std::max({from_stops, from_cost, 1.0})) {
    sentences.push_back(fmt::format("With {}, the CPUs at work number {:.0f} instead of {:.0f}.", name,
                                    cpus_of(slow), cpus_of(fast)));
    return from_cost > notable_factor;
  }
  if (from_stops > from_cost && from_stops > 1) {
    const int cause = largest_cause(busy_activity_count, activity_count,
                                    [&](int one) { return share(slow, one) - share(fast, one); });
    sentences.push_back(fmt::format("With {}, the CPUs are {} for {} of the time instead of {}.", name,
                                    time_causes[cause].label, percentage(share(slow, cause)),
                                    percentage(share(fast, cause))));
  } else if (from_cost > 1) {
    const int cause =
        largest_cause(0, busy_activity_count, [&](int one) { return cost(slow, one) - cost(fast, one); });
    sentences.push_back(
        fmt::format("With {}, an operation keeps CPUs busy for {} instead of {}. The largest rise is in {}, "
                    "from {} to {}.",
                    name, short_time(busy(slow)), short_time(busy(fast)), time_causes[cause].phrase,
                    short_time(cost(fast, cause)), short_time(cost(slow, cause))));
  } else {
    sentences.push_back(fmt::format("With {}, {}.", name, where_time_goes(slow)));
  }
  return true;
}

void tell_longer_holds(Sentences& sentences, const Summary& slow, const Summary& fast) {
  const LockSummary* lock = most_spun_on(slow);
  if (lock == nullptr) return;
  const auto other = std::ranges::find(fast.locks, lock->name, &LockSummary::name);
  if (other == fast.locks.end()) return;
  const double hold = lock->metrics.hold_mean_ns;
  const double usual = other->metrics.hold_mean_ns;
  if (hold > notable_factor * usual)
    sentences.push_back(fmt::format("A hold of '{}' lasts {} instead of {}.", lock->name, short_time(hold),
                                    short_time(usual)));
}

void tell_more_requests(Sentences& sentences, const Summary& slow, const Summary& fast) {
  const std::vector<HotLine>& lines = slow.profile.hottest_lines;
  if (lines.empty() || !is_notable(slow, lines.front().wait_s)) return;
  if (!(slow.metrics.requests_per_op > notable_factor * fast.metrics.requests_per_op)) return;
  sentences.push_back(fmt::format(
      "An operation makes {} cache-line requests instead of {}; the line most waited for holds {}.",
      short_number(slow.metrics.requests_per_op), short_number(fast.metrics.requests_per_op),
      lines.front().name));
}

}  // namespace

Sentences describe_point(const Summary& point, const Program& program) {
  const std::string pace = point.metrics.ops > 0
                               ? "At " + short_number(point.metrics.ops_per_s) + " operations/s,"
                               : "No operation finishes, and";
  Sentences sentences{fmt::format("{} {}.", pace, where_time_goes(point))};
  if (const LockSummary* lock = most_spun_on(point)) {
    const auto wait = [&](const char* metric, double nanoseconds) {
      return (point.is_lower_bound(name_of_lock_metric(lock->name, metric)) ? "over " : "") +
             short_time(nanoseconds);
    };
    sentences.push_back(fmt::format(
        "'{}' is held for {} on average; the median wait for it is {}, and the longest {}.", lock->name,
        short_time(lock->metrics.hold_mean_ns), wait("wait_p50_ns", lock->metrics.wait_p50_ns),
        wait("wait_max_ns", lock->metrics.wait_max_ns)));
  }
  tell_unfairness(sentences, point, "The run is");
  tell_preemptions(sentences, point, "");
  tell_hottest_line(sentences, point);
  tell_costliest_code(sentences, point, program);
  return sentences;
}

Sentences describe_gap(const PointAndProgram& slower, const PointAndProgram& faster) {
  const Summary& slow = slower.point;
  const Summary& fast = faster.point;
  Sentences sentences;
  if (tell_first_cause(sentences, slow, fast, slower.name)) {
    if (per_operation(slow, preemption_count(slow)) >
        notable_factor * per_operation(fast, preemption_count(fast)))
      tell_preemptions(sentences, slow, " (against " + preemption_rate(fast) + ")");
    tell_longer_holds(sentences, slow, fast);
    tell_more_requests(sentences, slow, fast);
    tell_dearer_code(sentences, slower, faster);
  }
  tell_unfairness(sentences, fast, "The faster, " + faster.name + ", is");
  return sentences;
}

}  // namespace spinlab
