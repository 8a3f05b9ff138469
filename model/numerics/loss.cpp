#include "numerics/loss.h"

#include <cmath>

#include "numerics/portable_math.h"
#include "numerics/quantiles.h"

namespace spinlab {

double loss_of_log_error(double error) {
  constexpr double negligible = 0.05;
  return std::sqrt(error * error + negligible * negligible) - negligible;
}

double loss_of_ratio(double ratio) {
  constexpr double error_of_no_figure = 5;
  return loss_of_log_error(ratio > 0 && std::isfinite(ratio) ? natural_log(ratio) : error_of_no_figure);
}

double times_off(double ratio) {
  return ratio > 0 ? std::fmax(ratio, 1 / ratio) : HUGE_VAL;
}

ErrorSummary summarise_errors(const std::vector<double>& errors) {
  return {static_cast<int>(errors.size()), median(errors), quantile(errors, 0.9)};
}

}  // namespace spinlab
