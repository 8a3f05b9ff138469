#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "experiment/figure_spread.h"

// Plain text for a terminal. Whatever a user wrote is made printable here.
namespace spinlab {

inline constexpr std::size_t page_width = 100;

// In characters, not bytes.
std::size_t width_of(const std::string& text);

// Aligned columns. It holds no rows: measure them all, and then format each.
class TextTable {
 public:
  using Row = std::vector<std::string>;
  enum class Align { left, right };

  void add_column(const std::string& heading, Align align);
  void measure(const Row& row);
  void hide(std::size_t column) { columns_[column].hidden = true; }
  // Whether no measured row has anything in the column.
  [[nodiscard]] bool is_empty(std::size_t column) const { return !columns_[column].used; }
  [[nodiscard]] std::size_t width() const;

  // Each ends in a newline.
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string format(const Row& row) const;

 private:
  struct Column {
    std::string heading;
    Align align = Align::left;
    std::size_t width = 0;
    bool used = false;
    bool hidden = false;
  };

  std::vector<Column> columns_;
};

// Breaks lines at spaces, to fit the page. The result ends in a newline.
std::string wrapped(const std::string& text, std::size_t width = page_width);

// Three significant digits. Each is empty for NaN.
std::string metric_text(const std::string& metric, double value);      // in the metric's unit
std::string short_figure(double value, const char* unit);              // "1.42x"
std::string range_text(const FigureSpread& spread, const char* unit);  // "0.510..1.42x"
std::string short_number(double value);                                // "0.0123", "12.3", "1.23M"
std::string short_time(double nanoseconds);                            // "850ns", "12.3us"
std::string percentage(double fraction);                               // "0.4%", "87%"

}  // namespace spinlab
