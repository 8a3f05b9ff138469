#include "commands/explain/explain.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/printing.h"
#include "experiment/runner.h"

namespace spinlab {
namespace {

constexpr std::size_t most_explained = 1000;

std::vector<Summary> run_with_progress(const Experiment& experiment, const RunFlags& flags) {
  ProgressBar bar(experiment.size());
  return run_all(experiment, flags.options(std::ref(bar)));
}

int explain(const RunFlags& arguments) {
  const Experiment experiment = load_and_warn(arguments.experiment, arguments.overrides);
  if (experiment.size() > most_explained) {
    throw InputError(
        {},
        fmt::format(
            "explain takes at most {} points, and this experiment has {}; pick some with --set, --sweep or "
            "--case, or use `run --out` for a report",
            most_explained, experiment.size()));
  }
  const std::vector<Summary> points = run_with_progress(experiment, arguments);
  print_as(arguments.format, explanation(experiment, points));
  FailureTeller failures(experiment);
  for (const Summary& point : points) failures.add(point);
  return failures.finish();
}

}  // namespace

void declare_explain(Command& command) {
  auto& arguments = command.runs(explain);
  declare_experiment(command, arguments.experiment, arguments.overrides);
  command.option("--sweep", arguments.overrides.sweeps, "KEY=A,B,C",
                 "Put these values side by side; repeatable");
  declare_format(command, arguments.format);
  declare_jobs(command, arguments.jobs);
  command.examples({"spinlab explain --sweep lock=tas,ttas,mcs", "spinlab explain ttas --set threads=96",
                    "spinlab explain mine.yaml --format json"});
}

}  // namespace spinlab
