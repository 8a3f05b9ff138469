#include "commands/teach/stepped_runs.h"

#include <algorithm>
#include <set>

#include "commands/teach/frames.h"
#include "commands/teach/run_survey.h"

namespace spinlab::teach {
namespace {

Detail natural_detail(const RunSpec& spec) {
  return spec.pinned_to.size() > cpus_in_use(spec).size() || !spec.events.empty() ? Detail::threads
                                                                                  : Detail::caches;
}

// The earliest trouble is the best place to start: a fault, or else a scripted event.
Scope scope_of(const std::vector<Panel>& panels, const Window& window) {
  Scope scope;
  Picoseconds fault = never;
  Picoseconds scripted = never;
  Picoseconds end = 0;
  for (const Panel& panel : panels) {
    scope.detail = std::max(scope.detail, natural_detail(panel.spec));
    end = std::max(end, panel.spec.end());
    if (panel.verdict.fault) fault = std::min(fault, panel.verdict.fault->time);
    for (const ScriptedPreemption& event : panel.spec.events) {
      if (event.at <= panel.verdict.last_lock_event) scripted = std::min(scripted, event.at);
    }
    if (panel.spec.iterations == 0) scope.from = std::max(scope.from, panel.spec.warmup);
  }
  scope.detail = window.detail.value_or(scope.detail);
  const Picoseconds lead = scope.detail == Detail::caches ? 500 * nanosecond : 20 * microsecond;
  const Picoseconds trouble = fault != never ? fault : scripted;
  if (trouble != never)
    scope.from = std::max<Picoseconds>(0, trouble - std::min(lead, window.length.value_or(never) / 2));
  scope.from = window.from.value_or(scope.from);
  scope.until = window.length ? std::min(scope.from + *window.length, end) : never;
  if (fault != never && !window.from) {
    scope.must_reach = fault;
    // A stuck run would otherwise be replayed, with nothing to tell, until the watchdog ends it.
    if (!window.length) scope.until = fault + 4 * lead;
  }
  return scope;
}

}  // namespace

std::size_t SteppedRuns::step_at(Picoseconds time) const {
  return std::upper_bound(times.begin() + 1, times.end(), time) - times.begin() - 1;
}

std::string SteppedRuns::clock(std::size_t step) const {
  const Picoseconds time = times[step];
  if (detail == Detail::caches) return spell_whole(time / nanosecond) + " ns";
  return spell_whole(time / microsecond) + "." + std::to_string(10 * time / microsecond % 10) + " µs";
}

SteppedRuns step_through(std::vector<Panel> panels, const Window& window) {
  Scope scope = scope_of(panels, window);
  const std::size_t most_steps = window.length ? most_steps_of_a_run : usual_steps_of_a_run;
  std::set<Picoseconds> times{scope.from};
  std::vector<Picoseconds> surveyed_until;
  for (Panel& panel : panels) {
    const RunSurvey survey = survey_run(panel, scope, most_steps);
    times.insert(survey.times.begin(), survey.times.end());
    scope.until = survey.until;
    surveyed_until.push_back(survey.until);
  }
  if (!window.length) scope.until = std::min(scope.until, std::max(*times.rbegin(), scope.must_reach));
  times.erase(times.upper_bound(scope.until), times.end());
  times.insert(scope.until);

  for (std::size_t index = 0; index < panels.size(); ++index) {
    Panel& panel = panels[index];
    // A busier run has ended the story sooner, so this one's moments may lie outside it.
    if (surveyed_until[index] != scope.until) survey_run(panel, scope, most_steps);
    for (const std::optional<Moment>& moment : panel.moments) {
      if (moment) times.insert({moment->begins, moment->time, moment->ends});
    }
  }
  SteppedRuns runs{scope.detail, {times.begin(), times.end()}, std::move(panels)};
  for (Panel& panel : runs.panels) record_frames(panel, scope, runs.times);
  return runs;
}

}  // namespace spinlab::teach
