#include "commands/trace/trace.h"

#include <algorithm>

#include "commands/trace/marks.h"
#include "settings/input_error.h"
#include "settings/units.h"
#include "simulation/holder_preemptions.h"
#include "simulation/simulate.h"

namespace spinlab {
namespace {

constexpr Picoseconds usual_length = millisecond;
constexpr Picoseconds longest_lead_in = 100 * microsecond;

// Finds the first holder preemption, and when that holder lets go. Runs repeat exactly, so a second run can
// record what led up to it, and this one need remember nothing.
class Scout : public HolderPreemptionFinder {
 public:
  using HolderPreemptionFinder::HolderPreemptionFinder;

  [[nodiscard]] bool has_seen_enough(Picoseconds) const override {
    return !found().empty() && found().front().released != never;
  }
};

void refuse_if_unsupported(const RunResult& result) {
  if (result.status == RunStatus::unsupported)
    throw InputError({}, "this point cannot run: " + result.reason);
}

Trace window_by_time(const RunSpec& spec, const TraceOptions& options) {
  const Picoseconds from = options.from.value_or(spec.iterations > 0 ? 0 : spec.warmup);
  return {.from = from, .to = from + options.length.value_or(usual_length)};
}

Trace window_at_preemption(const RunSpec& spec, const TraceOptions& options) {
  Scout scout(spec, options.from.value_or(0), never);
  const RunResult result = simulate(spec, &scout);
  refuse_if_unsupported(result);
  if (scout.found().empty() && result.status == RunStatus::broken) return window_by_time(spec, options);
  if (scout.found().empty()) {
    throw InputError(
        {}, "no lock holder is preempted in this run" +
                (options.from ? " after " + format_time(*options.from) : "") +
                (result.reason.empty() ? "; try more threads than CPUs under a Linux kernel, a longer "
                                         "`duration`, another --replica, or scripted `events`"
                                       : ", which ends early: " + result.reason));
  }
  const Picoseconds lead_in = std::min(longest_lead_in, options.length.value_or(usual_length) / 10);
  const HolderPreemption& first = scout.found().front();
  const Picoseconds from = std::max<Picoseconds>(0, first.time - lead_in);
  const Picoseconds aftermath_ends = first.released == never ? never : first.released + usual_length;
  return {
      .from = from, .to = options.length ? from + *options.length : aftermath_ends, .preemption = first.time};
}

// Fills in a trace that has only its window. If the run ends before that, `to` says when.
Trace record(const RunSpec& spec, const TraceOptions& options, Trace trace) {
  const auto [result, end, marks] =
      record_marks(spec, trace.from, trace.to, options.most_bytes / fewest_bytes_per_mark);
  refuse_if_unsupported(result);
  trace.status = result.status;
  trace.reason = result.reason;
  trace.to = end;
  if (trace.to > trace.from) write_chrome_json(marks, *spec.program, options, trace);
  return trace;
}

}  // namespace

Trace trace_run(const RunSpec& spec, const TraceOptions& options) {
  const Trace window =
      options.at_preemption ? window_at_preemption(spec, options) : window_by_time(spec, options);
  Trace trace = record(spec, options, window);
  if (trace.json.empty() && (!options.from || trace.status == RunStatus::broken)) {
    // A run that breaks before the window is best shown up to its last moment.
    const Picoseconds from = std::max<Picoseconds>(0, trace.to - (window.to - window.from));
    trace = record(spec, options, {.from = from, .to = never});
  }
  if (trace.json.empty()) {
    throw InputError({}, "the run ends at " + format_time(trace.to) + ", before the trace would start" +
                             (trace.reason.empty() ? "" : ": " + trace.reason));
  }
  return trace;
}

}  // namespace spinlab
