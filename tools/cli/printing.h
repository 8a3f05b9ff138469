#pragma once

#include <string>

#include "cli/command.h"
#include "experiment/saving/results.h"

// What `run` and `merge` share.
namespace spinlab {

void declare_format(Command& command, std::string& format);

// Prints the results, tells what went wrong at each broken point and how to replay it, and returns the
// ExitCode.
int print_results(const Results& results, const std::string& format);

void print_plan(const Experiment& experiment, const Shard& shard, const std::string& format);

}  // namespace spinlab
