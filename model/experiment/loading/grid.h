#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/document.h"

namespace spinlab {

inline constexpr std::size_t most_points = 1'000'000;

// A whole part, as one layer names it.
struct PartChoice {
  std::shared_ptr<const Part> part;    // null if the layer chooses none
  std::string base;                    // as for base_of
  std::shared_ptr<const Part> plain;   // `part` without the overrides
  std::vector<Node::Entry> overrides;  // the keys beside its `use`
  Place place;
};

// One level of precedence: a workload's defaults, the file, a case, or one value of a sweep.
struct Layer {
  std::array<PartChoice, part_kinds.size()> choices;
  std::vector<Node::Entry> keys;  // all its others, plain and dotted

  [[nodiscard]] const PartChoice& choice(PartKind kind) const { return choices[static_cast<int>(kind)]; }
  [[nodiscard]] const std::shared_ptr<const Part>& part(PartKind kind) const { return choice(kind).part; }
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
  // `document` comes from fold_overrides. No workload's defaults set the lock's parameter `untuned`.
  Grid(const Node& document, Origin origin, std::vector<std::string>& warnings, std::string untuned);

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

  // The lock's parameters that the workloads' defaults set.
  [[nodiscard]] std::vector<std::string> tuned_params() const;
  // Whether any point's part takes overrides from a layer below the one that chooses it.
  [[nodiscard]] bool inherits(PartKind kind) const;

  // The part that the last layer chooses. Naming a part again changes nothing, so it has the overrides of
  // every layer that names the same one.
  [[nodiscard]] const std::shared_ptr<const Part>& chosen_part(const std::vector<const Layer*>& layers,
                                                               PartKind kind) const;
  // In rising order of precedence. The first holds the defaults, and has all four parts.
  [[nodiscard]] std::vector<const Layer*> layers_at(std::size_t point) const;
  [[nodiscard]] std::optional<std::size_t> baseline_of(std::size_t point) const;

 private:
  std::shared_ptr<const Part> load(PartKind kind, const Node& reference);
  PartChoice choose(PartKind kind, const Node& reference);
  void combine(const std::vector<const Layer*>& layers, PartKind kind);
  Layer layer_of(const Node& map);
  void add_cases(const Node& cases);
  void add_sweep(const Node::Entry& sweep);
  void add_baseline(const Node::Entry& entry);
  void count_points(const Place& place);
  void add_defaults_of_choice(const Layer& layer);
  void add_defaults(const std::shared_ptr<const Part>& workload);

  Origin origin_;
  std::string untuned_;
  Node named_;
  std::map<std::string, std::shared_ptr<const Part>> loaded_;
  Layer file_;
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
  Layer default_workload_;
  std::map<std::vector<const PartChoice*>, std::shared_ptr<const Part>> combined_;
  std::map<const Part*, Layer> defaults_;  // by workload
};

const PartChoice& last_choice(const std::vector<const Layer*>& layers, PartKind kind);

// The layers' dotted keys for this kind, in the order in which they apply, without the kind's prefix.
std::vector<Node::Entry> dotted_keys(const std::vector<const Layer*>& layers, PartKind kind);

}  // namespace spinlab
