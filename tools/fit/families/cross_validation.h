#pragma once

#include <set>
#include <string>
#include <vector>

#include "fit/families/family_fitter.h"

namespace spinlab {

struct FittedFamily {
  Steps position;
  // The ends of what is plausible: the middle 80% of fits to resampled curves, and the fits without each
  // host.
  Steps low;
  Steps high;
  std::set<std::string> hosts;     // none if it has only the fit over all families
  std::set<std::string> machines;  // that stand for them
  std::vector<int> points;         // for each key, how many of its rows that key can change
};

// Each list has every curve, with its rows really simulated, on seeds that no fit used.
struct CrossValidation {
  std::vector<FittedFamily> families;  // as the plan's
  std::vector<Curve> fitted;           // with the values that all the rows gave
  std::vector<Curve> lock_left_out;    // with those that the other kinds of lock gave
  std::vector<Curve> host_left_out;    // with those that the other hosts gave
};

// A host's rows share its quirks, so if there are many, a fit counts each for less.
double weight_of_each(double rows_of_host);

CrossValidation cross_validate(const FamilyPlan& plan, const std::vector<Study>& studies,
                               const ProjectFiles& files, ResultCache& cache, int jobs, const TellStep& tell);

// The files with the fitted values, their sources and their ranges written into the machines and kernels.
ProjectFiles with_fitted_keys(const FamilyPlan& plan, const CrossValidation& result, ProjectFiles files);

}  // namespace spinlab
