#pragma once

#include <string>
#include <vector>

#include "commands/measure/comparison.h"

namespace spinlab::measure {

// `format` is "table", "csv" or "json".
std::string formatted(const Experiment& experiment, const std::vector<ComparedPoint>& points,
                      const std::string& format);

}  // namespace spinlab::measure
