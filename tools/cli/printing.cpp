#include "cli/printing.h"

#include <fmt/format.h>

#include <utility>
#include "cli/console.h"
#include "commands/run/columns.h"
#include "commands/run/run_page.h"
#include "commands/run/run_printout.h"
#include "experiment/loading/grid.h"
#include "experiment/runner.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr int most_told = 10;

void tell_of_failure(const Experiment& experiment, const Summary& point) {
  const std::string label = label_of(point.params);
  const std::string details = point.details.substr(0, point.details.find_last_not_of('\n') + 1);
  tell(fmt::format("\n{}{}: {}\nReplay it with: spinlab run {}",
                   point.status == RunStatus::program_error ? "error" : name_of(point.status),
                   label.empty() ? "" : " at " + label, details,
                   experiment.replay_arguments(point.index, point.failed_replica)));
}

Shard read_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const std::int64_t index = as_integer(text.substr(0, slash)).value_or(-1);
  const std::int64_t count = slash == std::string::npos ? 0 : as_integer(text.substr(slash + 1)).value_or(0);
  if (index < 0 || index >= count || count > most_points) {
    throw InputError({"--shard " + text},
                     fmt::format("expected I/N, with I from 0 to N - 1, and N at most {}", most_points));
  }
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

}  // namespace

void declare_experiment(Command& command, std::string& experiment, Overrides& overrides) {
  command.option("experiment", experiment, "",
                 "A YAML file or a bundled name; without one, all the defaults");
  command.overrides(overrides);
}

void declare_run_flags(Command& command, RunFlags& flags) {
  declare_experiment(command, flags.experiment, flags.overrides);
  command.option("--sweep", flags.overrides.sweeps, "KEY=A,B,C", "Try each of these values; repeatable");
  declare_format(command, flags.format);
  command.option("--out", flags.out, "DIR",
                 "Save the results here; what is already simulated there is reused");
  declare_jobs(command, flags.jobs);
  command.flag("--dry-run", flags.dry_run, "Check the input and list what would be run, without running it");
  command.flag("--no-fast-forward", flags.no_fast_forward,
               "Run every pass of a waiting loop: slower, with the same results");
}

void declare_format(Command& command, std::string& format) {
  command.choice("--format", format, format_names(), "How to print the results; the default is table");
}

void declare_result_flags(Command& command, ResultFlags& flags) {
  command.option("--columns", flags.columns, "A,B,C",
                 "The metrics to print in the table or CSV; JSON always has all");
  command.option("--require", flags.require, "METRIC>=VALUE",
                 "Exit with 4 if a point misses this; also <=; repeatable");
}

void declare_jobs(Command& command, int& jobs) {
  command.number("--jobs", jobs, 1, most_jobs, "Host threads; by default one for each CPU");
}

void declare_shard(Command& command, Shard& shard, const std::string& noun) {
  command.parsed(
      "--shard", [&shard](const std::string& text) { shard = read_shard(text); }, "I/N",
      "Only every Nth " + noun + ", from the Ith, counting from 0; see merge");
}

void FailureTeller::add(const Summary& point) {
  if (point.status == RunStatus::ok || point.status == RunStatus::unsupported) return;
  if (++failures_ <= most_told) tell_of_failure(experiment_, point);
  code_ = exit_code_with(code_, point.status);
}

int FailureTeller::finish() const {
  if (failures_ > most_told)
    tell(fmt::format("\n{} more points failed; the results have their reasons.", failures_ - most_told));
  return code_;
}

int tell_of_misses(const Gate& gate) {
  for (const std::string& miss : gate.missed) tell(miss);
  return gate.missed.empty() ? exit_done : exit_requirement_missed;
}

ResultPrinter::ResultPrinter(const Experiment& experiment, const ResultFlags& flags, std::string format)
    : experiment_(experiment), format_(std::move(format)), requirements_(requirements_of(experiment)) {
  if (flags.columns) columns_ = read_columns(*flags.columns, experiment);
  for (const std::string& text : flags.require) {
    const MetricTest& test =
        requirements_.emplace_back(read_metric_test(text, Place::of_flag("--require " + text)));
    check_metric_name(test.metric, experiment, test.place);
  }
}

int ResultPrinter::finish(ResultFolder& folder, const Shard& shard) const {
  const Results saved{experiment_, folder.runs(), folder.finish_runs()};
  const auto write_page = [&](const Sink& out) { write_run_page(saved, gate_of(saved, requirements_), out); };
  if (folder.is_kept()) save_results(folder, run_printout(saved), write_page);

  const Results results{experiment_, folder.runs(), shard};
  const Gate gate = gate_of(results, requirements_);
  print_as(format_, run_printout(results, columns_).notes(gate.sentences()));
  FailureTeller failures(experiment_);
  for (const std::size_t index : points_of(shard, experiment_.size()))
    failures.add(results.saved.point(index));
  const int failure = failures.finish();
  const int miss = tell_of_misses(gate);
  return failure != exit_done ? failure : miss;
}

}  // namespace spinlab
