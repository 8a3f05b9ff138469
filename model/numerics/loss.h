#pragma once

#include <vector>

// How far simulated figures are from measured ones: what every fit minimises, and what reports quote.
namespace spinlab {

// About the size of a log error, rounded off near zero. No one point can dominate a sum of these.
double loss_of_log_error(double error);

// The same for simulated / measured. A run that gave no figure costs as much as one that is 150 times off.
double loss_of_ratio(double ratio);

// How many times above or below 1 a ratio is. Infinite for a run that gave no figure.
double times_off(double ratio);

// Of |simulated / measured - 1|.
struct ErrorSummary {
  int points = 0;
  double median = 0;
  double ninetieth_percentile = 0;
};

ErrorSummary summarise_errors(const std::vector<double>& errors);

}  // namespace spinlab
