#pragma once

#include <string>
#include <vector>

#include "experiment/part.h"
#include "settings/value_range.h"

namespace spinlab {

// For a figure that has no range of its own.
inline constexpr const char* range_of_an_estimate = "0.5x..2x";
inline constexpr const char* range_of_a_fit = "0.8x..1.25x";

// Where a figure came from, by the first word of the nearest of its part's `sources`.
enum class Provenance { unstated, known, fitted, estimated };

// A single value of a part.
struct PartFigure {
  std::string key;  // dotted, from the part's top
  std::string text;
  TypeInfo type;  // `any` for a program's parameter
  Provenance provenance = Provenance::unstated;
  bool is_default = false;  // whether it has the value that it would if the file left it out
};

// With the defaults that the part's file leaves out.
std::vector<PartFigure> figures_of(const Part& part);

// The entry of the part's `sources` for this dotted key, or for the smallest group that holds it, or nothing.
std::string source_for(const Part& part, const std::string& key);

// A figure that is in doubt, or a group of times that move together.
struct UncertainKey {
  PartKind kind = PartKind::machine;
  std::string name;  // as an experiment would write it: "machine.coherence.hold"
  ValueRange range;  // with no values if there is no telling what else the key might be
  bool has_default_range = false;
  std::vector<PartFigure> figures;

  // The shares of the way along the range at which it is tried alone: both ends, or every listed value.
  [[nodiscard]] std::vector<double> extremes() const;
  // The range's value at such a share: "40ns", "2x" or "random".
  [[nodiscard]] std::string value_at(double share) const;
  // The same for people, with a factor worked out.
  [[nodiscard]] std::string shown_at(double share) const;
  // The dotted keys that make it so. A figure that would stay as it is has none.
  [[nodiscard]] std::vector<Node::Entry> changes_at(double share) const;
};

// docs/sensitivity.md has the rules. Throws an InputError for a range that does not suit its key.
std::vector<UncertainKey> uncertain_keys(const Part& part);

// Whether a dotted key is `group`, or lies inside it.
bool is_within(const std::string& key, const std::string& group);
// "topology.cores" for "topology.cores.3.link".
std::string up_to_first_index(const std::string& key);

}  // namespace spinlab
