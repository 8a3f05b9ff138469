#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/value_types.h"

namespace spinlab {

// A figure as it was written, for a key whose type is not known.
struct Amount {
  enum class Kind { whole, real, time, cycles, factor };

  double size = 0;  // a time's is in picoseconds
  Kind kind = Kind::whole;

  [[nodiscard]] bool is_time() const { return kind == Kind::time || kind == Kind::cycles; }
};

// "8", "0.5", "50ns", "12 cycles" or "1.5x". Nothing for a word.
std::optional<Amount> amount_in(std::string_view text);
// As a user would write it, to so many significant digits.
std::string spelt(const Amount& amount, int digits);

// The values that a key may take: some that are listed, or all from one end to the other.
struct ValueRange {
  std::vector<std::string> values;  // those listed, or else the two ends as they were written
  bool is_interval = false;
  Amount low;  // an interval's ends, which are of one kind
  Amount high;
  Place place;

  [[nodiscard]] bool is_relative() const { return is_interval && low.kind == Amount::Kind::factor; }
  // "10ns..40ns" or "first-come, random"
  [[nodiscard]] std::string text() const;
};

// "10ns..40ns", "0.5x..2x", a list, or one value. Throws an InputError.
ValueRange read_range(const Node& node);

// The type of a part's `ranges`: a map from dotted keys, into which any nested maps are flattened.
struct PlausibleRanges {
  static TypeInfo describe() { return Named(Any{}).describe(); }
  static std::vector<Node::Entry> read(const Node& map, double gigahertz = 0);
};

}  // namespace spinlab
