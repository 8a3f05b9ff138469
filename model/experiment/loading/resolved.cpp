#include "experiment/loading/resolved.h"

#include <algorithm>
#include <array>
#include <map>

#include "experiment/document.h"
#include "experiment/input/yaml.h"
#include "experiment/run_keys.h"

namespace spinlab {
namespace {

Node tidied(Node node) {
  if (node.is_scalar()) return tidy(node.text());
  if (node.is_list()) {
    for (Node& item : node.items()) item = tidied(std::move(item));
  } else {
    for (auto& entry : node.entries()) {
      if (!holds_prose(entry.key)) entry.value = tidied(std::move(entry.value));
    }
  }
  return node;
}

class Resolver {
 public:
  Resolver(const Node& document, Origin origin, const Grid& grid, const std::vector<Node::Entry>& lock_kinds)
      : grid_(grid) {
    for (const PartKind kind : part_kinds)
      keeps_uses_[static_cast<int>(kind)] =
          grid.inherits(kind) && (grid.is_replaced(kind) || !grid.shared_part(kind));
    for (const char* key : {"title", "description", "require", "advice"}) {
      if (const Node* text = document.find(key)) keys_.set(key, *text);
    }
    if (origin != Origin::saved_by_1_0) keys_.set("resolved", "true");
    for (const auto& entry : grid.file_layer().keys) keys_.set(entry.key, tidied(entry.value));
    for (const PartKind kind : part_kinds) {
      add_part(kind);
      if (keys_.find(key_of(kind)) == nullptr) add_default_part(kind);
    }
    for (const Axis& axis : grid.axes()) add_axis(axis);
    for (const auto& kind : lock_kinds) add_lock_kind(kind);
  }

  Node finish(const std::vector<PointParam>& constants) {
    for (const PointParam& constant : constants) {
      const bool is_list = constant.text.starts_with('[');
      if (!part_of(constant.key) && !is_list) keys_.set(constant.key, constant.text);
    }
    if (keys_.find("iterations") != nullptr && keys_.find("duration") != nullptr)
      keys_.erase(std::ranges::count(constants, "iterations", &PointParam::key) > 0 ? "duration"
                                                                                    : "iterations");
    Node file = Node::map({{"format", std::to_string(file_format)}});
    for (const KeyInfo& key : experiment_keys().keys) {
      for (const auto& entry : keys_.entries()) {
        if (entry.key.compare(0, entry.key.find('.'), key.name) == 0) file.set(entry);
      }
    }
    return file;
  }

 private:
  // A workload's `defaults` may name parts by path, so each is replaced by its definition, or left out if the
  // experiment always chooses its own.
  Node definition_of(const Part& part) {
    Node definition = part.definition();
    if (Node* defaults = definition.find("defaults")) {
      for (const PartKind kind : part_kinds) {
        const auto is_of_kind = [&](const Node::Entry& entry) { return part_of(entry.key) == kind; };
        const bool is_settled = keys_.find(key_of(kind)) != nullptr || grid_.axis(key_of(kind)) != nullptr;
        if (std::erase_if(defaults->entries(), is_of_kind) == 0) continue;
        const PartChoice& choice = grid_.defaults_of(part).choice(kind);
        if (keeps_uses(kind)) {
          defaults->set(key_of(kind), as_written(choice));
        } else if (!is_settled) {
          defaults->set(key_of(kind), choice.part->definition());
        }
      }
    }
    return tidied(std::move(definition));
  }

  // If layers share a part's overrides, and the points do not all get the same part, no one definition can
  // stand for a layer's choice. Each then keeps its `use`, of a definition under `parts`.
  [[nodiscard]] bool keeps_uses(PartKind kind) const { return keeps_uses_[static_cast<int>(kind)]; }

  Node as_written(const PartChoice& choice) {
    if (choice.base.empty()) return definition_of(*choice.part);
    Node name = name_for(choice);
    if (choice.overrides.empty()) return name;
    Node reference = Node::map({{"use", name}});
    for (const Node::Entry& entry : choice.overrides) reference.set(entry.key, entry.value);
    return tidied(std::move(reference));
  }

  // The name under `parts` of a choice's base. It is the sweep's own, if a sweep names that base too.
  Node name_for(const PartChoice& choice) {
    const PartKind kind = choice.part->kind();
    auto& names = names_[static_cast<int>(kind)];
    std::string name = choice.plain->name();
    if (const Axis* sweep = grid_.axis(key_of(kind))) {
      for (const Axis::Value& value : sweep->values)
        names.try_emplace(value.layer.choice(kind).base, value.text);
    }
    const auto is_taken = [&](const auto& other) { return other.second == name; };
    while (!names.contains(choice.base) && std::ranges::any_of(names, is_taken)) name += "-other";
    name = names.try_emplace(choice.base, name).first->second;
    Node definition = definition_of(*choice.plain);
    named(kind).set(name, std::move(definition));
    return name;
  }

  void add_part(PartKind kind) {
    if (keeps_uses(kind)) {
      if (grid_.file_layer().part(kind)) keys_.set(key_of(kind), as_written(grid_.file_layer().choice(kind)));
      return;
    }
    // Writing out a default part that only some points use would remove its column from the results.
    if (grid_.is_replaced(kind) && !grid_.file_layer().part(kind)) return;
    const std::shared_ptr<const Part> shared = grid_.shared_part(kind);
    if (!shared) return;
    Node definition = definition_of(*shared);
    // If every point uses this part, the file's dotted keys are folded into its definition.
    if (!grid_.is_replaced(kind)) {
      Part part = Part::load(kind, definition);
      for (const auto& entry : dotted_keys({&grid_.file_layer()}, kind)) {
        // A range stays outside, or a case that sets its key would drop it.
        if (entry.key.starts_with(range_prefix) || is_inside_another_key(key_of(kind) + "." + entry.key))
          continue;
        part.set(entry);
        keys_.erase(key_of(kind) + "." + entry.key);
      }
      definition = tidied(part.definition());
    }
    keys_.set(key_of(kind), std::move(definition));
  }

  // A default part that only some points have goes under `parts`. It goes first, or a changed copy in a case
  // would take its name, and so become the default.
  void add_default_part(PartKind kind) {
    const std::string& name = experiment_keys().find(key_of(kind))->fallback;
    for (std::size_t point = 0; point < grid_.size(); ++point) {
      const std::vector<const Layer*> layers = grid_.layers_at(point);
      const PartChoice& choice = last_choice(layers, kind);
      if (&choice != &layers[0]->choice(kind) || (kind != PartKind::workload && choice.base != name))
        continue;
      names_[static_cast<int>(kind)][choice.base] = name;
      name_for(choice);
      return;
    }
  }

  // Whether a case replaces a list that this key indexes. The key must then stay, to apply after the case.
  [[nodiscard]] bool is_inside_another_key(const std::string& key) const {
    const Axis* cases = grid_.axis(case_key);
    return cases != nullptr &&
           std::any_of(cases->values.begin(), cases->values.end(), [&](const Axis::Value& value) {
             return std::any_of(value.layer.keys.begin(), value.layer.keys.end(),
                                [&](const Node::Entry& other) { return key.starts_with(other.key + "."); });
           });
  }

  void add_axis(const Axis& axis) {
    if (axis.baseline) keys_.section("baseline").set(axis.key, axis.values[*axis.baseline].text);
    Node values = Node::list();
    for (const Axis::Value& value : axis.values) {
      values.items().emplace_back(value.text);
      if (axis.key == case_key) {
        Node overrides = case_of(value.layer);
        keys_.section("cases").entries().push_back({value.text, std::move(overrides)});
      } else if (is_whole_part(axis.key)) {
        Node definition = definition_of(*value.layer.part(*part_of(axis.key)));
        named(*part_of(axis.key)).set(value.text, std::move(definition));
      }
    }
    if (axis.key != case_key) keys_.section("sweep").set(axis.key, std::move(values));
  }

  void add_lock_kind(const Node::Entry& kind) {
    Node definition = tidied(kind.value);
    Node& locks = named(PartKind::lock);
    if (const Node* other = locks.find(kind.key); other != nullptr && *other != definition)
      throw InputError(kind.place, "two different locks are called " + in_quotes(kind.key) + "; rename one");
    locks.set(kind.key, std::move(definition));
  }

  Node case_of(const Layer& layer) {
    Node overrides;
    for (const PartKind kind : part_kinds) {
      if (!layer.part(kind)) continue;
      if (keeps_uses(kind)) {
        overrides.set(key_of(kind), as_written(layer.choice(kind)));
      } else if (grid_.axis(key_of(kind)) == nullptr) {
        overrides.set(key_of(kind), reference_to(*layer.part(kind)));
      }
    }
    for (const auto& entry : layer.keys) overrides.set(entry.key, tidied(entry.value));
    return overrides;
  }

  // The part's name under `parts`, unless another part has it, so that many cases can share one definition.
  Node reference_to(const Part& part) {
    Node definition = definition_of(part);
    if (part.name().empty()) return definition;
    Node& parts = named(part.kind());
    if (parts.find(part.name()) == nullptr) parts.set(part.name(), definition);
    return *parts.find(part.name()) == definition ? Node(part.name()) : definition;
  }

  Node& named(PartKind kind) { return keys_.section("parts").section(key_of(kind)); }

  const Grid& grid_;
  std::array<bool, part_kinds.size()> keeps_uses_{};
  std::array<std::map<std::string, std::string>, part_kinds.size()> names_;  // by base
  Node keys_;
};

}  // namespace

Node resolve(const Node& document, Origin origin, const Grid& grid, const std::vector<PointParam>& constants,
             const std::vector<Node::Entry>& lock_kinds) {
  return Resolver(document, origin, grid, lock_kinds).finish(constants);
}

}  // namespace spinlab
