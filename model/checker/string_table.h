#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spinlab::checker {

// Numbers distinct strings in the order of their arrival, at about 20 bytes each beyond their own.
class StringTable {
 public:
  // The string's number, and whether it is new.
  std::pair<int, bool> add(std::string_view text);

  [[nodiscard]] std::string_view operator[](int number) const;
  [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

 private:
  struct Entry {
    std::uint32_t block;
    std::uint32_t end;  // it starts where the one before it in the block ends
  };
  struct Slot {
    std::uint32_t hash = 0;
    std::int32_t number = -1;
  };

  void grow();

  std::deque<std::string> blocks_;
  std::deque<Entry> entries_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::int64_t bytes_ = 0;
};

}  // namespace spinlab::checker
