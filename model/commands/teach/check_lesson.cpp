#include "commands/teach/check_lesson.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiment/check_request.h"
#include "experiment/document.h"
#include "experiment/input/yaml.h"
#include "output/page/page.h"
#include "settings/keys.h"

namespace spinlab::teach {
namespace {

struct CheckPlan : CheckSettings {
  std::string heading;
  std::string text;
  Place place;
};

struct LessonPlan {
  std::string title;
  std::optional<Node> lock;
  std::optional<Node> workload;
  std::vector<CheckPlan> checks;
};

Keys<CheckPlan> keys_of_a_check() {
  using checker::MemoryModel;
  return Keys<CheckPlan>()
      .add("heading", &CheckPlan::heading, Text{}, "A few words")
      .add("text", &CheckPlan::text, Text{}, "What to notice")
      .add("lock", &CheckPlan::lock, Any{}, "In place of the lesson's lock")
      .add("workload", &CheckPlan::workload, Any{}, "In place of the lesson's workload")
      .add(
          "set", [](CheckPlan& plan, const Node& map) { plan.sets = map.entries(); }, Any{},
          "A map of keys, as for --set")
      .add("threads", &CheckPlan::threads, Integer{1, checker::most_threads}, "How many threads")
      .add("rounds", &CheckPlan::rounds, Integer{1, checker::most_rounds}, "How often each takes the lock")
      .add("memory", &CheckPlan::memory,
           Choice<MemoryModel>{{"c11", MemoryModel::c11}, {"sc", MemoryModel::sc}},
           "C11's orders, or interleavings alone", "c11")
      .check([](CheckPlan& plan, const Node& map) { plan.place = map.place(); });
}

const Keys<LessonPlan>& keys_of_a_lesson() {
  static const auto table =
      Keys<LessonPlan>()
          .add("title", &LessonPlan::title, Text{}, "The page's heading", required)
          .add("lock", &LessonPlan::lock, Any{}, "With `checks`: the lock to check")
          .add("workload", &LessonPlan::workload, Any{}, "With `checks`: what each round does")
          .add("checks", &LessonPlan::checks, ListOf(keys_of_a_check()),
               "A series of checks, in place of a timed experiment", required)
          .check([](LessonPlan& plan, const Node& map) {
            if (plan.checks.empty()) throw InputError(map.place_of("checks"), "a lesson needs a check");
          });
  return table;
}

// The lock's code, which follows the workload's among the sources.
std::string listing_of(const checker::Report& report) {
  return report.sources.empty() ? "" : fmt::format("{}", fmt::join(report.sources.back().lines, "\n"));
}

}  // namespace

const TypeInfo& check_lesson_keys() {
  return keys_of_a_lesson().describe();
}

CheckLesson prepare_check_lesson(const Node& file, const std::vector<std::string>& sets) {
  LessonPlan plan = keys_of_a_lesson().read(without_format(file));
  CheckLesson lesson{plan.title};
  for (CheckPlan& check : plan.checks) {
    if (!check.lock) check.lock = plan.lock;
    if (!check.lock) throw InputError(check.place, "this check needs a `lock`");
    if (!check.workload) check.workload = plan.workload;
    for (const std::string& text : sets) check.sets.push_back(read_flag("--set", text));
    lesson.sections.push_back({check.heading, check.text, checker::check(check_request(check))});
  }
  return lesson;
}

Printout check_lesson_printout(const CheckLesson& lesson) {
  Printout printout{.data = Table().add({"chapter", "title", "verdict", "text"})};
  printout.heading(lesson.title);
  for (const CheckSection& section : lesson.sections) {
    const std::size_t number = printout.data.rows.size() + 1;
    printout.data.rows.push_back({figure_cell(static_cast<double>(number)), section.heading,
                                  name_of(section.report.verdict), section.text});
    printout.heading(fmt::format("{}. {}", number, section.heading)).paragraph(section.text);
    printout.code(listing_of(section.report)).code(check_text(section.report));
  }
  return printout;
}

std::string check_lesson_page(const CheckLesson& lesson) {
  return render_page({.title = lesson.title,
                      .styles = {"commands/check/check.css", "commands/teach/page/checks.css",
                                 "commands/teach/page/slides.css"},
                      .scripts = {"commands/check/check.js", "commands/teach/page/text.js",
                                  "commands/teach/page/snapshot.js", "commands/teach/page/slides.js",
                                  "commands/teach/page/checks.js"},
                      .data = check_page_data(lesson.sections)});
}

}  // namespace spinlab::teach
