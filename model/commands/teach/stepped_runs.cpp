#include "commands/teach/stepped_runs.h"

#include <algorithm>
#include <set>

namespace spinlab::teach {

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
  std::set<Picoseconds> times{scope.from};
  for (const Gap& gap : scope.gaps) times.insert(gap.until);
  std::vector<Picoseconds> surveyed_until;
  for (Panel& panel : panels) {
    const RunSurvey survey = survey_run(panel, scope);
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
    if (surveyed_until[index] != scope.until) survey_run(panel, scope);
    for (const auto& [kind, moment] : panel.moments) {
      for (const Picoseconds time : {moment.begins, moment.time, moment.ends})
        times.insert(scope.next_told(time));
    }
  }
  SteppedRuns runs{scope.detail, {times.begin(), times.end()}, std::move(panels), scope.gaps};
  for (Panel& panel : runs.panels) record_frames(panel, scope, runs.times);
  return runs;
}

}  // namespace spinlab::teach
