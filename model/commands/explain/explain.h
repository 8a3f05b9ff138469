#pragma once

#include <string>
#include <vector>

#include "commands/explain/sentences.h"
#include "experiment/experiment.h"
#include "output/printout.h"

// Where the time went. `points` are all the experiment's, as run_all returns them.
namespace spinlab {

Sentences findings_of(const Experiment& experiment, const std::vector<Summary>& points);

// Tables with a column for each point, and then the findings. It refers to its arguments.
Printout explanation(const Experiment& experiment, const std::vector<Summary>& points);

std::string explanation_json(const Experiment& experiment, const std::vector<Summary>& points);

}  // namespace spinlab
