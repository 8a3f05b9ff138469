#include "experiment/input/sheet.h"

#include <algorithm>
#include <array>

#include "settings/input_error.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr std::size_t most_lines =
    1'200'000;  // the largest matrix has a line for each of 1,024 x 1,024 pairs
constexpr std::size_t most_cells = 4'000'000;
constexpr std::size_t longest_number = 40;

std::string_view stripped(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

// Spreadsheets and web pages pad with no-break spaces too.
std::string_view unpadded(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  for (;;) {
    text = stripped(text, " \t\"'");
    if (text.starts_with(no_break_space)) {
      text.remove_prefix(no_break_space.size());
    } else if (text.ends_with(no_break_space)) {
      text.remove_suffix(no_break_space.size());
    } else {
      return text;
    }
  }
}

std::vector<SheetRow> split_lines(std::string_view text, char separator, const std::string& file) {
  std::vector<SheetRow> rows;
  std::size_t cells = 0;
  for (int line = 1; !text.empty(); ++line) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }) - text.begin();
    SheetRow row = split_row(text.substr(0, end), separator);
    row.line = line;
    cells += row.cells.size();
    if (!row.cells.empty()) rows.push_back(std::move(row));
    if (rows.size() > most_lines || cells > most_cells) {
      throw InputError({file, line},
                       "the file has more cells than a matrix of 1024 CPUs, the most that can be read");
    }
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  }
  return rows;
}

// Only rows of nothing but figures count: the wrong separator leaves pieces such as "3;44".
std::size_t count_figures(const std::vector<SheetRow>& rows) {
  std::size_t count = 0;
  for (const SheetRow& row : rows) {
    if (std::ranges::all_of(row.cells, [](const Cell& cell) { return cell.number() || cell.is_blank(); })) {
      count += std::ranges::count_if(row.cells, [](const Cell& cell) { return !cell.text.empty(); });
    }
  }
  return count;
}

void drop_empty_columns(std::vector<SheetRow>& rows) {
  const auto indent = [](const SheetRow& row) {
    return std::ranges::find_if(row.cells, [](const Cell& cell) { return !cell.text.empty(); }) -
           row.cells.begin();
  };
  std::ptrdiff_t margin = most_cells;
  for (const SheetRow& row : rows) {
    if (row.has_figures()) margin = std::min(margin, indent(row));
  }
  for (SheetRow& row : rows) {
    const std::ptrdiff_t dropped = std::min(margin, indent(row));
    row.cells.erase(row.cells.begin(), row.cells.begin() + dropped);
    row.width -= static_cast<int>(dropped);
  }
}

}  // namespace

SheetRow split_row(std::string_view line, char separator) {
  const char* const origin = line.data();
  const bool spaced = separator == ' ';
  // A spreadsheet keeps a spaced line in one cell, which it may quote and follow with empty ones.
  if (spaced) line = stripped(line, " \t\",;");
  SheetRow row;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size() && row.cells.size() <= most_cells; ++i) {
    if (i < line.size()) {
      if (line[i] == '"' && !spaced) quoted = !quoted;
      const bool separates = line[i] == separator || (spaced && line[i] == '\t');
      if (quoted || !separates) continue;
    }
    const std::string_view text = unpadded(line.substr(start, i - start));
    if (!spaced || !text.empty()) row.cells.push_back({text, static_cast<int>(text.data() - origin) + 1});
    start = i + 1;
  }
  row.width = static_cast<int>(row.cells.size());
  while (!row.cells.empty() && row.cells.back().text.empty()) row.cells.pop_back();
  row.cells.shrink_to_fit();
  return row;
}

std::optional<double> Cell::number() const {
  const std::string_view figure = text.ends_with("ns") ? unpadded(text.substr(0, text.size() - 2)) : text;
  if (figure.empty() || figure.size() > longest_number) return std::nullopt;
  if (figure.find_first_not_of("0123456789_.,eE+-") != std::string_view::npos) return std::nullopt;
  std::string digits(figure);
  std::ranges::replace(digits, ',', '.');
  return as_real(digits);
}

bool Cell::is_blank() const {
  constexpr std::array<std::string_view, 8> marks{"", "x", "nan", "-nan", "-", "na", "n/a", "#n/a"};
  return text.size() <= 4 && std::ranges::find(marks, lower_case(text)) != marks.end();
}

bool SheetRow::has_figures() const {
  int lead = 0;
  for (const Cell& cell : cells) {
    if (!cell.text.empty()) lead += cell.number() || cell.is_blank() ? 1 : -1;
  }
  return lead > 0;
}

bool SheetRow::starts_with(std::string_view lower_case_words) const {
  std::string words;
  for (const Cell& cell : cells) {
    if (words.size() > lower_case_words.size()) break;
    if (!cell.text.empty()) words += lower_case(cell.text) + ' ';
  }
  return words.starts_with(lower_case_words);
}

std::vector<SheetRow> read_sheet(std::string_view text, const std::string& file) {
  std::vector<SheetRow> best;
  std::size_t most_figures = 0;
  for (const char separator : {';', '\t', ',', '|', ' '}) {
    if (separator != ' ' && text.find(separator) == std::string_view::npos) continue;
    std::vector<SheetRow> rows = split_lines(text, separator, file);
    if (const std::size_t figures = count_figures(rows); figures > most_figures) {
      most_figures = figures;
      best = std::move(rows);
    }
  }
  drop_empty_columns(best);
  return best;
}

}  // namespace spinlab
