#include "fit/stages/loss.h"

#include <cmath>

#include "numerics/portable_math.h"

namespace spinlab {
namespace {

constexpr double negligible_error = 0.05;
constexpr double error_of_no_figure = 5;

}  // namespace

double loss_of_log_error(double error) {
  return std::sqrt(error * error + negligible_error * negligible_error) - negligible_error;
}

double loss_of(const std::vector<Row>& rows) {
  double total = 0;
  for (const Row& row : rows) {
    const double ratio = row.simulated.value / row.measurement();
    total += loss_of_log_error(ratio > 0 && std::isfinite(ratio) ? natural_log(ratio) : error_of_no_figure);
  }
  return total / static_cast<double>(rows.size());
}

}  // namespace spinlab
