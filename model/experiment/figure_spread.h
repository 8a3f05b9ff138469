#pragma once

#include <cmath>

#include "experiment/metrics.h"

namespace spinlab {

// A figure as the experiment has it, and the least and most that it was in any variation.
struct FigureSpread {
  double nominal = no_value;
  double low = no_value;
  double high = no_value;

  static FigureSpread of(double figure) { return {figure, figure, figure}; }

  void include(double figure) {
    if (!std::isfinite(figure)) return;
    low = std::fmin(low, figure);
    high = std::fmax(high, figure);
  }
};

}  // namespace spinlab
