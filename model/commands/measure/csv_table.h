#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "settings/input_error.h"

namespace spinlab::measure {

// A line of the CSV that an emitted program prints. Each reader throws an InputError that names the cell.
struct CsvRow {
  Place place;
  std::map<std::string, std::string> cells;  // by column; none is missing

  [[nodiscard]] std::string text(const std::string& column) const;
  [[nodiscard]] std::int64_t count(const std::string& column) const;
  [[nodiscard]] int small_count(const std::string& column) const;
  [[nodiscard]] std::vector<int> list(const std::string& column) const;  // "[0 4]"; empty without the column
  [[nodiscard]] double share(const std::string& column) const;           // from 0 to 1
};

// The rows under each heading that has all these columns, as far as another table's heading. Whatever stands
// above the first is ignored.
std::vector<CsvRow> read_csv_table(const std::string& text, const std::string& file,
                                   const std::vector<std::string>& columns);

}  // namespace spinlab::measure
