#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/kernel_settings.h"
#include "machine/machine.h"
#include "program/compiler.h"
#include "settings/node.h"
#include "settings/value_types.h"

namespace spinlab {

enum class PartKind { machine, kernel, lock, workload };
inline constexpr std::array part_kinds{PartKind::machine, PartKind::kernel, PartKind::lock,
                                       PartKind::workload};

inline constexpr int most_uses = 16;  // the longest chain of `use`
// A dotted key that starts with this sets a part's range, and not its figure.
inline constexpr std::string_view range_prefix = "ranges.";

inline bool is_program(PartKind kind) {
  return kind == PartKind::lock || kind == PartKind::workload;
}
// "machine", and so on: the experiment's key for it.
const std::string& key_of(PartKind kind);
// Where the bundled ones are, such as "configs/machines".
std::string folder_of(PartKind kind);
// The keys of its files, without those that all parts share.
const TypeInfo& own_keys(PartKind kind);
const TypeInfo& shared_part_keys();

// A machine, kernel, lock or workload, with every `use` followed. All of its functions throw InputError.
class Part {
 public:
  // `reference` is a bundled name, a path, a definition, or {use: ...}. `named` is an experiment's own
  // definitions of this kind, by name, which come before the bundled ones.
  static Part load(PartKind kind, const Node& reference, const Node& named = {});

  // Overrides one key, such as "hold", "coherence.hold" or "ranges.hold". A map is merged into what is there.
  void set(const Node::Entry& entry);

  // This part with the keys that stand beside a `use`, which may be labels too.
  [[nodiscard]] Part with(const std::vector<Node::Entry>& overrides) const;

  [[nodiscard]] PartKind kind() const { return kind_; }
  [[nodiscard]] const std::string& name() const { return labels_.name; }  // empty for an inline definition
  [[nodiscard]] const std::string& description() const { return labels_.description; }
  [[nodiscard]] const std::string& location() const { return location_; }  // of its file, if it has one
  [[nodiscard]] const Node& sources() const { return labels_.sources; }
  [[nodiscard]] const Node& ranges() const { return labels_.ranges; }

  // The keys that its kind's reader takes.
  [[nodiscard]] const Node& body() const { return body_; }
  // A definition that stands alone: the body, with its labels and its defaults written out.
  [[nodiscard]] Node definition() const;

  // For the kind that each suits.
  [[nodiscard]] Machine machine() const;
  [[nodiscard]] KernelSettings kernel() const;
  [[nodiscard]] PartSource source() const;

  struct Labels {
    std::string name;
    std::string description;
    Node sources;
    Node ranges;
  };

 private:
  struct Search;

  static Part from_name(PartKind kind, const Node& name, Search& search);
  static Part from_map(PartKind kind, Node map, Search& search);
  void take_keys(Node map, bool is_whole);
  void take_labels(Node& map);
  void take_program(Node& map);
  void set_param(const Node::Entry& entry);
  void forget_origin(const std::string& key);

  PartKind kind_ = PartKind::machine;
  Labels labels_;
  std::string location_;
  Node body_;
  Node own_params_;  // before any override
};

// The name that a reference to a part stands for: "graviton4" for "Graviton4", and a path as it is.
std::string proper_name(PartKind kind, const std::string& reference, const Node& named);

// Appends `entry`, or if its value is a map, a dotted entry for each of the map's leaves.
void append_leaves(std::vector<Node::Entry>& leaves, const Node::Entry& entry);

}  // namespace spinlab
