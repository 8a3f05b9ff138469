#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "output/text_table.h"

namespace spinlab {

// A table with a label on each row, a column for each point, and headings that run across it.
class SideBySide {
 public:
  explicit SideBySide(std::size_t points) {
    table_.add_column("", TextTable::Align::left);
    for (std::size_t point = 0; point < points; ++point) table_.add_column("", TextTable::Align::right);
    table_.add_column("", TextTable::Align::left);
  }

  // The label, a cell for each point, and perhaps a remark, such as a line of code.
  void add_row(const TextTable::Row& row) {
    table_.measure(row);
    rows_.push_back(row);
  }

  void add_note(const std::string& text) { rows_.push_back({text}); }

  void add_heading(const std::string& text) {
    add_note("");
    add_note(text);
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const TextTable::Row& row : rows_) text += table_.format(row);
    return text;
  }

 private:
  TextTable table_;
  std::vector<TextTable::Row> rows_;
};

}  // namespace spinlab
