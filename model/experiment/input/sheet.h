#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spinlab {

struct Cell {
  std::string_view text;  // without quotes or padding
  int column = 0;         // of its first character, from 1

  // With a decimal point or a decimal comma.
  [[nodiscard]] std::optional<double> number() const;
  // Empty, or one of the marks that tools and spreadsheets put on a diagonal.
  [[nodiscard]] bool is_blank() const;
};

struct SheetRow {
  int line = 0;
  std::vector<Cell> cells;  // up to the last that is not empty
  int width = 0;            // with the empty ones after it

  // Whether most of what it holds is figures, as opposed to a title or a note.
  [[nodiscard]] bool has_figures() const;
  // Ignores case, and how the words were split into cells.
  [[nodiscard]] bool starts_with(std::string_view lower_case_words) const;
};

// One line of a CSV file. A space as the separator stands for any run of spaces and tabs.
SheetRow split_row(std::string_view line, char separator);

// The lines that hold anything, split at whichever of semicolon, tab, comma, bar or space yields the most
// figures. Empty columns to the left of all figures are dropped. The cells point into `text`.
std::vector<SheetRow> read_sheet(std::string_view text, const std::string& file);

}  // namespace spinlab
