#pragma once

#include <vector>

namespace spinlab {

// The mean of the middle two if the count is even. 0 for no values.
double median(std::vector<double> values);

// The least value that more than this share of them, which is below 1, do not exceed. 0 for no values.
double quantile(std::vector<double> values, double share);

}  // namespace spinlab
