#include "cli/commands.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/merge/saved_answer.h"
#include "experiment/input/text_file.h"

namespace spinlab {
namespace {

struct MergeArguments {
  std::vector<std::string> folders;
  std::string out;
  std::string format;
  ResultFlags results;
};

int merge_points(const Shards& shards, const MergeArguments& arguments) {
  shards.require_unchanged();
  shards.require_whole(shards.heading().points,
                       [&](std::size_t index) { return shards.runs().has_point(index); });
  const Experiment experiment = Experiment::load(shards.experiment_path());
  const ResultPrinter printer(experiment, arguments.results, arguments.format);
  RunsHeading heading = heading_for(experiment, Shard());
  heading.model = shards.heading().model;
  ResultFolder folder(arguments.out, points_layout, heading, warn);
  folder.write_experiment(experiment);
  folder.runs().add_all(shards.runs());
  return printer.finish(folder, Shard());
}

int merge(const MergeArguments& arguments) {
  const std::string& first = arguments.folders[0];
  const std::optional<SavedRuns> runs = runs_in(first);
  if (runs && runs->heading().points > 0) return merge_points(Shards(arguments.folders), arguments);
  if (arguments.results.columns || !arguments.results.require.empty())
    throw InputError({}, "--columns and --require are for the folders that `run` wrote");
  if (!runs && is_file(first + "/" + measured_layout.extra))
    return merge_measurements(arguments.folders, arguments.out, arguments.format);
  if (arguments.folders.size() == 1 && has_saved_answer(first)) {
    print_as(arguments.format, carry_answer_over(first, arguments.out, warn));
    return exit_done;
  }
  const Shards shards(arguments.folders);
  if (shards.heading().command != "sensitivity") {
    throw InputError({}, "`" + shards.heading().command +
                             "` has no shards, so give one finished folder; to finish '" + first +
                             "', repeat its command");
  }
  return merge_sensitivity(shards, arguments.out, arguments.format);
}

}  // namespace

void declare_merge(Command& command) {
  auto& arguments = command.make<MergeArguments>();
  command.option("folders", arguments.folders, "DIR", "What `run --shard I/N --out DIR` wrote, in any order");
  command.require("folders");
  command.option("--out", arguments.out, "DIR", "Where to write what one run would have written");
  command.require("--out");
  declare_format(command, arguments.format);
  declare_result_flags(command, arguments.results);
  command.examples({"spinlab run ttas --shard 0/2 --out a", "spinlab run ttas --shard 1/2 --out b",
                    "spinlab merge a b --out all"});
  command.action([&arguments] { return merge(arguments); });
}

}  // namespace spinlab
