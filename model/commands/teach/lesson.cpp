#include "commands/teach/lesson.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/teach/run_sets.h"
#include "settings/units.h"

namespace spinlab::teach {

bool Lesson::breaks_a_lock() const {
  const auto is_broken = [](const Panel& panel) { return panel.verdict.status == RunStatus::broken; };
  return (curve && curve->breaks_a_lock) || std::ranges::any_of(as_written().runs.panels, is_broken);
}

Lesson prepare_lesson(const Node& file, const Overrides& overrides, Sizes sizes,
                      const OnProgress& on_progress) {
  const LessonFile plan = read_lesson(file);
  Lesson lesson;
  std::vector<RunSet> sets = choose_runs(plan.experiment, overrides, lesson);
  if (!plan.chapters.empty()) check_chapters(plan.chapters, run_names(plan.experiment));
  Picoseconds end = 0;
  for (const Point& point : sets.front().points) end = std::max(end, point.shared.end());
  if (plan.from >= end) {
    throw InputError(file.place_of("from"),
                     "the runs end at " + format_time(end) + ", before this; lengthen their `duration`");
  }

  if (!plan.is_bare_experiment) lesson.title = plan.title;
  if (lesson.title.empty()) lesson.title = "An experiment, step by step";
  if (!plan.is_bare_experiment && !overrides.sets.empty())
    lesson.caveat =
        fmt::format("These runs differ from the lesson as written: {}", fmt::join(overrides.sets, ", "));
  if (plan.curve) lesson.curve.emplace(*plan.curve);
  if (sizes == Sizes::as_written) std::erase_if(sets, [](const RunSet& one) { return !one.as_written; });
  const auto on_set = [&](double done) {
    on_progress((static_cast<double>(lesson.variants.size()) + done) / static_cast<double>(sets.size()));
  };
  for (const RunSet& one : sets) {
    if (one.as_written) lesson.first_variant = lesson.variants.size();
    Variant& variant =
        lesson.variants.emplace_back(Variant{one.cpus, step_through(panels_of(one, on_set), plan)});
    variant.chapters = make_chapters(plan.chapters, variant.runs);
    for (const Panel& panel : variant.runs.panels) {
      if (one.as_written && panel.verdict.status == RunStatus::program_error)
        throw InputError({}, panel.verdict.reason);
    }
  }
  return lesson;
}

}  // namespace spinlab::teach
