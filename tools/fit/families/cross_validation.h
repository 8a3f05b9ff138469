#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fit/families/host_bench.h"

namespace spinlab {

struct FittedFamily {
  Steps position;
  // The ends of what is plausible: the middle 80% of fits to resampled curves, and the fits without each
  // host.
  Steps low;
  Steps high;
  std::vector<std::string> hosts;  // none if it has only the fit over all families
  int points = 0;
};

// Each list has every block, with its rows really simulated, on seeds that no fit used.
struct CrossValidation {
  std::vector<FittedFamily> families;   // as the plan's
  std::vector<RowBlock> fitted;         // with the values that all the rows gave
  std::vector<RowBlock> lock_left_out;  // with those that the other kinds of lock gave
  std::vector<RowBlock> host_left_out;  // with those that the other hosts gave
};

struct CrossValidationOptions {
  int jobs = 0;
  std::function<void(const std::string& step)> on_step;
};

CrossValidation cross_validate(const FamilyPlan& plan, const std::vector<Study>& studies,
                               const ProjectFiles& files, ResultCache& cache,
                               const CrossValidationOptions& options = {});

// The files with each family's values, their sources and their ranges written into its machines.
ProjectFiles with_fitted_machines(const FamilyPlan& plan, const std::vector<FittedFamily>& fitted,
                                  ProjectFiles files);

}  // namespace spinlab
