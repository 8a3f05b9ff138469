#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/run/run_printout.h"
#include "commands/validate/comparison.h"

namespace spinlab {
namespace {

struct ValidateArguments {
  std::vector<std::string> names;
  ReadingOptions options;
  std::string format;
  std::optional<std::string> out;
  bool quick = false;
  bool full = false;
};

std::vector<Study> chosen_rows(const ValidateArguments& arguments) {
  if (arguments.quick && arguments.full) throw InputError({"--quick"}, "give --quick or --full, not both");
  std::vector<Study> studies = load_studies(arguments.names, {});
  for (Study& study : studies) {
    std::erase_if(study.rows,
                  [&](const Row& row) { return arguments.quick ? !row.quick : row.slow && !arguments.full; });
  }
  return studies;
}

void simulate_with_progress(std::vector<Study>& studies, ReadingOptions options) {
  std::size_t rows = 0;
  for (const Study& study : studies) rows += study.rows.size();
  ProgressBar bar(rows);
  options.on_progress = [&](double share) { bar(share * static_cast<double>(rows)); };
  simulate_rows(studies, {}, options);
  bar.finish(fmt::format("Simulated {} rows", rows));
}

std::vector<std::string> notices_for(const ValidateArguments& arguments) {
  std::vector<std::string> notices;
  if (arguments.quick)
    notices.emplace_back("These are only the few rows of --quick, so the verdicts are rough.");
  for (const std::string& set : arguments.options.sets) notices.push_back("Every run had --set " + set + ".");
  return notices;
}

// A miss is a result, not a failure.
int exit_code_of(const std::vector<Study>& studies) {
  int code = exit_done;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) code = exit_code_with(code, row.simulated.status);
  }
  return code;
}

int validate(const ValidateArguments& arguments) {
  std::vector<Study> studies = chosen_rows(arguments);
  const std::string flags =
      fmt::format("{} {} {} {}", arguments.names, arguments.options.sets, arguments.quick, arguments.full);
  ResultFolder folder(arguments.out, runs_layout, {"validate", question_of("", flags)}, warn);
  tell_if_resuming(folder.runs());
  ReadingOptions options = arguments.options;
  options.saved = &folder.runs();
  simulate_with_progress(studies, options);
  folder.finish_runs();
  const Printout printout = validation_printout(studies);
  save_results(folder, printout,
               [&](const Sink& out) { out(comparison_page(studies, notices_for(arguments))); });
  print_as(arguments.format, printout);
  return exit_code_of(studies);
}

}  // namespace

void declare_validate(Command& command) {
  auto& arguments = command.runs(validate);
  command.option("study", arguments.names, "", "Names from `spinlab list studies`; without one, all");
  command.option("--set", arguments.options.sets, "KEY=VALUE", "Override a key in every run; repeatable");
  declare_format(command, arguments.format);
  command.option("--out", arguments.out, "DIR", "Save the results and report.html here");
  declare_jobs(command, arguments.options.jobs);
  command.flag("--quick", arguments.quick, "Only a few rows of each study, in seconds");
  command.flag("--full", arguments.full, "Also the slowest rows");
  command.examples({"spinlab validate --quick",
                    "spinlab validate tas-against-ttas removing-isb --out validation",
                    "spinlab validate counter --set machine.coherence.hold=20ns"});
}

}  // namespace spinlab
