#include "cli/printing.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "experiment/loading/grid.h"
#include "experiment/runner.h"
#include "output/columns.h"
#include "output/formats.h"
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

}  // namespace

void declare_run_flags(Command& command, RunFlags& flags) {
  command.option("experiment", flags.experiment, "",
                 "A YAML file or a bundled name; without one, all the defaults");
  command.overrides(flags.overrides);
  command.option("--sweep", flags.overrides.sweeps, "KEY=A,B,C", "Try each of these values; repeatable");
  declare_format(command, flags.format);
  command.option("--out", flags.out, "DIR", "Save the results here; the same command resumes a stopped run");
  declare_jobs(command, flags.jobs);
  command.flag("--dry-run", flags.dry_run, "Check the input and list what would be run, without running it");
  command.flag("--no-fast-forward", flags.no_fast_forward,
               "Run every pass of a waiting loop: slower, with the same results");
}

void declare_format(Command& command, std::string& format) {
  command.choice("--format", format, {"table", "csv", "json"},
                 "How to print the results; the default is table");
}

void declare_columns(Command& command, std::optional<std::string>& flag) {
  command.option("--columns", flag, "A,B,C", "The metrics to print in the table or CSV; JSON always has all");
}

std::vector<std::string> chosen_columns(const std::optional<std::string>& flag,
                                        const Experiment& experiment) {
  return flag ? read_columns(*flag, experiment) : std::vector<std::string>();
}

void declare_jobs(Command& command, int& jobs) {
  command.number(
      "--jobs", [&jobs](int count) { jobs = count; }, 1, most_jobs,
      "Host threads; by default one for each CPU");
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

void FailureTeller::add(const Summary& point) {
  if (point.status == RunStatus::ok || point.status == RunStatus::unsupported) return;
  if (++failures_ <= most_told) tell_of_failure(experiment_, point);
  if (point.status == RunStatus::program_error) code_ = exit_bad_input;
  if (point.status == RunStatus::broken && code_ == exit_done) code_ = exit_lock_broke;
}

int FailureTeller::finish() const {
  if (failures_ > most_told)
    tell(fmt::format("\n{} more points failed; the results have their reasons.", failures_ - most_told));
  return code_;
}

int print_results(const Results& results, const std::string& format,
                  const std::vector<std::string>& columns) {
  if (format == "json") {
    write_json(results, print);
  } else if (columns.empty()) {
    (format == "csv" ? write_csv : write_table)(results, print);
  } else {
    (format == "csv" ? write_chosen_csv : write_chosen_table)(results, columns, print);
  }
  finish_printing();

  FailureTeller failures(results.experiment);
  for (const std::size_t index : points_of(results.shard, results.experiment.size())) {
    failures.add(results.saved.at(index));
  }
  return failures.finish();
}

void print_plan(const Experiment& experiment, const Shard& shard, const std::string& format) {
  (format == "json"  ? write_plan_json
   : format == "csv" ? write_plan_csv
                     : write_plan_table)(experiment, shard, print);
}

}  // namespace spinlab
