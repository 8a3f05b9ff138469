#include "lesson/stepped_runs.h"

#include <algorithm>
#include <set>

#include "lesson/frames.h"
#include "lesson/run_survey.h"
#include "settings/input_error.h"
#include "simulation/simulate.h"

namespace spinlab::teach {
namespace {

class LastLockEvent : public Observer {
 public:
  void on_lock(CpuId, ThreadId, LockId, LockEvent, bool, Picoseconds time) override { time_ = time; }
  [[nodiscard]] Picoseconds time() const { return time_; }

 private:
  Picoseconds time_ = 0;
};

Detail natural_detail(const RunSpec& spec) {
  return spec.pinned_to.size() > cpus_in_use(spec).size() || !spec.events.empty() ? Detail::threads
                                                                                  : Detail::caches;
}

// Runs every panel to its end, to learn whether it fails. The earliest trouble is the best place to start.
Picoseconds judge_runs(std::vector<Panel>& panels, Detail detail) {
  const Picoseconds lead = detail == Detail::caches ? 300 * nanosecond : 20 * microsecond;
  Picoseconds failure = never;
  Picoseconds scripted = never;
  Picoseconds warm = 0;
  for (Panel& panel : panels) {
    LastLockEvent last;
    const RunResult result = simulate(panel.spec, &last);
    if (result.status == RunStatus::unsupported) throw InputError({}, panel.name + ": " + result.reason);
    panel.status = result.status;
    panel.failure = result.reason;
    if (result.status != RunStatus::ok) failure = std::min(failure, last.time());
    for (const ScriptedPreemption& event : panel.spec.events) {
      if (event.at <= last.time()) scripted = std::min(scripted, event.at);
    }
    if (panel.spec.iterations == 0) warm = std::max(warm, panel.spec.warmup);
  }
  const Picoseconds trouble = failure != never ? failure : scripted;
  return trouble == never ? warm : std::max<Picoseconds>(0, trouble - lead);
}

}  // namespace

Picoseconds end_of(const std::vector<Panel>& panels) {
  Picoseconds end = 0;
  for (const Panel& panel : panels)
    end = std::max(end, panel.spec.iterations > 0 ? never : panel.spec.warmup + panel.spec.duration);
  return end;
}

std::size_t SteppedRuns::step_at(Picoseconds time) const {
  return std::upper_bound(times.begin() + 1, times.end(), time) - times.begin() - 1;
}

std::string SteppedRuns::clock(std::size_t step) const {
  const Picoseconds time = times[step];
  if (detail == Detail::caches) return spell_whole(time / nanosecond) + " ns";
  return spell_whole(time / microsecond) + "." + std::to_string(10 * time / microsecond % 10) + " µs";
}

SteppedRuns step_through(std::vector<Panel> panels, const Window& window) {
  Scope scope;
  for (const Panel& panel : panels) scope.detail = std::max(scope.detail, natural_detail(panel.spec));
  scope.detail = window.detail.value_or(scope.detail);
  scope.from = window.from.value_or(judge_runs(panels, scope.detail));
  scope.until = window.length ? std::min(scope.from + *window.length, end_of(panels)) : never;

  const std::size_t most_steps = window.length ? most_steps_of_a_run : usual_steps_of_a_run;
  std::set<Picoseconds> times{scope.from};
  std::vector<Picoseconds> surveyed_until;
  for (Panel& panel : panels) {
    const RunSurvey survey = survey_run(panel, scope, most_steps);
    times.insert(survey.times.begin(), survey.times.end());
    scope.until = survey.until;
    surveyed_until.push_back(survey.until);
  }
  if (scope.until == never) scope.until = *times.rbegin();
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
