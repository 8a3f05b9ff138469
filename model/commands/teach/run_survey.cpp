#include <algorithm>
#include <map>
#include <set>

#include "commands/teach/moment_finder.h"
#include "commands/teach/stepped_runs.h"
#include "engine/transformed.h"

namespace spinlab::teach {
namespace {

constexpr std::size_t most_words_of_a_line = 4;

struct LineUse {
  std::int64_t misses = 0;
  std::set<int> addresses;
};

void note_use(const Event& event, std::map<LineId, LineUse>& uses) {
  if (const auto* miss = std::get_if<Missed>(&event.what)) ++uses[miss->line].misses;
  if (const auto* step = std::get_if<Step>(&event.what); step != nullptr && step->address != none) {
    std::set<int>& addresses = uses[line_of(step->address)].addresses;
    if (addresses.size() < most_words_of_a_line) addresses.insert(step->address & -word_bytes);
  }
}

void choose_lines(Panel& panel, const Names& names, const std::map<LineId, LineUse>& uses) {
  panel.words.clear();
  panel.lines = transformed(uses, [](const auto& use) { return use.first; });
  keep_best(panel.lines, most_lines_shown, [&](LineId line) { return uses.at(line).misses; });
  for (int column = 0; column < std::ssize(panel.lines); ++column) {
    std::set<int> addresses = uses.at(panel.lines[column]).addresses;
    if (addresses.empty()) addresses.insert(panel.lines[column] * line_bytes);
    for (const int address : addresses) {
      panel.words.push_back({names.bare_word(address), address, column});
    }
  }
}

}  // namespace

RunSurvey survey_run(Panel& panel, const Scope& scope) {
  const Names names(panel.spec);
  RunState run(panel.spec);
  Narrator narrator(names, run, scope.detail);
  MomentFinder finder(names, run, scope);
  std::map<LineId, LineUse> uses;
  RunSurvey survey{.until = scope.until};
  replay(panel.spec, scope.fast_forward, [&](const Event& event) {
    if (event.time > survey.until) return false;
    if (event.time >= scope.from) {
      const std::optional<Remark> remark = narrator.describe(event);
      const bool is_new =
          scope.tells(event.time) && (survey.times.empty() || survey.times.back() != event.time);
      if (remark && remark->weight != Remark::Weight::repeated && is_new) survey.times.push_back(event.time);
      if (survey.times.size() >= scope.most_steps && event.time >= scope.must_reach)
        survey.until = event.time;
      finder.notice(event);
      note_use(event, uses);
    }
    run.apply(event);
    return true;
  });
  panel.cpus = cpus_in_use(panel.spec);
  panel.moments = finder.finish(survey.until);
  panel.moments[MomentKind::start] = {scope.from, scope.from, scope.from};
  if (const std::optional<Fault>& fault = panel.verdict.fault;
      fault && fault->act.time >= scope.from && fault->act.time <= survey.until) {
    Picoseconds begins = fault->act.time;
    for (const Picoseconds cause : fault->causes) begins = std::min(begins, cause);
    panel.moments[MomentKind::fault] = {std::max(scope.from, begins - scope.lead()), fault->act.time,
                                        fault->act.time, fault->act.cpu, fault->act.thread};
  }
  panel.moments[MomentKind::end] = {scope.from, survey.until, survey.until};
  if (scope.detail == Detail::caches) choose_lines(panel, names, uses);
  return survey;
}

}  // namespace spinlab::teach
