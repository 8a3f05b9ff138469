#include "output/text_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <utility>

#include "experiment/input/text_file.h"

namespace spinlab {
namespace {

constexpr std::size_t gap = 2;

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

std::size_t width_of(const std::string& text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
}

void TextTable::add_column(const std::string& heading, Align align) {
  columns_.push_back({heading, align, width_of(printable(heading))});
}

void TextTable::measure(const Row& row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    columns_[i].width = std::max(columns_[i].width, width_of(printable(row[i])));
    if (!row[i].empty()) columns_[i].used = true;
  }
}

std::size_t TextTable::width() const {
  std::size_t width = 0;
  for (const Column& column : columns_) {
    if (!column.hidden) width += (width > 0 ? gap : 0) + column.width;
  }
  return width;
}

std::string TextTable::heading() const {
  Row row;
  for (const Column& column : columns_) row.push_back(column.heading);
  return format(row);
}

std::string TextTable::format(const Row& row) const {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (columns_[i].hidden) continue;
    const std::string cell = printable(row[i]);
    const std::string padding(columns_[i].width - std::min(columns_[i].width, width_of(cell)), ' ');
    line += columns_[i].align == Align::left ? cell + padding : padding + cell;
    line.append(gap, ' ');
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + "\n";
}

std::string wrapped(const std::string& text, std::size_t width) {
  std::string result;
  std::istringstream lines(printable(text, true));
  for (std::string line; std::getline(lines, line); result += '\n') {
    std::istringstream words(line);
    // The line keeps its indentation.
    std::size_t used = std::min(line.find_first_not_of(' '), line.size());
    result.append(used, ' ');
    bool is_first = true;
    for (std::string word; words >> word; used += width_of(word)) {
      if (!std::exchange(is_first, false)) {
        const bool fits = used + 1 + width_of(word) <= width;
        result += fits ? ' ' : '\n';
        used = fits ? used + 1 : 0;
      }
      result += word;
    }
  }
  return result;
}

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

}  // namespace spinlab
