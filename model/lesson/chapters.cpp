#include "lesson/chapters.h"

#include <fmt/format.h>

#include <algorithm>

#include "lesson/placeholders.h"

namespace spinlab::teach {
namespace {

const MomentInfo& info_of(MomentKind kind) {
  return moment_table()[static_cast<std::size_t>(kind)];
}

const std::optional<Moment>& moment_in(const Panel& panel, MomentKind kind) {
  return panel.moments[static_cast<std::size_t>(kind)];
}

bool is_everywhere(MomentKind kind) {
  return kind == MomentKind::start || kind == MomentKind::end;
}

// A panel that has no frames yet counts as zero.
Facts facts_of(const Moment& moment, const std::string& who, const std::vector<Panel>& panels,
               std::size_t step) {
  Facts facts{{"who", who},
              {"count", moment.count},
              {"duration", (moment.cut_short ? "over " : "") + spell_duration(moment.ends - moment.begins)}};
  for (const Panel& panel : panels) {
    for (const CountInfo& count : count_table()) {
      facts[panel.name + "." + count.name] =
          panel.frames.empty() ? 0 : panel.frames[step].counts.*count.member;
    }
  }
  return facts;
}

Chapter chapter_at(const ChapterPlan& plan, const SteppedRuns& runs, std::size_t index) {
  const MomentInfo& info = info_of(plan.moment);
  const Panel& panel = runs.panels[index];
  Chapter chapter{.title = plan.title.value_or(info.title)};
  if (plan.run || !is_everywhere(plan.moment)) chapter.panel = index;
  const std::optional<Moment>& moment = moment_in(panel, plan.moment);
  if (!moment) {
    chapter.text = fmt::format("This does not happen in this run of {} on {}. Try another number of cores.",
                               panel.name, counted(std::ssize(panel.cpus), "core"));
    return chapter;
  }
  chapter.found = true;
  chapter.cpu = moment->cpu;
  chapter.begins = runs.step_at(moment->begins);
  chapter.step = runs.step_at(moment->time);
  chapter.ends = runs.step_at(moment->ends);
  const std::string who = moment->thread == none ? "Every core" : Names(panel.spec).thread(moment->thread);
  chapter.text = fill(plan.text.value_or(info.text), facts_of(*moment, who, runs.panels, chapter.step));
  return chapter;
}

std::vector<ChapterPlan> notable_moments(const SteppedRuns& runs) {
  std::vector<ChapterPlan> plans;
  for (const MomentInfo& info : moment_table()) {
    const auto has_it = [&](const Panel& panel) { return moment_in(panel, info.kind).has_value(); };
    if (info.notable && std::any_of(runs.panels.begin(), runs.panels.end(), has_it))
      plans.push_back({info.kind});
  }
  return plans;
}

}  // namespace

std::span<const CountInfo> count_table() {
  static constexpr std::array<CountInfo, 5> table{
      {{"operations", "operation", &Counts::operations},
       {"requests", "request", &Counts::requests},
       {"hits", "cache hit", &Counts::hits},
       {"failed_exclusives", "failed exclusive", &Counts::failed_exclusives},
       {"holder_preemptions", "holder preemption", &Counts::holder_preemptions}}};
  return table;
}

std::vector<CountInfo> counts_shown(const SteppedRuns& runs) {
  std::vector<CountInfo> shown;
  for (const CountInfo& count : count_table()) {
    const bool of_caches = count.member == &Counts::requests || count.member == &Counts::hits;
    const auto occurs = [&](const Panel& panel) { return panel.frames.back().counts.*count.member > 0; };
    if (of_caches ? runs.detail == Detail::caches
                  : std::any_of(runs.panels.begin(), runs.panels.end(), occurs))
      shown.push_back(count);
  }
  return shown;
}

void check_chapters(const std::vector<ChapterPlan>& plans, const std::vector<Panel>& panels) {
  std::vector<std::string> names;
  names.reserve(panels.size());
  for (const Panel& panel : panels) names.push_back(panel.name);
  for (const ChapterPlan& plan : plans) {
    if (plan.run && std::count(names.begin(), names.end(), plan.run->text()) == 0) {
      throw InputError(plan.run->place(),
                       "unknown case " + in_quotes(plan.run->text()) + "; expected " + one_of(names));
    }
    if (plan.text) fill(*plan.text, facts_of({}, "", panels, 0));
  }
}

std::vector<Chapter> make_chapters(const std::vector<ChapterPlan>& plans, const SteppedRuns& runs) {
  std::vector<Chapter> chapters;
  for (const ChapterPlan& plan : plans.empty() ? notable_moments(runs) : plans) {
    const auto found = std::find_if(runs.panels.begin(), runs.panels.end(), [&](const Panel& panel) {
      return plan.run ? panel.name == plan.run->text() : moment_in(panel, plan.moment).has_value();
    });
    if (plan.run && found == runs.panels.end()) continue;
    if (plan.text && !can_fill(*plan.text, facts_of({}, "", runs.panels, 0))) continue;
    chapters.push_back(chapter_at(plan, runs, found == runs.panels.end() ? 0 : found - runs.panels.begin()));
  }
  return chapters.empty() ? make_chapters({}, runs) : chapters;
}

}  // namespace spinlab::teach
