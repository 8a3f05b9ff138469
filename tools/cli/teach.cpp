#include <exception>
#include <functional>
#include <optional>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/full_screen.h"
#include "cli/output_file.h"
#include "cli/printing.h"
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
  std::string format;
};

teach::Lesson prepare_story(const Node& file, const Overrides& overrides) {
  ProgressBar bar(1, "story");
  return teach::prepare_lesson(file, overrides, teach::Sizes::all, std::ref(bar));
}

void run_curve(teach::Lesson& lesson) {
  if (!lesson.curve) return;
  ProgressBar bar(lesson.curve->run_count());
  lesson.curve->run(std::ref(bar));
}

// False if the reader quits first.
bool run_curve_on_screen(teach::Lesson& lesson, const FullScreen& terminal) {
  struct Quit : std::exception {};
  try {
    lesson.curve->run([&](double /*done*/) {
      const std::optional<std::string> keys = terminal.read_keys(0);
      if (!keys || keys->find_first_of(teach::quitting_keys) != std::string::npos) throw Quit();
    });
  } catch (const Quit&) {
    return false;
  }
  return true;
}

void step_by_key(teach::Lesson& lesson) {
  teach::Player player(lesson);
  const FullScreen terminal;
  for (;;) {
    const FullScreen::Size size = FullScreen::size();
    FullScreen::draw(player.screen(size.columns, size.rows));
    if (player.awaits_curve()) {
      if (!run_curve_on_screen(lesson, terminal)) return;
      continue;
    }
    const std::optional<std::string> keys =
        terminal.read_keys(player.is_playing() ? milliseconds_per_step : -1);
    if (!keys || !player.press(*keys)) return;
    if (keys->empty() && player.is_playing()) player.tick();
  }
}

// People can read the story while the curve is being run.
void print_lesson(teach::Lesson& lesson, const std::string& format) {
  if (format == "csv" || format == "json") run_curve(lesson);
  print_as(format, teach::story_printout(lesson));
  if (!lesson.awaits_curve()) return;
  print("\n");
  finish_printing();
  run_curve(lesson);
  print_as(format, teach::closing_printout(lesson));
}

int teach_lesson(const TeachArguments& arguments) {
  std::optional<OutputFile> page;
  if (arguments.html) page.emplace("--html", *arguments.html, arguments.lesson);
  const Node file = teach::load_lesson(arguments.lesson);
  if (file.find("checks") != nullptr) {
    if (arguments.overrides.case_name || arguments.overrides.replica)
      throw InputError({arguments.lesson}, "a lesson of checks has neither cases nor replicas");
    const teach::CheckLesson checks = teach::prepare_check_lesson(file, arguments.overrides.sets);
    if (page) page->write(teach::check_lesson_page(checks));
    if (!page) print_as(arguments.format, teach::check_lesson_printout(checks));
    return exit_done;
  }
  teach::Lesson lesson = prepare_story(file, arguments.overrides);
  for (const std::string& warning : lesson.warnings) warn(warning);
  for (const std::string& omission : lesson.omissions) warn(omission);
  if (page) {
    if (lesson.curve) tell("Simulating the closing curve, " + in_quotes(lesson.curve->plan.title) + ".");
    run_curve(lesson);
    page->write(teach::lesson_page(lesson));
    tell("Wrote '" + *arguments.html + "'.");
  } else if (arguments.format.empty() && FullScreen::is_possible()) {
    step_by_key(lesson);
  } else {
    print_lesson(lesson, arguments.format);
  }
  for (const teach::Panel& panel : lesson.as_written().runs.panels) {
    if (!panel.verdict.reason.empty()) tell(panel.name + ": " + panel.verdict.reason);
  }
  return lesson.breaks_a_lock() ? exit_lock_broke : exit_done;
}

}  // namespace

void declare_teach(Command& command) {
  auto& arguments = command.runs(teach_lesson);
  command.option("lesson", arguments.lesson, "",
                 "A lesson or a small experiment, as a file or a bundled name; by default ttas");
  command.overrides(arguments.overrides);
  command.option("--html", arguments.html, "FILE", "Write the lesson as one page that needs no network");
  declare_format(command, arguments.format);
  command.examples({"spinlab teach ttas", "spinlab teach ttas --html ttas.html", "spinlab list lessons",
                    "spinlab teach mine.yaml --set threads=3"});
}

}  // namespace spinlab
