#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/run/results_folder.h"
#include "experiment/runner.h"

namespace spinlab {
namespace {

struct RunArguments : RunFlags {
  std::optional<std::string> columns;
  std::optional<std::string> shard;
};

std::string count_of_points(std::size_t count) {
  return fmt::format("{} point{}", count, count == 1 ? "" : "s");
}

void run_missing_points(const RunArguments& arguments, const Experiment& experiment, const Shard& shard,
                        SavedPoints& saved) {
  std::vector<std::size_t> indices = points_of(shard, experiment.size());
  const std::size_t reused = std::erase_if(indices, [&](std::size_t index) { return saved.has(index); });
  if (reused > 0) tell(fmt::format("Resuming, with {} already saved.", count_of_points(reused)));
  double seconds = 0;
  {
    ProgressBar bar(indices.size());
    const RunOptions options{arguments.jobs, !arguments.no_fast_forward,
                             [&](double done) { bar.show(done); }};
    run_points(experiment, indices, options, [&](const Summary& summary) { saved.add(summary); });
    seconds = bar.elapsed_seconds();
  }
  tell(fmt::format("Ran {} in {:.1f} s.", count_of_points(indices.size()), seconds));
}

int run(const RunArguments& arguments) {
  const Shard shard = arguments.shard ? read_shard(*arguments.shard) : Shard();
  const Experiment experiment = load_and_warn(arguments.experiment, arguments.overrides);
  const std::vector<std::string> columns = chosen_columns(arguments.columns, experiment);
  if (arguments.dry_run) {
    print_plan(experiment, shard, arguments.format);
    tell("Would run " + count_of_points(points_of(shard, experiment.size()).size()) + ".");
    return exit_done;
  }
  const auto print_and_close = [&](const SavedPoints& saved) {
    const int code = print_results({experiment, saved, shard}, arguments.format, columns);
    if (code == exit_done) tell_of_estimates(experiment);
    return code;
  };
  if (!arguments.out) {
    SavedPoints saved = SavedPoints::temporary(heading_for(experiment, shard));
    run_missing_points(arguments, experiment, shard, saved);
    return print_and_close(saved);
  }
  ResultsFolder folder(*arguments.out, experiment, heading_for(experiment, shard), warn);
  folder.reuse_superseded_points();
  run_missing_points(arguments, experiment, shard, folder.saved());
  folder.finish();
  return print_and_close(folder.saved());
}

}  // namespace

void declare_run(Command& command) {
  auto& arguments = command.make<RunArguments>();
  declare_run_flags(command, arguments);
  declare_columns(command, arguments.columns);
  command.option("--shard", arguments.shard, "I/N",
                 "Only every Nth point, from the Ith, counting from 0; see merge");
  command.examples(
      {"spinlab run ttas", "spinlab run ttas --set machine=graviton3 --case long-think",
       "spinlab run --sweep lock=tas,ticket,mcs --sweep threads=2,16,96 --set workload.hold=200ns",
       "spinlab run mine.yaml --out results --format csv"});
  command.action([&arguments] { return run(arguments); });
}

}  // namespace spinlab
