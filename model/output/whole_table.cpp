#include "output/whole_table.h"

#include <cmath>

namespace spinlab {

std::string whole_table(TextTable table, const std::vector<TextTable::Row>& rows) {
  for (const TextTable::Row& row : rows) table.measure(row);
  for (std::size_t column = 0; !rows.empty() && column < rows[0].size(); ++column) {
    if (table.is_empty(column)) table.hide(column);
  }
  std::string text = table.heading();
  for (const TextTable::Row& row : rows) text += table.format(row);
  return text;
}

std::string short_figure(double value, const char* unit) {
  return std::isnan(value) ? "" : short_number(value) + unit;
}

std::string range_text(const FigureSpread& spread, const char* unit) {
  return std::isnan(spread.low) ? "" : short_number(spread.low) + ".." + short_figure(spread.high, unit);
}

}  // namespace spinlab
