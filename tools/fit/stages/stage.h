#pragma once

#include <string>
#include <vector>

#include "commands/validate/study.h"
#include "numerics/optimiser.h"

// The fit of a few parameters to rows of a study. tools/fit/plan.yaml lists the stages and explains the keys.
namespace spinlab {

struct Parameter {
  std::string path;  // of the file that holds it
  std::string key;
  std::vector<std::string> values;  // all that it may take, in order
  int first_guess = 0;
};

struct FitStage {
  std::string name;
  std::string study;
  std::string cases;  // it sees the study's fitted rows whose names begin with this
  std::string evidence;
  std::vector<std::string> sets;
  int evaluations = 0;
  std::vector<Parameter> parameters;
  Place place;
};

std::vector<FitStage> read_plan(const Node& file);

struct StageResult {
  Found found;
  ProjectFiles files;     // with the fitted values and their sources written in
  std::vector<Row> rows;  // those that were fitted, as they now come out
};

// The result does not depend on the values that the parameters have now, so a fit can be repeated.
StageResult fit_stage(const FitStage& stage, const ProjectFiles& before, int jobs = 0);

}  // namespace spinlab
