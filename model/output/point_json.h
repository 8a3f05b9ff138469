#pragma once

#include <string_view>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/summary.h"
#include "experiment/version.h"
#include "output/page/json.h"

// The pieces of `run`'s JSON, for the commands whose JSON holds points too.
namespace spinlab {

// The keys with which a command's JSON starts: the format, version, model and warnings.
Json json_heading(const Experiment& experiment, std::string_view model = model_version());

// A whole number has no decimal point, and no_value is null.
Json json_of_figure(double value);
Json json_of_params(const std::vector<PointParam>& params);
// Each lock's own metrics, by the lock's name.
Json json_of_locks(const Summary& point);
Json json_of_notes(const Summary& point);
// `metrics` comes from point_metrics, in formats.h.
Json json_of_point(const Summary& point, const std::vector<MetricInfo>& metrics);

}  // namespace spinlab
