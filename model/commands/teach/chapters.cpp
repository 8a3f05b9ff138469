#include "commands/teach/chapters.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/teach/placeholders.h"
#include "engine/transformed.h"

namespace spinlab::teach {
namespace {

constexpr std::array<CountInfo, 5> count_table{
    {{"operations", "operation", &Counts::operations},
     {"requests", "request", &Counts::requests},
     {"hits", "cache hit", &Counts::hits},
     {"failed_exclusives", "failed exclusive", &Counts::failed_exclusives},
     {"holder_preemptions", "holder preemption", &Counts::holder_preemptions}}};

void add_counts(Facts& facts, const std::string& run, const Counts& counts) {
  for (const CountInfo& count : count_table) facts[run + "." + count.name] = counts.*count.member;
}

// Every placeholder that these runs have. Their counts are 0.
Facts facts_of(const std::vector<std::string>& runs, const Moment& moment = {}, const std::string& who = "",
               const std::vector<LineState>& protocol = {}) {
  std::string letters;
  std::vector<std::string> states;
  for (const LineState state : protocol) {
    letters += letter_of(state);
    states.emplace_back(state_name(state));
  }
  Facts facts{{"who", who},
              {"count", moment.count},
              {"duration", (moment.cut_short ? "over " : "") + spell_duration(moment.ends - moment.begins)},
              {"state", std::string(state_name(moment.state))},
              {"other_state", std::string(state_name(moment.other_state))},
              {"protocol", letters},
              {"states", one_of(states)}};
  for (const std::string& run : runs) add_counts(facts, run, {});
  return facts;
}

Chapter chapter_at(const ChapterPlan& plan, const SteppedRuns& runs, std::size_t index) {
  const MomentInfo& info = moment_table[static_cast<std::size_t>(plan.moment)];
  const Panel& panel = runs.panels[index];
  Chapter chapter{.title = plan.title.value_or(info.title)};
  if (plan.run || (plan.moment != MomentKind::start && plan.moment != MomentKind::end)) chapter.panel = index;
  if (!panel.moments.contains(plan.moment)) {
    chapter.text = plan.otherwise.value_or(fmt::format("This does not happen in this run of {} on {}.",
                                                       panel.name, counted(std::ssize(panel.cpus), "core")));
    return chapter;
  }
  const Moment& moment = panel.moments.at(plan.moment);
  chapter.found = true;
  chapter.cpu = moment.cpu;
  chapter.begins = runs.step_at(moment.begins);
  chapter.step = runs.step_at(moment.time);
  chapter.ends = runs.step_at(moment.ends);
  const std::string who = moment.thread == none ? "Every core" : Names(panel.spec).thread(moment.thread);
  Facts facts = facts_of({}, moment, who, states_of(*panel.spec.machine));
  for (const Panel& one : runs.panels) add_counts(facts, one.name, one.frames[chapter.step].counts);
  chapter.text = fill(plan.text.value_or(info.text), facts);
  if (plan.moment == MomentKind::fault && panel.verdict.fault) {
    const auto is_faulty = [](const Panel& one) { return one.verdict.fault.has_value(); };
    const std::string whose =
        std::ranges::count_if(runs.panels, is_faulty) > 1 ? " (" + panel.name + ")" : "";
    if (!plan.title) chapter.title = panel.verdict.fault->title + whose;
    if (!plan.text) chapter.text = panel.verdict.fault->text;
  }
  return chapter;
}

std::vector<ChapterPlan> notable_moments(const SteppedRuns& runs) {
  std::vector<ChapterPlan> plans;
  for (const MomentInfo& info : moment_table) {
    const auto has_it = [&](const Panel& panel) { return panel.moments.contains(info.kind); };
    const bool is_notable = info.notable == MomentInfo::Notable::always ||
                            (info.notable == MomentInfo::Notable::of_caches && runs.detail == Detail::caches);
    if (is_notable && std::ranges::any_of(runs.panels, has_it)) plans.push_back({info.kind});
  }
  return plans;
}

}  // namespace

std::vector<CountInfo> counts_shown(const SteppedRuns& runs) {
  std::vector<CountInfo> shown;
  for (const CountInfo& count : count_table) {
    const bool of_caches = count.member == &Counts::requests || count.member == &Counts::hits;
    const auto occurs = [&](const Panel& panel) { return panel.frames.back().counts.*count.member > 0; };
    if (of_caches ? runs.detail == Detail::caches : std::ranges::any_of(runs.panels, occurs))
      shown.push_back(count);
  }
  return shown;
}

void check_chapters(const std::vector<ChapterPlan>& plans, const std::vector<std::string>& names) {
  for (const ChapterPlan& plan : plans) {
    if (plan.run && std::ranges::count(names, plan.run->text()) == 0) {
      throw InputError(plan.run->place(),
                       "unknown case " + in_quotes(plan.run->text()) + "; expected " + one_of(names));
    }
    if (plan.text) fill(*plan.text, facts_of(names));
  }
}

std::vector<Chapter> make_chapters(const std::vector<ChapterPlan>& plans, const SteppedRuns& runs) {
  const Facts known = facts_of(transformed(runs.panels, &Panel::name));
  std::vector<Chapter> chapters;
  for (const ChapterPlan& plan : plans.empty() ? notable_moments(runs) : plans) {
    const auto found = std::ranges::find_if(runs.panels, [&](const Panel& panel) {
      return plan.run ? panel.name == plan.run->text() : panel.moments.contains(plan.moment);
    });
    if (plan.run && found == runs.panels.end()) continue;
    if (plan.text && !can_fill(*plan.text, known)) continue;
    chapters.push_back(chapter_at(plan, runs, found == runs.panels.end() ? 0 : found - runs.panels.begin()));
  }
  if (chapters.empty()) return make_chapters({}, runs);
  // What goes wrong comes first, unless the lesson has a place for it.
  const auto is_fault = [](const ChapterPlan& plan) { return plan.moment == MomentKind::fault; };
  if (std::ranges::any_of(plans, is_fault)) return chapters;
  for (std::size_t index = runs.panels.size(); index-- > 0;) {
    if (runs.panels[index].moments.contains(MomentKind::fault))
      chapters.insert(chapters.begin(), chapter_at({MomentKind::fault}, runs, index));
  }
  return chapters;
}

}  // namespace spinlab::teach
