#include "output/figures.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "settings/units.h"

namespace spinlab {
namespace {

std::string scaled(double value, const std::array<const char*, 4>& units) {
  if (std::isnan(value)) return "";
  if (value == 0) return "0";
  if (value < 0) return "-" + scaled(-value, units);
  if (value < 1e-5) return fmt::format("{:.2e}{}", value, units[0]);
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= 1000;
  int decimals = 0;
  for (double limit = 99.95; value < limit; limit /= 10) ++decimals;
  return fmt::format("{:.{}f}{}", value, decimals, units[unit]);
}

}  // namespace

std::string metric_text(const std::string& metric, double value) {
  if (std::isnan(value)) return "";
  switch (metric_unit(metric)) {
    case MetricUnit::nanoseconds: return short_time(value);
    case MetricUnit::seconds: return short_time(value * 1e9);
    case MetricUnit::share: return percentage(value);
    case MetricUnit::index: return fmt::format("{:.2f}", value);
    case MetricUnit::ratio: return short_figure(value, "x");
    case MetricUnit::count: return value < 1000 ? fmt::format("{:.0f}", value) : short_number(value);
    case MetricUnit::number: break;
  }
  return short_number(value);
}

std::string short_figure(double value, const char* unit) {
  return short_number(value) + (std::isnan(value) || value == 0 ? "" : unit);
}

std::string range_text(const FigureSpread& spread, const char* unit) {
  return std::isnan(spread.low) ? "" : short_number(spread.low) + ".." + short_figure(spread.high, unit);
}

std::string short_number(double value) {
  return scaled(value, {"", "k", "M", "G"});
}

std::string short_time(double nanoseconds) {
  return scaled(nanoseconds, {"ns", "us", "ms", "s"});
}

std::string percentage(double fraction) {
  if (fraction == 0) return "0%";
  return std::isnan(fraction) ? "" : fmt::format("{:.{}f}%", 100 * fraction, fraction < 0.0995 ? 1 : 0);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string in_digits(double value, int significant) {
  std::string text = fmt::format("{:.10f}", parse_real(fmt::format("{:.{}g}", value, significant)));
  for (std::size_t at = text.find('.'); at > (value < 0 ? 4U : 3U); at -= 3) text.insert(at - 3, ",");
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace spinlab
