#pragma once

#include <array>
#include <vector>

#include "coherence/copy.h"
#include "engine/event_queue.h"
#include "engine/zeroed_array.h"

namespace spinlab {

// Every core's copy of every line. A line in use has a row, with a place for each core. Thousands of threads
// bring thousands of lines that one or two cores hold, so those are packed whenever rows run short.
class CopyTable {
 public:
  // Packing begins at `most_rows`, and changes no result.
  CopyTable(std::size_t line_count, std::size_t core_count, std::size_t most_rows, const EventQueue& clock);

  // By core. The next call may take the row away, unless it is pinned.
  Copy* row(LineId line) {
    Copy* copies = rows_[line];
    if (copies == nullptr) [[unlikely]]
      copies = unpack(line);
    return copies;
  }

  // The same, but the row lasts until another is pinned.
  Copy* pin(LineId line) { return pinned_ = row(line); }

  [[nodiscard]] std::size_t rows_made() const { return rows_made_; }

 private:
  struct Packed {
    static constexpr int capacity = 2;
    std::array<Copy, capacity> copies;
    std::array<CoreId, capacity> cores;
    int count;
  };

  Copy* unpack(LineId line);
  bool try_to_pack(LineId line);

  std::size_t core_count_;
  std::size_t most_rows_;
  const EventQueue& clock_;
  std::vector<Copy*> rows_;  // by line; null while it is packed
  Copy* pinned_ = nullptr;
  ZeroedArray<Packed> packed_;  // by line
  ZeroedArray<Copy> storage_;
  std::size_t rows_made_ = 0;
  std::vector<Copy*> spare_rows_;  // every copy in them is gone
  std::vector<LineId> unpacked_lines_;
};

}  // namespace spinlab
