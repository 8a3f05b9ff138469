#include "cli/command.h"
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
  ResultFolder folder(arguments.out, points_layout, shards.heading(), warn);
  shards.copy_to(folder);
  return printer.finish(folder, Shard());
}

int merge(const MergeArguments& arguments) {
  const std::string& first = arguments.folders[0];
  const std::optional<SavedRuns> runs = runs_in(first);
  const bool has_flags = arguments.results.columns || !arguments.results.require.empty();
  if (has_flags && (!runs || runs->heading().points == 0))
    throw InputError({}, "--columns and --require are for the folders that `run` wrote");
  if (!runs && is_file(first + "/" + measured_layout.extra))
    return merge_measurements(arguments.folders, arguments.out, arguments.format);

  const bool is_finished =
      arguments.folders.size() == 1 && has_saved_answer(first) && (!runs || runs->heading().shard.count == 1);
  const auto carry_over = [&] {
    print_as(arguments.format, carry_answer_over(first, arguments.out, warn));
    return exit_done;
  };
  if (is_finished && !runs) return carry_over();
  const Shards shards(arguments.folders);
  try {
    if (shards.heading().points > 0) return merge_points(shards, arguments);
    if (shards.heading().command == "sensitivity")
      return merge_sensitivity(shards, arguments.out, arguments.format);
  } catch (const InputError& error) {
    if (!is_finished || has_flags || shards.heading().model == model_version()) throw;
    warn(std::string("the results are as they were saved, since this version cannot work them out again: ") +
         error.what());
  }
  if (is_finished) return carry_over();
  throw InputError({}, "`" + shards.heading().command +
                           "` has no shards, so give one finished folder; to finish '" + first +
                           "', repeat its command");
}

}  // namespace

void declare_merge(Command& command) {
  auto& arguments = command.runs(merge);
  command.option("folders", arguments.folders, "DIR", "What `run --shard I/N --out DIR` wrote, in any order")
      .required();
  command.option("--out", arguments.out, "DIR", "Where to write what one run would have written").required();
  declare_format(command, arguments.format);
  declare_result_flags(command, arguments.results);
  command.examples({"spinlab run ttas --shard 0/2 --out a", "spinlab run ttas --shard 1/2 --out b",
                    "spinlab merge a b --out all"});
}

}  // namespace spinlab
