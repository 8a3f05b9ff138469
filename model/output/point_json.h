#pragma once

#include <string_view>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/figure_spread.h"
#include "experiment/summary.h"
#include "experiment/version.h"
#include "output/page/json.h"
#include "output/table.h"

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
// The metrics that this experiment's points have: without a baseline, there is no speedup.
std::vector<MetricInfo> point_metrics(const Experiment& experiment);
Json json_of_point(const Summary& point, const std::vector<MetricInfo>& metrics);

Json json_of_spread(const FigureSpread& spread);

// Text becomes a number only if JSON spells it the same way, so that an experiment's JSON reruns as a file.
Json json_of_scalar(const std::string& text);
Json json_of_experiment(const Experiment& experiment);
// An object for each row, with the headings as its keys.
Json json_of_rows(const Table& table);

// An object with a line for each of its keys, and for each item of those that are lists of objects.
std::string json_in_lines(const Json& object);

}  // namespace spinlab
