#include "cli/commands.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/run/results_folder.h"

namespace spinlab {
namespace {

struct MergeArguments {
  std::vector<std::string> folders;
  std::string out;
  std::string format;
  std::optional<std::string> columns;
};

int merge(const MergeArguments& arguments) {
  if (holds_runs(arguments.folders[0]))
    return merge_sensitivity(arguments.folders, arguments.out, arguments.format);
  const ShardFolders shards(arguments.folders);
  const Experiment experiment = Experiment::load(shards.experiment_path());
  SavedHeading heading = heading_for(experiment, Shard());
  // The points stay those of the model that ran them.
  heading.model = shards.heading().model;
  const std::vector<std::string> columns = chosen_columns(arguments.columns, experiment);
  ResultsFolder folder(arguments.out, experiment, heading, warn);
  shards.copy_to(folder.saved());
  folder.finish();
  return print_results({experiment, folder.saved()}, arguments.format, columns);
}

}  // namespace

void declare_merge(Command& command) {
  auto& arguments = command.make<MergeArguments>();
  command.option("folders", arguments.folders, "DIR", "What `run --shard I/N --out DIR` wrote, in any order");
  command.require("folders");
  command.option("--out", arguments.out, "DIR", "Where to write what one run would have written");
  command.require("--out");
  declare_format(command, arguments.format);
  declare_columns(command, arguments.columns);
  command.examples({"spinlab run ttas --shard 0/2 --out a", "spinlab run ttas --shard 1/2 --out b",
                    "spinlab merge a b --out all"});
  command.action([&arguments] { return merge(arguments); });
}

}  // namespace spinlab
