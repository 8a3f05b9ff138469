#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/part.h"

namespace spinlab {

inline constexpr std::size_t most_points = 1'000'000;

// One level of precedence: a workload's defaults, the file, a case, or one value of a sweep.
struct Layer {
  std::array<std::shared_ptr<const Part>, part_kinds.size()> parts;  // the whole parts that it chooses
  std::vector<Node::Entry> keys;                                     // all its others, plain and dotted

  [[nodiscard]] const std::shared_ptr<const Part>& part(PartKind kind) const {
    return parts[static_cast<int>(kind)];
  }
};

struct Axis {
  struct Value {
    std::string text;
    Layer layer;
  };

  std::string key;
  std::vector<Value> values;
  std::optional<std::size_t> baseline;
  std::size_t stride = 1;  // how many consecutive points share a value

  [[nodiscard]] std::size_t index_at(std::size_t point) const { return point / stride % values.size(); }
  [[nodiscard]] const Value& at(std::size_t point) const { return values[index_at(point)]; }
};

// The points of an experiment, as the layers that make each. Every file has been read once it is built.
class Grid {
 public:
  // `document` comes from fold_overrides.
  Grid(const Node& document, std::vector<std::string>& warnings);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }  // the last varies fastest
  [[nodiscard]] const Axis* axis(const std::string& key) const;
  [[nodiscard]] const Layer& file_layer() const { return file_; }
  [[nodiscard]] const Layer& defaults_of(const Part& workload) const { return defaults_.at(&workload); }
  [[nodiscard]] const Node& named(PartKind kind) const;  // the definitions under `parts`

  // Whether an axis chooses this part for any point.
  [[nodiscard]] bool is_replaced(PartKind kind) const;
  // The part of every point for which no axis chooses one. Null if there is no such point, or they differ.
  [[nodiscard]] std::shared_ptr<const Part> shared_part(PartKind kind) const;

  // In rising order of precedence. The first holds the defaults, and has all four parts.
  [[nodiscard]] std::vector<const Layer*> layers_at(std::size_t point) const;
  [[nodiscard]] std::optional<std::size_t> baseline_of(std::size_t point) const;

 private:
  std::shared_ptr<const Part> load(PartKind kind, const Node& reference);
  Layer layer_of(const Node& map);
  void add_cases(const Node& cases);
  void add_sweep(const Node::Entry& sweep);
  void add_baseline(const Node::Entry& entry);
  void count_points(const Place& place);
  void add_defaults(const std::shared_ptr<const Part>& workload);

  Node named_;
  std::map<std::string, std::shared_ptr<const Part>> loaded_;
  Layer file_;
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
  std::shared_ptr<const Part> default_workload_;
  std::map<const Part*, Layer> defaults_;  // by workload
};

// The part from the last layer that chooses one.
const std::shared_ptr<const Part>& chosen_part(const std::vector<const Layer*>& layers, PartKind kind);

// The layers' dotted keys for this kind, in the order in which they apply, without the kind's prefix.
std::vector<Node::Entry> dotted_keys(const std::vector<const Layer*>& layers, PartKind kind);

}  // namespace spinlab
