#include "commands/teach/lesson_file.h"

#include <algorithm>

#include "experiment/experiment.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "settings/keys.h"

namespace spinlab::teach {
namespace {

// Text that keeps its place.
struct Prose {
  static TypeInfo describe() { return Text::describe(); }
  static Node read(const Node& node, double /*gigahertz*/) { return {node.text(), node.place()}; }
};

struct MomentName {
  static TypeInfo describe() {
    TypeInfo type{.kind = TypeInfo::Kind::choice};
    for (const MomentInfo& moment : moment_table)
      std::ranges::replace(type.choices.emplace_back(moment.name), '_', '-');
    type.choices.emplace_back("stampede");  // the rush, in lessons that users have saved
    return type;
  }
  static MomentKind read(const Node& node, double /*gigahertz*/) {
    const std::size_t choice = read_choice(node, describe().choices);
    return choice < moment_table.size() ? moment_table[choice].kind : MomentKind::rush;
  }
};

Keys<ChapterPlan> chapter_keys() {
  return Keys<ChapterPlan>()
      .add("moment", &ChapterPlan::moment, MomentName{}, "Where in the run the chapter takes the reader",
           required)
      .add("case", &ChapterPlan::run, Prose{},
           "The run in which to look; by default the first that has such a moment")
      .add("title", &ChapterPlan::title, Text{}, "A few words; each moment has a default")
      .add("text", &ChapterPlan::text, Prose{}, "What to notice, with {placeholders} for figures")
      .add("otherwise", &ChapterPlan::otherwise, Text{}, "What to say instead if the run has no such moment");
}

Keys<PublishedPlan> published_keys() {
  return Keys<PublishedPlan>()
      .add("source", &PublishedPlan::source, Text{}, "Who measured what, on which machine, and when",
           required)
      .add("values", &PublishedPlan::values, Named(Real{1e-18}), "The measured metric, by case", required)
      .check([](PublishedPlan& plan, const Node& map) { plan.place = map.place_of("values"); });
}

Keys<CurvePlan> curve_keys() {
  const Choice<CurveMetric> metrics{
      {"ops_per_s", {&Metrics::ops_per_s, "Operations per second"}},
      {"requests_per_op", {&Metrics::requests_per_op, "Requests per operation"}},
      {"failed_exclusives_per_op", {&Metrics::failed_exclusives_per_op, "Failed exclusives per operation"}},
      {"holder_preemptions_per_op",
       {&Metrics::holder_preemptions_per_op, "Holder preemptions per operation"}},
      {"wait_p99_ns", {&Metrics::wait_p99_ns, "Wait, 99th percentile"}}};
  return Keys<CurvePlan>()
      .add("title", &CurvePlan::title, Text{}, "The closing chapter's title", required)
      .add("text", &CurvePlan::text, Prose{}, "What to notice, with {placeholders} for figures")
      .add("experiment", &CurvePlan::experiment, Any{},
           "An experiment that sweeps one number; each case is a line", required)
      .add("metric", &CurvePlan::metric, metrics, "What to plot", "ops_per_s")
      .add("at", &CurvePlan::at, Prose{},
           "The swept value of which the text and `published` speak; by default the last")
      .add("draws", &CurvePlan::draws, Integer{0, 100}, "How many plausible settings give the range at `at`",
           "8")
      .add("published", &CurvePlan::published, published_keys(),
           "Measurements to show beside the simulation");
}

bool speaks_of_hits(const ChapterPlan& chapter) {
  return chapter.moment == MomentKind::cached_wait ||
         (chapter.text && chapter.text->text().find(".hits") != std::string::npos);
}

const Keys<LessonFile>& keys() {
  using L = LessonFile;
  static const auto table =
      Keys<L>()
          .add("title", &L::title, Text{}, "The page's heading", required)
          .add("experiment", &L::experiment, Any{}, "A small experiment, whose points are shown side by side",
               required)
          .add("from", &L::from, Time{}, "When the story starts; by default after the warm-up")
          .add("length", &L::length, Time{nanosecond},
               "How much simulated time it covers; by default a few hundred steps")
          .add("detail", &L::detail, Choice<Detail>{{"caches", Detail::caches}, {"threads", Detail::threads}},
               "Follow cache lines, or only threads and locks; by default threads if they get preempted")
          .add("chapters", &L::chapters, ListOf(chapter_keys()), "By default, one for each notable moment")
          .add("curve", &L::curve, curve_keys(), "A closing chart, from a larger experiment")
          .check([](L& lesson, const Node& /*map*/) {
            lesson.counts_hits = std::ranges::any_of(lesson.chapters, speaks_of_hits);
          });
  return table;
}

}  // namespace

const TypeInfo& lesson_keys() {
  return keys().describe();
}

std::string find_lesson(const std::string& name_or_path) {
  if (is_file(name_or_path)) return name_or_path;
  for (const char* folder : {lessons_folder, experiments_folder}) {
    if (const auto bundled = find_bundled(folder, name_or_path)) return *bundled;
  }
  const std::string hint = suggestion(name_or_path, bundled_names(lessons_folder));
  throw InputError({}, "'" + name_or_path + "' is neither a file nor a bundled lesson" +
                           (hint.empty() ? "; see `spinlab list lessons`" : hint));
}

Node load_lesson(const std::string& name_or_path) {
  return read_yaml(find_lesson(name_or_path));
}

LessonFile read_lesson(const Node& file) {
  for (const char* key : {"experiment", "chapters", "curve"}) {
    if (file.find(key) != nullptr) return keys().read(without_format(file));
  }
  return {Window{}, "", file, /*is_bare_experiment=*/true};
}

}  // namespace spinlab::teach
