#pragma once

#include "settings/value_range.h"

namespace spinlab {

// The amount that lies `share` of the way along an interval, from 0 to 1. Equal shares are equal ratios, so
// the middle of 10..1000 is 100. An interval that reaches down to 0 is even near there, and one that reaches
// below 0 is even throughout.
Amount amount_along(const ValueRange& interval, double share);

// The natural logarithm of the ratio that the whole of that scale spans.
double log_span_of(const ValueRange& interval);

}  // namespace spinlab
