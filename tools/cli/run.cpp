#include <fmt/format.h>

#include <set>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/printing.h"
#include "commands/run/run_printout.h"
#include "experiment/advice.h"
#include "experiment/runner.h"
#include "output/figures.h"

namespace spinlab {
namespace {

struct RunArguments : RunFlags {
  ResultFlags results;
  std::optional<std::string> shard;
};

// Removes the points that are the same as an earlier one, and returns them.
std::vector<std::size_t> take_repeats(const Experiment& experiment, std::vector<std::size_t>& indices) {
  std::vector<std::size_t> distinct;
  std::vector<std::size_t> repeats;
  std::set<std::string> digests;
  for (const std::size_t index : indices)
    (digests.insert(experiment.point(index).digest).second ? distinct : repeats).push_back(index);
  indices = std::move(distinct);
  return repeats;
}

void run_missing_points(const RunArguments& arguments, const Experiment& experiment, const Shard& shard,
                        SavedRuns& saved) {
  std::vector<std::size_t> indices = saved.missing_points(experiment, shard);
  const std::size_t reused = points_of(shard, experiment.size()).size() - indices.size();
  if (reused > 0) tell(fmt::format("Resuming, with {} already saved.", counted(reused, "point")));
  // Advice tries each fact both ways, so some of its cases always alter nothing.
  const std::vector<std::size_t> repeats =
      advice_of(experiment) ? take_repeats(experiment, indices) : std::vector<std::size_t>();
  double seconds = 0;
  {
    ProgressBar bar(indices.size());
    const RunOptions options{arguments.jobs, !arguments.no_fast_forward,
                             [&](double done) { bar.show(done); }};
    run_points(experiment, indices, options, [&](const Summary& summary) { saved.add(summary); });
    seconds = bar.elapsed_seconds();
  }
  for (const std::size_t index : repeats) {
    const Point point = experiment.point(index);
    saved.add(saved.at(point.digest, point));
  }
  tell(fmt::format("Ran {} in {:.1f} s.", counted(indices.size(), "point"), seconds));
}

int run(const RunArguments& arguments) {
  const Shard shard = arguments.shard ? read_shard(*arguments.shard) : Shard();
  const Experiment experiment = load_and_warn(arguments.experiment, arguments.overrides);
  const ResultPrinter printer(experiment, arguments.results, arguments.format);
  if (arguments.dry_run) {
    print_as(arguments.format, plan_printout(experiment, shard));
    tell("Would run " + counted(points_of(shard, experiment.size()).size(), "point") + ".");
    return exit_done;
  }
  ResultFolder folder(arguments.out, points_layout, heading_for(experiment, shard), warn);
  folder.write_experiment(experiment);
  run_missing_points(arguments, experiment, shard, folder.runs());
  return printer.finish(folder, shard);
}

}  // namespace

void declare_run(Command& command) {
  auto& arguments = command.runs(run);
  declare_run_flags(command, arguments);
  declare_result_flags(command, arguments.results);
  command.option("--shard", arguments.shard, "I/N",
                 "Only every Nth point, from the Ith, counting from 0; see merge");
  command.examples(
      {"spinlab run ttas", "spinlab run ttas --set machine=graviton3 --case long-think",
       "spinlab run --sweep lock=tas,ticket,mcs --sweep threads=2,16,96 --set workload.hold=200ns",
       "spinlab run mine.yaml --out results --format csv",
       "spinlab run mine.yaml --require 'speedup>=0.95' --format markdown"});
}

}  // namespace spinlab
