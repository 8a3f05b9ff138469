#include "cli/command.h"
#include "cli/console.h"
#include "cli/printing.h"
#include "commands/grade/marks.h"
#include "commands/grade/submission.h"

namespace spinlab {
namespace {

struct GradeArguments {
  std::string exercise;
  std::vector<std::string> files;
  bool answers = false;
  std::string format;
  int jobs = 0;
};

std::vector<grade::Mark> mark_submissions(const grade::Judge& judge, const GradeArguments& arguments) {
  const std::vector<std::string> files = grade::submitted_files(arguments.files);
  ProgressBar bar(files.size(), "file");
  return grade::mark_files(judge, files, arguments.jobs, std::ref(bar));
}

int grade_files(const GradeArguments& arguments) {
  if (arguments.answers == !arguments.files.empty())
    throw InputError({}, "give either the files or folders to mark, or --answers");
  const grade::Judge judge(grade::load_exercise(arguments.exercise));
  const std::vector<grade::Mark> marks =
      arguments.answers ? grade::mark_answers(judge) : mark_submissions(judge, arguments);
  print_as(arguments.format, grade::marks_printout(judge.exercise(), marks));
  if (arguments.answers) grade::expect_verdicts(judge.exercise(), marks);
  return exit_done;
}

}  // namespace

void declare_grade(Command& command) {
  auto& arguments = command.runs(grade_files);
  command.option("exercise", arguments.exercise, "", "An exercise's file, or a bundled one's name or number")
      .required();
  command.option("files", arguments.files, "", "Lock files, the playground's downloads, or folders of them");
  command.flag("--answers", arguments.answers,
               "Hold the exercise's own right and wrong answers to their verdicts");
  declare_format(command, arguments.format);
  declare_jobs(command, arguments.jobs);
  command.examples({"spinlab grade ttas homework/ --format csv > marks.csv", "spinlab list exercises",
                    "spinlab grade my-exercise.yaml --answers"});
}

}  // namespace spinlab
