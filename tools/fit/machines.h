#pragma once

#include <string>
#include <vector>

// The fit of the machines, and the accuracy that is recorded from it.
namespace spinlab::fit {

// Fits and cross-validates tools/fit/families.yaml. Unless it is a dry run, it rewrites the machines, the
// recorded accuracy and the manual's tables.
void fit_machines(bool dry_run, int jobs);

// Whether the quick rows are as accurate as was recorded.
bool check_accuracy(int jobs);

// Runs these studies, or all. Unless it is a dry run, it rewrites their lines in the manual's table of
// targets.
void record_targets(const std::vector<std::string>& names, bool dry_run, int jobs);

}  // namespace spinlab::fit
