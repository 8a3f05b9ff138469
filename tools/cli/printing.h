#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "commands/run/gate.h"
#include "store/result_folder.h"

// What `run`, `merge` and `explain` share.
namespace spinlab {

// The flags of `run` that `sensitivity`, `search` and `measure` take too.
struct RunFlags {
  std::string experiment;
  Overrides overrides;
  std::string format;
  std::optional<std::string> out;
  int jobs = 0;
  bool no_fast_forward = false;
  bool dry_run = false;
  Shard shard;  // if the command has --shard

  [[nodiscard]] RunOptions options(std::function<void(double)> on_progress = {}) const {
    return {jobs, !no_fast_forward, std::move(on_progress)};
  }
};

// What `run` and `merge` take to say what is printed, and what is required of it.
struct ResultFlags {
  std::optional<std::string> columns;
  std::vector<std::string> require;
};

void declare_result_flags(Command& command, ResultFlags& flags);
// The experiment, and the flags that change it, but for --sweep.
void declare_experiment(Command& command, std::string& experiment, Overrides& overrides);
void declare_run_flags(Command& command, RunFlags& flags);
void declare_format(Command& command, std::string& format);
void declare_jobs(Command& command, int& jobs);
void declare_shard(Command& command, Shard& shard, const std::string& noun);

// Tells what went wrong at each point that failed, and how to replay it.
class FailureTeller {
 public:
  explicit FailureTeller(const Experiment& experiment) : experiment_(experiment) {}

  void add(const Summary& point);
  // Returns the ExitCode.
  [[nodiscard]] int finish() const;

 private:
  const Experiment& experiment_;
  int failures_ = 0;
  int code_ = exit_done;
};

// Returns the ExitCode.
int tell_of_misses(const Gate& gate);

// The end of `run` and `merge`. It is made first, since it throws an InputError for a bad flag.
class ResultPrinter {
 public:
  ResultPrinter(const Experiment& experiment, const ResultFlags& flags, std::string format);

  // Saves and prints the folder's results, tells of failures and misses, and returns the ExitCode.
  [[nodiscard]] int finish(ResultFolder& folder, const Shard& shard) const;

 private:
  const Experiment& experiment_;
  std::string format_;
  std::vector<std::string> columns_;
  std::vector<MetricTest> requirements_;
};

}  // namespace spinlab
