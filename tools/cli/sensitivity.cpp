#include <fmt/format.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/many_runs.h"
#include "cli/printing.h"
#include "commands/run/run_printout.h"
#include "commands/sensitivity/sensitivity_formats.h"
#include "commands/sensitivity/sensitivity_shards.h"

namespace spinlab {
namespace {

struct SensitivityArguments : RunFlags {
  SensitivityRequest request;
};

void tell_of_variations(const PointSensitivity& point) {
  const std::string where = at_point(point.nominal);
  if (point.failed > 0)
    warn(fmt::format("{}{} variations failed. The first is {}", where, point.failed, point.why_failed));
  if (point.left_out > 0)
    warn(fmt::format("{}{} variations could not run. The first is {}", where, point.left_out,
                     point.why_left_out));
}

int finish_analysis(const SensitivityPlan& plan, ResultFolder& folder, const std::string& format) {
  folder.finish_runs();
  const SensitivityReport report{plan, sensitivity_of(plan, folder.runs()), folder.runs().heading().model};
  const Printout printout = sensitivity_printout(report);
  save_results(folder, printout, [&](const Sink& out) { write_sensitivity_page(report, out); });
  print_as(format, printout);

  constexpr int most_warned_of = 5;
  int warned_of = 0;
  FailureTeller failures(plan.experiment());
  for (const PointSensitivity& point : report.points) {
    failures.add(point.nominal);
    if (point.failed + point.left_out > 0 && ++warned_of <= most_warned_of) tell_of_variations(point);
  }
  const int code = failures.finish();
  const bool has_broken = std::ranges::any_of(report.points, &PointSensitivity::has_broken);
  return code == exit_done && has_broken ? exit_lock_broke : code;
}

int analyse(const SensitivityArguments& flags) {
  const Shard& shard = flags.shard;
  const SensitivityPlan plan(load_and_warn(flags.experiment, flags.overrides), flags.request);
  std::vector<PlannedRun> runs = plan.runs(shard);
  if (flags.dry_run) {
    print_as(flags.format, sensitivity_plan(plan));
    tell_cost("Would make", static_cast<double>(runs.size()), runs, flags.options());
    return exit_done;
  }
  if (shard.count > 1 && !flags.out)
    throw InputError({"--shard " + shard.name()},
                     "a shard has no results until it is merged, so it needs --out");

  ResultFolder folder(flags.out, runs_layout, heading_for(plan, shard), warn);
  tell_if_resuming(folder.runs());
  folder.write_experiment(plan.experiment());
  runs = folder.runs().missing(runs);
  if (!runs.empty()) tell_cost("Making", static_cast<double>(runs.size()), runs, flags.options());
  ProgressBar bar(runs.size(), "run");
  folder.runs().run_missing(runs, flags.options(std::ref(bar)));
  bar.finish(fmt::format("Ran {}", runs.size()));
  if (shard.count == 1) return finish_analysis(plan, folder, flags.format);

  folder.finish_runs();
  if (flags.format == "json") print(R"({"format":1,"shard":")" + shard.name() + "\",\"points\":[]}\n");
  tell("Shard " + shard.name() + " is saved. `spinlab merge` gives the results, once all are.");
  return exit_done;
}

}  // namespace

int merge_sensitivity(const Shards& shards, const std::string& out, const std::string& format) {
  const SensitivityPlan plan = plan_of(shards);
  ResultFolder folder(out, runs_layout, shards.heading(), warn);
  shards.copy_to(folder);
  return finish_analysis(plan, folder, format);
}

void declare_sensitivity(Command& command) {
  auto& arguments = command.runs(analyse);
  declare_run_flags(command, arguments);
  declare_shard(command, arguments.shard, "run");
  command.option("--only", arguments.request.only, "KEY",
                 "Move only this key, or this group of keys, such as machine; repeatable");
  command.number(
      "--draws", arguments.request.draws, 0, most_draws,
      fmt::format("How many times to move all the keys together; the default is {}", default_draws));
  command.examples({"spinlab sensitivity ttas", "spinlab sensitivity ttas --dry-run",
                    "spinlab sensitivity mine.yaml --only machine.coherence --out trust"});
}

}  // namespace spinlab
