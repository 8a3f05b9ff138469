#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "experiment/point.h"

namespace spinlab {

// Rows under headings, in no particular format. Text is held as it is, and each format escapes it.
struct Table {
  struct Cell {
    Cell(std::string words = "") : text(std::move(words)) {}
    Cell(const char* words) : text(words) {}
    Cell(std::string words, std::string value) : text(std::move(words)), literal(std::move(value)) {}

    std::string text;                    // for people: "1.23M"
    std::optional<std::string> literal;  // for programs, unless it is text: "1234567", "true", or "" for null
  };
  // A row of one cell, in a table of more columns, is a heading that runs across them.
  using Row = std::vector<Cell>;
  using Visit = std::function<void(const Row&)>;

  enum Align { left, right };
  struct Column {
    std::string heading;
    Align align = left;
    int drop_order = 0;    // on a narrow terminal, 1 is left out first; 0 never is
    bool is_kept = false;  // people are shown it even if all its cells are empty
  };

  std::vector<Column> columns;
  std::vector<Row> rows;
  // For rows too many to hold. It may be called more than once.
  std::function<void(const Visit&)> stream;

  // Adds a column for each heading.
  Table& add(const std::vector<std::string>& headings, Align align = left);
  [[nodiscard]] Row headings() const;
  void for_each_row(const Visit& visit) const;
  [[nodiscard]] bool is_heading(const Row& row) const { return row.size() == 1 && columns.size() > 1; }
  // The width in characters of each column, or 0 for one that people need not see.
  [[nodiscard]] std::vector<std::size_t> widths() const;
};

Table::Cell figure_cell(double value);  // people see short_number(value)
Table::Cell boolean_cell(std::optional<bool> value);
Table::Row param_cells(const std::vector<PointParam>& params);

}  // namespace spinlab
