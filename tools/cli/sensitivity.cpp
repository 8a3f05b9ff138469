#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/search/search_request.h"
#include "commands/sensitivity/sensitivity_formats.h"
#include "commands/sensitivity/sensitivity_shards.h"

namespace spinlab {
namespace {

struct SensitivityArguments {
  RunFlags run;
  SensitivityRequest request;
  std::optional<std::string> shard;
};

void tell_of_variations(const PointSensitivity& point) {
  const std::string where = at_point(point.nominal);
  if (point.failed > 0)
    warn(fmt::format("{}{} variations failed. The first is {}", where, point.failed, point.why_failed));
  if (point.left_out > 0)
    warn(fmt::format("{}{} variations could not run. The first is {}", where, point.left_out,
                     point.why_left_out));
}

int finish_analysis(const SensitivityPlan& plan, RunsDestination& destination, const std::string& format) {
  const SensitivityReport report{plan, sensitivity_of(plan, destination.saved())};
  destination.finish({[&](const Sink& out) { write_sensitivity_json(report, out); },
                      [&](const Sink& out) { write_sensitivity_csv(report, out); },
                      [&](const Sink& out) { write_sensitivity_page(report, out); }});
  (format == "json"  ? write_sensitivity_json
   : format == "csv" ? write_sensitivity_csv
                     : write_sensitivity_table)(report, print);
  finish_printing();

  constexpr int most_warned_of = 5;
  int warned_of = 0;
  FailureTeller failures(plan.experiment());
  for (const PointSensitivity& point : report.points) {
    failures.add(point.nominal);
    if (point.failed + point.left_out > 0 && ++warned_of <= most_warned_of) tell_of_variations(point);
  }
  return failures.finish();
}

int analyse(const SensitivityArguments& arguments) {
  const RunFlags& flags = arguments.run;
  const Shard shard = arguments.shard ? read_shard(*arguments.shard) : Shard();
  const SensitivityPlan plan(load_and_warn(flags.experiment, flags.overrides), arguments.request);
  std::vector<PlannedRun> runs = plan.runs(shard);
  RunOptions options{flags.jobs, !flags.no_fast_forward};
  if (flags.dry_run) {
    write_sensitivity_plan(plan, flags.format, print);
    tell_cost("Would make", static_cast<double>(runs.size()), runs, options);
    return exit_done;
  }
  if (shard.count > 1 && !flags.out)
    throw InputError({"--shard " + *arguments.shard},
                     "a shard has no results until it is merged, so it needs --out");

  RunsDestination destination(flags.out, heading_for(plan, shard));
  destination.write_experiment(plan.experiment());
  runs = destination.saved().missing(runs);
  if (!runs.empty()) tell_cost("Making", static_cast<double>(runs.size()), runs, options);
  double seconds = 0;
  {
    ProgressBar bar(runs.size(), "run");
    options.on_progress = [&](double done) { bar.show(done); };
    destination.saved().run_missing(runs, options);
    seconds = bar.elapsed_seconds();
  }
  tell(fmt::format("Ran {} in {:.1f} s.", runs.size(), seconds));
  if (shard.count == 1) return finish_analysis(plan, destination, flags.format);

  destination.finish({});
  if (flags.format == "json") print(R"({"format":1,"shard":")" + shard.name() + "\",\"points\":[]}\n");
  tell("Shard " + shard.name() + " is saved. `spinlab merge` gives the results, once all are.");
  return exit_done;
}

}  // namespace

int merge_sensitivity(const std::vector<std::string>& folders, const std::string& out,
                      const std::string& format) {
  const SensitivityShards shards(folders);
  RunsDestination destination(out, heading_for(shards.plan(), Shard()));
  destination.write_experiment(shards.plan().experiment());
  destination.saved().add_all(shards.runs());
  return finish_analysis(shards.plan(), destination, format);
}

void tell_of_estimates(const Experiment& experiment) {
  const std::vector<std::string> machines = machines_with_estimated_contention(experiment);
  if (machines.empty()) return;
  tell(fmt::format(
      "Some contention keys of {} are estimates. `spinlab sensitivity`, with the same arguments, shows "
      "how much they matter.",
      machines.size() == 1 ? machines[0] : "these machines"));
}

void declare_sensitivity(Command& command) {
  auto& arguments = command.make<SensitivityArguments>();
  declare_run_flags(command, arguments.run);
  command.option("--shard", arguments.shard, "I/N",
                 "Only every Nth run, from the Ith, counting from 0; see merge");
  command.option("--only", arguments.request.only, "KEY",
                 "Move only this key, or this group of keys, such as machine; repeatable");
  command.number(
      "--draws", [&arguments](int draws) { arguments.request.draws = draws; }, 0, most_draws,
      fmt::format("How many times to move all the keys together; the default is {}", default_draws));
  command.examples({"spinlab sensitivity ttas", "spinlab sensitivity ttas --dry-run",
                    "spinlab sensitivity mine.yaml --only machine.coherence --out trust"});
  command.action([&arguments] { return analyse(arguments); });
}

}  // namespace spinlab
