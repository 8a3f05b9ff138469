#include "experiment/input/text_file.h"
#include "output/printout.h"
#include "settings/units.h"

namespace spinlab {
namespace {

// Text that a spreadsheet would take for a formula gains a leading '.
std::string csv_text(const std::string& text) {
  std::string cell = printable(text, true);
  const std::size_t first = cell.find_first_not_of(" \n");
  if (first != std::string::npos && cell.find_first_of("=+-@") == first) cell.insert(0, "'");
  return cell.find_first_of(",;\"\n") == std::string::npos ? cell
                                                           : '"' + replace_all(cell, "\"", "\"\"") + '"';
}

}  // namespace

void write_as_csv(const Printout& printout, const Sink& out, std::size_t /*width*/) {
  const auto write_row = [&](const Table::Row& row) {
    std::string line;
    for (const Table::Cell& cell : row) {
      if (&cell != row.data()) line += ',';
      line += cell.literal ? *cell.literal : csv_text(cell.text);
    }
    out(line + "\n");
  };
  write_row(printout.data.headings());
  printout.data.for_each_row(write_row);
}

}  // namespace spinlab
