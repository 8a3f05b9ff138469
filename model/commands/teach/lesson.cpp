#include "commands/teach/lesson.h"

#include <algorithm>

#include "commands/teach/run_sets.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "settings/units.h"

namespace spinlab::teach {
namespace {

std::string caveat_for(const Overrides& overrides) {
  std::string changes;
  for (const std::string& set : overrides.sets) changes += (changes.empty() ? "" : ", ") + set;
  return changes.empty() ? "" : "These runs differ from the lesson as written: " + changes;
}

}  // namespace

bool Lesson::breaks_a_lock() const {
  if (curve && curve->breaks_a_lock) return true;
  const std::vector<Panel>& panels = variants[first_variant].runs.panels;
  return std::any_of(panels.begin(), panels.end(),
                     [](const Panel& panel) { return panel.verdict.status == RunStatus::broken; });
}

Lesson prepare_runs(const Node& file, const Overrides& overrides, Sizes sizes,
                    const OnProgress& on_progress) {
  const LessonFile plan = read_lesson(file);
  const ChosenRuns chosen = choose_runs(plan.experiment, overrides);
  if (!plan.chapters.empty())
    check_chapters(plan.chapters, choose_runs(plan.experiment, {}).sets.front().names);
  Picoseconds end = 0;
  for (const Point& point : chosen.sets.front().points) end = std::max(end, point.shared.end());
  if (plan.window.from >= end) {
    throw InputError(file.place_of("from"),
                     "the runs end at " + format_time(end) + ", before this; lengthen their `duration`");
  }

  Lesson lesson{.title = plan.is_bare_experiment ? chosen.title : plan.title,
                .warnings = chosen.warnings,
                .omissions = chosen.omissions};
  if (lesson.title.empty()) lesson.title = "An experiment, step by step";
  if (!plan.is_bare_experiment) lesson.caveat = caveat_for(overrides);
  for (const RunSet& one : chosen.sets) {
    if (!one.as_written && sizes == Sizes::as_written) continue;
    if (one.as_written) lesson.first_variant = lesson.variants.size();
    Variant& variant = lesson.variants.emplace_back(
        Variant{one.cpus, step_through(panels_of(one, on_progress), plan.window)});
    variant.chapters = make_chapters(plan.chapters, variant.runs);
    for (const Panel& panel : variant.runs.panels) {
      if (one.as_written && panel.verdict.status == RunStatus::program_error)
        throw InputError({}, panel.verdict.reason);
    }
  }
  return lesson;
}

Lesson start_lesson(const Node& file, const Overrides& overrides) {
  std::optional<CurveStudy> study;
  if (const std::optional<CurvePlan> curve = read_lesson(file).curve) study.emplace(*curve);
  Lesson lesson = prepare_runs(file, overrides, Sizes::all);
  lesson.pending_curve = std::move(study);
  return lesson;
}

void finish_lesson(Lesson& lesson, const Progress& on_progress) {
  if (lesson.pending_curve) lesson.curve = lesson.pending_curve->run(on_progress);
  lesson.pending_curve.reset();
}

Node load_lesson(const std::string& name_or_path) {
  const std::string location = find_lesson(name_or_path);
  return parse_yaml(read_text(location), location);
}

}  // namespace spinlab::teach
