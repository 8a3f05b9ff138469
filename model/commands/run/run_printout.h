#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/printout.h"
#include "store/result_folder.h"
#include "store/results.h"

// What `run` prints. Points are read one at a time, so the results must outlast the printout.
namespace spinlab {

// `metrics` come from read_columns; with none, people see the usual ones and the CSV has all.
Printout run_printout(const Results& results, const std::vector<std::string>& metrics = {});

// The page for an experiment's `advice`: whether its change hurts, for how long, why, and what cures it.
// Empty if it has no advice, or if a point is missing or failed.
std::optional<Printout> advice_printout(const Results& results);

// For --dry-run: the points' params alone.
Printout plan_printout(const Experiment& experiment, const Shard& shard);

// Writes a command's results into its folder. `page` may be empty.
void save_results(ResultFolder& folder, const Printout& printout, const ResultFolder::Writer& page);

}  // namespace spinlab
