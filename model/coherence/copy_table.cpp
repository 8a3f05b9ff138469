#include "coherence/copy_table.h"

#include <algorithm>

namespace spinlab {

CopyTable::CopyTable(std::size_t line_count, std::size_t core_count, std::size_t most_rows,
                     const EventQueue& clock)
    : core_count_(core_count),
      most_rows_(most_rows),
      clock_(clock),
      rows_(line_count),
      packed_(line_count),
      storage_(line_count * core_count) {
  spare_rows_.reserve(line_count);
  unpacked_lines_.reserve(line_count);
}

[[gnu::noinline]] Copy* CopyTable::unpack(LineId line) {
  if (unpacked_lines_.size() >= most_rows_) {
    std::erase_if(unpacked_lines_, [&](LineId unpacked) { return try_to_pack(unpacked); });
    // Or widely shared lines would be scanned again at every call.
    most_rows_ = std::max(most_rows_, 2 * unpacked_lines_.size());
  }
  if (spare_rows_.empty()) spare_rows_.push_back(&storage_[rows_made_++ * core_count_]);
  Copy* const copies = rows_[line] = spare_rows_.back();
  spare_rows_.pop_back();
  unpacked_lines_.push_back(line);
  const Packed& packed = packed_[line];
  for (int n = 0; n < packed.count; ++n) copies[packed.cores[n]] = packed.copies[n];
  return copies;
}

bool CopyTable::try_to_pack(LineId line) {
  Copy* const copies = rows_[line];
  if (copies == pinned_) return false;
  Packed packed{};
  Copy* const end = copies + core_count_;
  const auto is_gone = [now = clock_.now()](const Copy& copy) { return copy.is_gone_at(now); };
  for (Copy* copy = copies; (copy = std::find_if_not(copy, end, is_gone)) != end; ++copy) {
    if (packed.count == Packed::capacity) return false;
    packed.cores[packed.count] = static_cast<CoreId>(copy - copies);
    packed.copies[packed.count++] = *copy;
  }
  packed_[line] = packed;
  for (int n = 0; n < packed.count; ++n) copies[packed.cores[n]] = {};
  spare_rows_.push_back(copies);
  rows_[line] = nullptr;
  return true;
}

}  // namespace spinlab
