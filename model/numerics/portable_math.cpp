#include "numerics/portable_math.h"

#include <cmath>
#include <numbers>

namespace spinlab {
namespace {

constexpr int series_terms = 18;

}  // namespace

double natural_log(double value) {
  int doublings = 0;
  const double fraction = 2 * std::frexp(value, &doublings);
  const double z = (fraction - 1) / (fraction + 1);
  double sum = 0;
  for (int term = series_terms; term >= 0; --term) sum = sum * z * z + 1.0 / (2 * term + 1);
  return 2 * z * sum + (doublings - 1) * std::numbers::ln2;
}

double exponential(double power) {
  const double doublings = std::round(power / std::numbers::ln2);
  const double rest = power - doublings * std::numbers::ln2;
  double sum = 1;
  for (int term = series_terms; term > 0; --term) sum = 1 + sum * rest / term;
  return std::ldexp(sum, static_cast<int>(doublings));
}

}  // namespace spinlab
