#include "output/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/transformed.h"
#include "experiment/input/text_file.h"
#include "output/figures.h"
#include "output/wrapping.h"

namespace spinlab {

Table& Table::add(const std::vector<std::string>& headings, Align align) {
  for (const std::string& heading : headings) columns.push_back({heading, align});
  return *this;
}

Table::Row Table::headings() const {
  return transformed(columns, [](const Column& column) { return Cell(column.heading); });
}

void Table::for_each_row(const Visit& visit) const {
  for (const Row& row : rows) visit(row);
  if (stream) stream(visit);
}

std::vector<std::size_t> Table::widths() const {
  std::vector<std::size_t> widest(columns.size());
  for_each_row([&](const Row& row) {
    for (std::size_t i = 0; i < row.size() && !is_heading(row); ++i)
      widest[i] = std::max(widest[i], width_of(printable(row[i].text)));
  });
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (widest[i] > 0 || columns[i].is_kept)
      widest[i] = std::max(widest[i], width_of(printable(columns[i].heading)));
  }
  return widest;
}

Table::Cell figure_cell(double value) {
  return {short_number(value), std::isfinite(value) ? fmt::format("{}", value) : ""};
}

Table::Cell boolean_cell(std::optional<bool> value) {
  if (!value) return {"", ""};
  return {*value ? "yes" : "no", *value ? "true" : "false"};
}

Table::Row param_cells(const std::vector<PointParam>& params) {
  Table::Row row;
  for (const PointParam& param : params) {
    row.emplace_back(param.text.empty() ? "-" : param.text);
    if (param.text.empty() || !param.literal.empty()) row.back().literal = param.literal;
  }
  return row;
}

}  // namespace spinlab
