#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "store/results.h"

// What `run`, `merge` and `explain` share.
namespace spinlab {

// The flags of `run` that `sensitivity` and `search` take too.
struct RunFlags {
  std::string experiment;
  Overrides overrides;
  std::string format;
  std::optional<std::string> out;
  int jobs = 0;
  bool no_fast_forward = false;
  bool dry_run = false;
};

void declare_run_flags(Command& command, RunFlags& flags);
void declare_format(Command& command, std::string& format);
void declare_columns(Command& command, std::optional<std::string>& flag);
// The metrics that --columns names; none if it was not given. Throws an InputError.
std::vector<std::string> chosen_columns(const std::optional<std::string>& flag, const Experiment& experiment);
void declare_jobs(Command& command, int& jobs);
// The I/N of --shard. Throws an InputError.
Shard read_shard(const std::string& text);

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

// Prints the results, tells of the failures, and returns the ExitCode.
int print_results(const Results& results, const std::string& format,
                  const std::vector<std::string>& columns = {});

void print_plan(const Experiment& experiment, const Shard& shard, const std::string& format);

}  // namespace spinlab
