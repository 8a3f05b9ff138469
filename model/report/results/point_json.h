#pragma once

#include <vector>

#include "experiment/summary.h"
#include "report/html/json.h"

// The pieces of `run`'s JSON, for the commands whose JSON holds points too.
namespace spinlab {

// A whole number has no decimal point, and no_value is null.
Json json_of_figure(double value);
Json json_of_params(const std::vector<PointParam>& params);
// Each lock's own metrics, by the lock's name.
Json json_of_locks(const Summary& point);
// `metrics` comes from point_metrics, in formats.h.
Json json_of_point(const Summary& point, const std::vector<MetricInfo>& metrics);

}  // namespace spinlab
