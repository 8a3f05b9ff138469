#pragma once

#include <string>
#include <vector>

#include "store/shards.h"

// What the commands that make many runs share.
namespace spinlab {

void tell_if_resuming(const SavedRuns& saved);

// "This takes 600 runs: roughly 56 s of CPU time, or 28 s with 2 jobs." `sample` stands for them all.
void tell_cost(const std::string& opening, double runs, const std::vector<PlannedRun>& sample,
               const RunOptions& options);

// `merge`, for the folders of `sensitivity` and of `measure`. Each returns the ExitCode.
int merge_sensitivity(const Shards& shards, const std::string& out, const std::string& format);
int merge_measurements(const std::vector<std::string>& folders, const std::string& out,
                       const std::string& format);

}  // namespace spinlab
