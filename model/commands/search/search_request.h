#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/metric_test.h"
#include "numerics/optimiser.h"
#include "settings/value_range.h"

namespace spinlab {

inline constexpr int most_varied_keys = 12;
inline constexpr int most_search_budget = 10'000;

// The flags of `spinlab search`, as they were typed.
struct SearchFlags {
  std::vector<std::string> vary;  // KEY=LOW..HIGH or KEY=A,B,C
  std::optional<std::string> maximize;
  std::optional<std::string> minimize;
  std::vector<std::string> match;  // METRIC=VALUE
  std::optional<std::string> until;
  std::vector<std::string> require;
  std::optional<std::string> tolerance;  // of a match: "5%"
  int budget = 0;                        // of settings; 0 suits it to the keys
};

// The values that one key may take, as the steps of a lattice.
struct VariedKey {
  std::string key;
  ValueRange range;
  std::vector<std::string> values;
  std::vector<double> shares;  // how far along the range each is, from 0 to 1
  bool is_ordered = true;      // false for words

  [[nodiscard]] int step_nearest(double share) const;
};

struct SearchRequest {
  enum class Aim { maximize, minimize, match, until };

  Aim aim = Aim::maximize;
  std::vector<VariedKey> keys;
  std::vector<MetricTest> goals;  // one, unless it is a match
  std::vector<MetricTest> requirements;
  double tolerance = 0.05;
  int budget = 0;

  [[nodiscard]] double settings() const;               // how many there are in all
  [[nodiscard]] Steps setting_at(double share) const;  // with every key so far along its range
};

// Throws an InputError that names the flag.
SearchRequest read_search_flags(const SearchFlags& flags);

}  // namespace spinlab
