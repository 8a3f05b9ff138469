#include <optional>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/full_screen.h"
#include "cli/output_file.h"
#include "commands/teach/check_lesson.h"
#include "commands/teach/lesson_page.h"
#include "commands/teach/player.h"
#include "commands/teach/story_text.h"

namespace spinlab {
namespace {

constexpr int milliseconds_per_step = 900;

struct TeachArguments {
  std::string lesson = "ttas";
  Overrides overrides;
  std::optional<std::string> html;
};

teach::Lesson prepare(const TeachArguments& arguments) {
  std::optional<ProgressBar> bar;
  return teach::prepare_lesson(teach::load_lesson(arguments.lesson), arguments.overrides,
                               [&](double done, std::size_t points) {
                                 if (!bar) bar.emplace(points);
                                 bar->show(done);
                               });
}

void step_by_key(const teach::Lesson& lesson) {
  teach::Player player(lesson);
  const FullScreen terminal;
  for (;;) {
    const FullScreen::Size size = FullScreen::size();
    FullScreen::draw(player.screen(size.columns, size.rows));
    const std::optional<std::string> keys =
        terminal.read_keys(player.is_playing() ? milliseconds_per_step : -1);
    if (!keys || !player.press(*keys)) return;
    if (keys->empty() && player.is_playing()) player.tick();
  }
}

int teach_lesson(const TeachArguments& arguments) {
  std::optional<OutputFile> page;
  if (arguments.html) page.emplace("--html", *arguments.html, arguments.lesson);
  if (teach::is_check_lesson(arguments.lesson)) {
    if (arguments.overrides.case_name || arguments.overrides.replica)
      throw InputError({arguments.lesson}, "a lesson of checks has neither cases nor replicas");
    const teach::CheckLesson checks = teach::prepare_check_lesson(arguments.lesson, arguments.overrides.sets);
    if (page) page->write(check_page(checks.title, checks.sections));
    if (!page) print(teach::check_lesson_text(checks));
    return exit_done;
  }
  const teach::Lesson lesson = prepare(arguments);
  for (const std::string& warning : lesson.warnings) tell("warning: " + warning);
  if (page) {
    page->write(teach::lesson_page(lesson));
  } else if (FullScreen::is_possible()) {
    step_by_key(lesson);
  } else {
    print(teach::story_text(lesson));
  }
  for (const teach::Panel& panel : lesson.variants[lesson.first_variant].runs.panels) {
    if (!panel.verdict.reason.empty()) tell(panel.name + ": " + panel.verdict.reason);
  }
  return lesson.breaks_a_lock() ? exit_lock_broke : exit_done;
}

}  // namespace

void declare_teach(Command& command) {
  auto& arguments = command.make<TeachArguments>();
  command.option("lesson", arguments.lesson, "",
                 "A lesson or a small experiment, as a file or a bundled name; by default ttas");
  command.overrides(arguments.overrides);
  command.option("--html", arguments.html, "FILE", "Write the lesson as one page that needs no network");
  command.examples({"spinlab teach ttas", "spinlab teach ttas --html ttas.html", "spinlab list lessons",
                    "spinlab teach mine.yaml --set threads=3"});
  command.action([&arguments] { return teach_lesson(arguments); });
}

}  // namespace spinlab
