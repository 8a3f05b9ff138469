#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/run/run_printout.h"
#include "commands/search/search_formats.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

struct SearchArguments {
  RunFlags run;
  SearchFlags search;
};

std::string search_question(const Trials& trials, const SearchFlags& flags) {
  return Digest()
      .add(to_yaml(trials.shape().resolved()))
      .add(fmt::format("{} {} {} {} {} {} {} {}", flags.vary, flags.maximize.value_or("-"),
                       flags.minimize.value_or("-"), flags.match, flags.until.value_or("-"), flags.require,
                       trials.request().tolerance, trials.request().budget))
      .hex();
}

SearchOutcome search_with_progress(Trials& trials, SavedRuns& saved, RunOptions options) {
  SearchOutcome outcome;
  double seconds = 0;
  {
    ProgressBar bar(static_cast<std::size_t>(expected_runs(trials)), "run");
    options.on_progress = [&](double done) { bar.show(done); };
    trials.start(saved, options);
    outcome = search(trials);
    seconds = bar.elapsed_seconds();
  }
  tell(fmt::format("Ran {} in {:.1f} s.", saved.runs_simulated(), seconds));
  if (!trials.refused().empty()) {
    const Steps& first = *trials.refused().begin();
    warn(fmt::format("{} settings were passed over as bad input, such as {}: {}", trials.refused().size(),
                     label_of(trials, first), trials.refusal_of(first)));
  }
  return outcome;
}

int run_search(const SearchArguments& arguments) {
  const RunFlags& flags = arguments.run;
  Trials trials([&](const Overrides& overrides) { return Experiment::load(flags.experiment, overrides); },
                flags.overrides, read_search_flags(arguments.search));
  for (const std::string& warning : trials.shape().warnings()) warn(warning);
  const RunOptions options{flags.jobs, !flags.no_fast_forward};
  if (flags.dry_run) {
    print_as(flags.format, search_plan(trials));
    tell_cost("Would make about", expected_runs(trials), trials.sample_runs(), options);
    return exit_done;
  }

  ResultFolder folder(flags.out, runs_layout, {"search", search_question(trials, arguments.search)}, warn);
  tell_if_resuming(folder.runs());
  tell_cost("A whole search makes about", expected_runs(trials), trials.sample_runs(), options);
  const SearchReport report(trials, search_with_progress(trials, folder.runs(), options));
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
  declare_run_flags(command, arguments.run);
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
