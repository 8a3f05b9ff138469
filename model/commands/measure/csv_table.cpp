#include "commands/measure/csv_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "experiment/input/sheet.h"
#include "experiment/run_keys.h"
#include "native/plain_text.h"
#include "settings/node.h"
#include "settings/units.h"

namespace spinlab::measure {
namespace {

using Cells = std::vector<std::string>;

// A spreadsheet may have changed the separator, and a mail program may have quoted the line.
Cells split(const std::string& line, char separator) {
  const std::size_t start = std::min(line.find_first_not_of(" >"), line.size());
  const SheetRow row = split_row(std::string_view(line).substr(start), separator);
  Cells cells;
  for (const Cell& cell : row.cells)
    cells.emplace_back(cell.text.substr(std::min(cell.text.find_first_not_of(" >"), cell.text.size())));
  return cells;
}

bool has_all(const Cells& cells, const Cells& columns) {
  return std::ranges::all_of(columns,
                             [&](const std::string& name) { return std::ranges::count(cells, name) > 0; });
}

[[noreturn]] void refuse(const CsvRow& row, const std::string& column, const char* wanted) {
  throw InputError(row.place,
                   fmt::format("{} is {}, which is not {}", column, in_quotes(row.cells.at(column)), wanted));
}

}  // namespace

std::string CsvRow::text(const std::string& column) const {
  const auto cell = cells.find(column);
  return cell == cells.end() ? "" : native::unescaped(cell->second);
}

std::int64_t CsvRow::count(const std::string& column) const {
  const std::optional<std::int64_t> number = as_integer(cells.at(column));
  // "12.000" may be twelve thousand.
  if (!number || *number < 0 || cells.at(column).ends_with(".000"))
    refuse(*this, column, "a whole number in plain digits");
  return *number;
}

int CsvRow::small_count(const std::string& column) const {
  if (count(column) > most_threads) refuse(*this, column, "a possible number of threads or CPUs");
  return static_cast<int>(count(column));
}

std::vector<int> CsvRow::list(const std::string& column) const {
  if (!cells.contains(column)) return {};
  std::istringstream words(cells.at(column));
  const bool is_opened = words.get() == '[';
  std::vector<int> numbers{std::istream_iterator<int>(words), std::istream_iterator<int>()};
  words.clear();
  if (!is_opened || numbers.empty() || words.get() != ']')
    refuse(*this, column, "a list such as [0 1]; is this line cut short?");
  return numbers;
}

double CsvRow::share(const std::string& column) const {
  const std::optional<double> number = Cell{cells.at(column)}.number();
  if (!number || *number < 0 || *number > 1) refuse(*this, column, "a number from 0 to 1");
  return *number;
}

std::vector<CsvRow> read_csv_table(const std::string& text, const std::string& file, const Cells& columns) {
  std::vector<CsvRow> rows;
  Cells heading;
  char separator = ',';
  std::istringstream lines(text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    bool is_heading = false;
    for (const char candidate : {',', ';', '\t', '|'}) {
      if (Cells names = split(lower_case(line), candidate); has_all(names, columns)) {
        heading = std::move(names);
        separator = candidate;
        is_heading = true;
      }
    }
    Cells cells = split(line, separator);
    if (is_heading || heading.empty() || cells.empty()) continue;
    const bool has_open_quote = cells.size() > 1 && std::ranges::count(line, '"') % 2 == 1;
    if (has_open_quote || std::ranges::count(cells[0], separator) + 1 >= std::ssize(columns))
      throw InputError({file, number},
                       "a quote mark is not closed on this line; does a cell hold a line break?");
    // A line that is all one cell is a remark, such as the end of a mail.
    if (std::ssize(cells) - std::ranges::count(cells, "") <= 1) continue;
    if (has_all(split(lower_case(line), separator), {"point", "program"})) break;
    cells.resize(heading.size());
    CsvRow& row = rows.emplace_back(CsvRow{.place = {file, number}});
    for (std::size_t i = 0; i < heading.size(); ++i) row.cells.emplace(heading[i], cells[i]);
  }
  if (rows.empty()) {
    throw InputError({file},
                     fmt::format("expected what a program from --emit printed: rows under a heading with "
                                 "the columns {}",
                                 fmt::join(columns, ", ")));
  }
  return rows;
}

}  // namespace spinlab::measure
