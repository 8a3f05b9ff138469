#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "checker/code/range.h"

namespace spinlab::checker {

// States are kept as short strings, which are equal exactly when the states are.
class ByteWriter {
 public:
  void clear() { bytes_.clear(); }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  void byte(unsigned value) { bytes_.push_back(static_cast<char>(value)); }

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) byte(0x80 | (value & 0x7f));
    byte(value);
  }

  // Small numbers of either sign are short.
  void integer(Word value) { number((static_cast<std::uint64_t>(value) << 1) ^ (value >> 63)); }

  // Its reader must be told whether it was exact.
  void range(const Range& value) {
    integer(value.low);
    if (value.is_exact()) return;
    integer(value.high);
    byte(value.is_time);
  }

 private:
  std::string bytes_;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool at_end() const { return next_ == bytes_.size(); }

  unsigned byte() { return static_cast<unsigned char>(bytes_[next_++]); }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t part = byte();
      value |= (part & 0x7f) << shift;
      if (part < 0x80) return value;
    }
  }

  Word integer() {
    const std::uint64_t folded = number();
    return static_cast<Word>((folded >> 1) ^ (0 - (folded & 1)));
  }

  Range range(bool is_exact) {
    const Word low = integer();
    if (is_exact) return exactly(low);
    const Word high = integer();
    return {low, high, byte() != 0};
  }

 private:
  std::string_view bytes_;
  std::size_t next_ = 0;
};

}  // namespace spinlab::checker
