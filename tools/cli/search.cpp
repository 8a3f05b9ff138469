#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/run/run_printout.h"
#include "commands/search/search_formats.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

struct SearchArguments : RunFlags {
  SearchFlags search;
};

std::string search_question(const Trials& trials, const SearchFlags& flags) {
  return question_of(to_yaml(trials.shape().resolved()),
                     fmt::format("{} {} {} {} {} {} {} {}", flags.vary, flags.maximize.value_or("-"),
                                 flags.minimize.value_or("-"), flags.match, flags.until.value_or("-"),
                                 flags.require, trials.request().tolerance, trials.request().budget));
}

SearchOutcome search_with_progress(Trials& trials, SavedRuns& saved, const RunFlags& flags) {
  ProgressBar bar(static_cast<std::size_t>(expected_runs(trials)), "run");
  trials.start(saved, flags.options(std::ref(bar)));
  SearchOutcome outcome = search(trials);
  bar.finish(fmt::format("Ran {}", saved.runs_simulated()));
  if (!trials.refused().empty()) {
    const auto& [first, why] = *trials.refused().begin();
    warn(fmt::format("{} settings were passed over as bad input, such as {}: {}", trials.refused().size(),
                     label_of(trials, first), why));
  }
  return outcome;
}

int run_search(const SearchArguments& flags) {
  Trials trials([&](const Overrides& overrides) { return Experiment::load(flags.experiment, overrides); },
                flags.overrides, read_search_flags(flags.search));
  for (const std::string& warning : trials.shape().warnings()) warn(warning);
  if (flags.dry_run) {
    print_as(flags.format, search_plan(trials));
    tell_cost("Would make about", expected_runs(trials), trials.sample_runs(), flags.options());
    return exit_done;
  }

  ResultFolder folder(flags.out, runs_layout, {"search", search_question(trials, flags.search)}, warn);
  tell_if_resuming(folder.runs());
  tell_cost("A whole search makes about", expected_runs(trials), trials.sample_runs(), flags.options());
  const SearchReport report(trials, search_with_progress(trials, folder.runs(), flags));
  folder.finish_runs();
  if (report.result().found) folder.write_experiment(report.results().experiment);
  const Printout printout = report.printout();
  save_results(folder, printout, [&](const Sink& out) { report.write_page(out); });
  print_as(flags.format, printout);
  if (report.result().broken.empty()) return exit_done;

  const BrokenRun& first = report.result().broken[0];
  const Experiment experiment = trials.load(trials.overrides_of(first.setting, first.round));
  FailureTeller failures(experiment);
  failures.add(first.point);
  return failures.finish();
}

}  // namespace

void declare_search(Command& command) {
  auto& arguments = command.runs(run_search);
  SearchFlags& flags = arguments.search;
  declare_run_flags(command, arguments);
  command.option("--vary", flags.vary, "KEY=LOW..HIGH", "A key to search over; also KEY=A,B,C; repeatable");
  command.option("--maximize", flags.maximize, "METRIC", "Find the setting with the most of this");
  command.option("--minimize", flags.minimize, "METRIC", "Find the setting with the least of this");
  command.option("--match", flags.match, "METRIC=VALUE",
                 "Find a setting that gives your own figure; repeatable");
  command.option("--until", flags.until, "METRIC>VALUE",
                 "Find the least value of one key at which this holds; also <");
  command.option("--require", flags.require, "METRIC>=VALUE",
                 "Rule out settings that miss this; also <=; repeatable");
  command.option("--tolerance", flags.tolerance, "SHARE", "How close a match must be; the default is 5%");
  command.number("--budget", flags.budget, 2, most_search_budget,
                 "About how many settings to try; by default it suits the keys");
  command.examples({"spinlab search --set lock=backoff --vary lock.max_pauses=16..16384 --maximize ops_per_s",
                    "spinlab search --vary workload.hold=10ns..2us --set threads=16 --match ops_per_s=900k",
                    "spinlab search --vary threads=1..96 --until 'spin_share>50%'"});
}

}  // namespace spinlab
