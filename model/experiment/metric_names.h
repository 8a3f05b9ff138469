#pragma once

#include <string>
#include <vector>

#include "experiment/summary.h"

// Metrics by the names that CSV gives them: "ops_per_s", "locks.table.wait_p99_ns", "roles.reader.ops".
namespace spinlab {

// no_value if the point has no such metric.
double metric_named(const Summary& point, const std::string& name);

// Every name that a point which runs this program can have. An empty program gives the undotted ones.
std::vector<std::string> metric_names(const Program& program);

}  // namespace spinlab
