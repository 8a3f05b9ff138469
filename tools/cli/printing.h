#pragma once

#include <string>

#include "cli/command.h"
#include "experiment/saving/results.h"

// What `run`, `merge` and `explain` share.
namespace spinlab {

void declare_format(Command& command, std::string& format);
void declare_jobs(Command& command, int& jobs);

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
int print_results(const Results& results, const std::string& format);

void print_plan(const Experiment& experiment, const Shard& shard, const std::string& format);

}  // namespace spinlab
