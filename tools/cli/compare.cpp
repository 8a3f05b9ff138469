#include "commands/compare/compare.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/printing.h"
#include "engine/transformed.h"

namespace spinlab {
namespace {

struct CompareArguments {
  std::string before;
  std::string after;
  std::string metric = "ops_per_s";
  std::vector<std::string> require;
  std::string format;
};

int run_comparison(const CompareArguments& arguments) {
  const std::vector<MetricTest> requirements = transformed(arguments.require, read_ratio_test);
  const FolderComparison comparison = compare_folders(arguments.before, arguments.after, arguments.metric);
  const Gate gate = gate_of(comparison, requirements);
  print_as(arguments.format,
           compare_printout(comparison, arguments.before, arguments.after).notes(gate.sentences()));
  const std::size_t unpaired = comparison.only_before.size() + comparison.only_after.size();
  if (unpaired > 0)
    warn("points in only one folder are not compared: " + unpaired_points(comparison)[0] +
         (unpaired > 1 ? ", and more" : ""));
  return tell_of_misses(gate);
}

}  // namespace

void declare_compare(Command& command) {
  auto& arguments = command.runs(run_comparison);
  command.option("before", arguments.before, "DIR", "What an earlier `run --out` wrote").required();
  command.option("after", arguments.after, "DIR", "What a later one wrote").required();
  command.option("--metric", arguments.metric, "METRIC", "What to compare; the default is ops_per_s");
  command.option("--require", arguments.require, "ratio>=VALUE",
                 "Exit with 4 if a point misses this; also <=; repeatable");
  declare_format(command, arguments.format);
  command.examples({"spinlab compare yesterday today",
                    "spinlab compare main branch --require 'ratio>=0.95' --format markdown",
                    "spinlab compare main branch --metric wait_p99_ns --require 'ratio<=1.2'"});
}

}  // namespace spinlab
