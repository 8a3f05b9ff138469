#include "coherence/packed_table.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace spinlab {

PackedTable::PackedTable(std::span<const std::int32_t> plain, int columns)
    : stretches_per_row_((columns + stretch - 1) / stretch) {
  std::unordered_map<std::string_view, std::uint32_t> start_of;
  for (std::size_t row = 0; row < plain.size(); row += columns) {
    for (unsigned column = 0; column < static_cast<unsigned>(columns); column += stretch) {
      const auto values = plain.subspan(row + column, std::min(stretch, columns - column));
      const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size_bytes());
      const auto [entry, is_new] = start_of.try_emplace(bytes, values_.size());
      if (is_new) values_.insert(values_.end(), values.begin(), values.end());
      starts_.push_back(entry->second);
    }
  }
}

}  // namespace spinlab
