#pragma once

#include <string>

#include "experiment/figure_spread.h"

// Figures as people read them.
namespace spinlab {

// Three significant digits. Each is empty for NaN.
std::string metric_text(const std::string& metric, double value);      // in the metric's unit
std::string short_figure(double value, const char* unit);              // "1.42x"
std::string range_text(const FigureSpread& spread, const char* unit);  // "0.510..1.42x"
std::string short_number(double value);                                // "0.0123", "12.3", "1.23M"
std::string short_time(double nanoseconds);                            // "850ns", "12.3us"
std::string percentage(double fraction);                               // "0.4%", "87%"

std::string counted(std::size_t count, std::string_view noun);  // "1 point", "3 points"

// For a sentence, with no exponent and no prefix: "0.0123", "7.41", "549,000". `value` must be finite.
std::string in_digits(double value, int significant = 3);

}  // namespace spinlab
