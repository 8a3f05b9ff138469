#include "experiment/scale.h"

#include <algorithm>

#include "numerics/portable_math.h"

namespace spinlab {
namespace {

// The scale is logarithmic in the amount plus this.
double offset_of(const ValueRange& interval) {
  constexpr double even_share = 0.01;
  if (interval.low.size > 0) return 0;
  return interval.low.kind == Amount::Kind::whole ? 1 : even_share * interval.high.size;
}

bool is_even(const ValueRange& interval) {
  return interval.low.size < 0 || interval.high.size == 0;
}

}  // namespace

double log_span_of(const ValueRange& interval) {
  constexpr double span_of_an_even_scale = 3;  // which gives it as many steps as 1..20 has
  if (is_even(interval)) return span_of_an_even_scale;
  const double offset = offset_of(interval);
  return natural_log(interval.high.size + offset) - natural_log(interval.low.size + offset);
}

Amount amount_along(const ValueRange& interval, double share) {
  const double low = interval.low.size;
  const double high = interval.high.size;
  const double offset = offset_of(interval);
  const double size = is_even(interval)
                          ? low + share * (high - low)
                          : (low + offset) * exponential(share * log_span_of(interval)) - offset;
  return {std::clamp(size, low, high), interval.low.kind};
}

}  // namespace spinlab
