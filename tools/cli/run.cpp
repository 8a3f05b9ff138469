#include <fmt/format.h>

#include <set>

#include "cli/command.h"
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

void run_missing_points(const RunArguments& arguments, const Experiment& experiment, SavedRuns& saved) {
  std::vector<std::size_t> indices = saved.missing_points(experiment, arguments.shard);
  const std::size_t reused = points_of(arguments.shard, experiment.size()).size() - indices.size();
  if (reused > 0) tell(fmt::format("Resuming, with {} already saved.", counted(reused, "point")));
  // Advice tries each fact both ways, so some of its cases always alter nothing.
  const std::vector<std::size_t> repeats =
      advice_of(experiment) ? take_repeats(experiment, indices) : std::vector<std::size_t>();
  ProgressBar bar(indices.size());
  run_points(experiment, indices, arguments.options(std::ref(bar)),
             [&](const Summary& summary) { saved.add(summary); });
  for (const std::size_t index : repeats) {
    const Point point = experiment.point(index);
    saved.add(saved.at(point.digest, point));
  }
  bar.finish("Ran " + counted(indices.size(), "point"));
}

int run(const RunArguments& arguments) {
  const Shard& shard = arguments.shard;
  const Experiment experiment = load_and_warn(arguments.experiment, arguments.overrides);
  const ResultPrinter printer(experiment, arguments.results, arguments.format);
  if (arguments.dry_run) {
    print_as(arguments.format, plan_printout(experiment, shard));
    tell("Would run " + counted(points_of(shard, experiment.size()).size(), "point") + ".");
    return exit_done;
  }
  ResultFolder folder(arguments.out, points_layout, heading_for(experiment, shard), warn);
  folder.write_experiment(experiment);
  run_missing_points(arguments, experiment, folder.runs());
  return printer.finish(folder, shard);
}

}  // namespace

void declare_run(Command& command) {
  auto& arguments = command.runs(run);
  declare_run_flags(command, arguments);
  declare_result_flags(command, arguments.results);
  declare_shard(command, arguments.shard, "point");
  command.examples(
      {"spinlab run ttas", "spinlab run ttas --set machine=graviton3 --case long-think",
       "spinlab run --sweep lock=tas,ticket,mcs --sweep threads=2,16,96 --set workload.hold=200ns",
       "spinlab run mine.yaml --out results --format csv",
       "spinlab run mine.yaml --require 'speedup>=0.95' --format markdown"});
}

}  // namespace spinlab
