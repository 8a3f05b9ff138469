#pragma once

#include <vector>

#include "commands/validate/study.h"

// What every fit minimises.
namespace spinlab {

// About the size of a log error, rounded off near zero. No one row can dominate a sum of these.
double loss_of_log_error(double error);

// The mean of that over the rows.
double loss_of(const std::vector<Row>& rows);

}  // namespace spinlab
