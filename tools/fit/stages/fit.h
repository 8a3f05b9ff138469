#pragma once

#include <string>
#include <vector>

#include "commands/validate/grading.h"
#include "commands/validate/study.h"
#include "fit/stages/plan.h"

namespace spinlab {

struct StageResult {
  ProjectFiles files;               // with the fitted values and their sources written in
  std::vector<std::string> values;  // of the stage's parameters
  Study study;                      // the rows that were fitted, as they now come out
  double loss = 0;
  int evaluations = 0;
};

// The result does not depend on the values that the stage's parameters have now, so a fit can be repeated.
StageResult fit_stage(const FitStage& stage, const ProjectFiles& files, int jobs = 0);

}  // namespace spinlab
