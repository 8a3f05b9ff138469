#include "experiment/loading/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "experiment/document.h"
#include "experiment/run_keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

const KeyInfo& key_info(const std::string& name) {
  const auto& keys = experiment_keys().keys;
  return *std::find_if(keys.begin(), keys.end(), [&](const KeyInfo& key) { return key.name == name; });
}

}  // namespace

Grid::Grid(const Node& document, std::vector<std::string>& warnings) {
  if (const Node* parts = document.find("parts")) named_ = *parts;
  check_keys(named_, key_info("parts").type);
  file_ = layer_of(document);
  if (const Node* cases = document.find("cases")) add_cases(*cases);
  if (const Node* sweep = document.find("sweep")) {
    for (const auto& entry : sweep->entries()) add_sweep(entry);
  }
  count_points(document.place_of("sweep"));
  if (const Node* baseline = document.find("baseline")) {
    for (const auto& entry : baseline->entries()) add_baseline(entry);
  }

  default_workload_ = file_.part(PartKind::workload);
  if (!default_workload_) default_workload_ = load(PartKind::workload, key_info("workload").fallback);
  add_defaults(default_workload_);
  for (const Axis& axis : axes_) {
    for (const Axis::Value& value : axis.values) {
      for (const auto& part : value.layer.parts) {
        if (!part) continue;
        const Place& place = document.place_of(axis.key == case_key ? "cases" : "sweep");
        warn_of_dropped_overrides(document.find(key_of(part->kind())), place, warnings);
        if (part->kind() == PartKind::workload) add_defaults(part);
      }
    }
  }
}

const Node& Grid::named(PartKind kind) const {
  static const Node nothing;
  const Node* map = named_.find(key_of(kind));
  return map != nullptr ? *map : nothing;
}

// A part that many cases name is one object, so that it is built once.
std::shared_ptr<const Part> Grid::load(PartKind kind, const Node& reference) {
  if (reference.is_map()) return std::make_shared<Part>(Part::load(kind, reference, named(kind)));
  auto& part = loaded_[fmt::format("{}\n{}\n{}", key_of(kind), reference.place().file, reference.text())];
  if (!part) part = std::make_shared<Part>(Part::load(kind, reference, named(kind)));
  return part;
}

Layer Grid::layer_of(const Node& map) {
  Layer layer;
  for (const auto& entry : map.entries()) {
    if (is_whole_part(entry.key)) {
      const PartKind kind = *part_of(entry.key);
      layer.parts[static_cast<int>(kind)] = load(kind, entry.value);
    } else if (is_point_key(entry.key)) {
      layer.keys.push_back(entry);
    }
  }
  return layer;
}

void Grid::add_cases(const Node& cases) {
  Axis& axis = axes_.emplace_back(Axis{case_key});
  for (const auto& entry : cases.entries()) axis.values.push_back({entry.key, layer_of(entry.value)});
}

void Grid::add_sweep(const Node::Entry& sweep) {
  if (sweep.value.items().empty()) throw InputError(sweep.value.place(), "this sweep has no values");
  Axis& axis = axes_.emplace_back(Axis{sweep.key});
  std::set<std::string> seen;
  for (const Node& value : sweep.value.items()) {
    if (!value.is_scalar())
      throw InputError(value.place(), "a sweep takes single values; use `cases` for lists and maps");
    const auto kind = is_whole_part(sweep.key) ? part_of(sweep.key) : std::nullopt;
    const std::string text = kind ? proper_name(*kind, value.text(), named(*kind)) : tidy(value.text());
    if (!seen.insert(text).second)
      throw InputError(value.place(), "this sweep has " + in_quotes(text) + " twice");
    Node one;
    one.set({sweep.key, value, sweep.place});
    axis.values.push_back({text, layer_of(one)});
  }
}

void Grid::count_points(const Place& place) {
  for (const Axis& axis : axes_) {
    size_ *= axis.values.size();
    if (size_ > most_points)
      throw InputError(place, fmt::format("this sweep is over the limit of {} points", most_points));
  }
  std::size_t stride = size_;
  for (Axis& axis : axes_) axis.stride = stride /= axis.values.size();
}

void Grid::add_baseline(const Node::Entry& entry) {
  const auto axis =
      std::find_if(axes_.begin(), axes_.end(), [&](const Axis& other) { return other.key == entry.key; });
  std::vector<std::string> known;
  if (axis == axes_.end()) {
    for (const Axis& other : axes_) known.push_back(other.key);
    throw InputError(entry.place, "a baseline names swept keys or `case`, and " + in_quotes(entry.key) +
                                      " is not an axis here" + choices_for(entry.key, known));
  }
  const std::string& wanted = entry.value.text();
  for (const Axis::Value& value : axis->values) {
    const bool is_alike = lower_case(tidy(value.text)) == lower_case(tidy(wanted));
    if (value.text == wanted || (is_alike && !axis->baseline)) axis->baseline = known.size();
    known.push_back(value.text);
  }
  if (!axis->baseline) {
    throw InputError(entry.value.place(), "the baseline " + in_quotes(wanted) + " is not a value of " +
                                              in_quotes(entry.key) + choices_for(wanted, known));
  }
}

// A default such as `lock.limit` is applied to the default lock now, so that it never reaches another lock.
void Grid::add_defaults(const std::shared_ptr<const Part>& workload) {
  if (defaults_.contains(workload.get())) return;
  const Node* written = workload->body().find("defaults");
  const Node defaults = written != nullptr ? point_keys_of(*written) : Node();
  for (const auto& entry : defaults.entries()) {
    if (part_of(entry.key) == PartKind::workload)
      throw InputError(entry.place, "a workload's own defaults go in its `params`");
  }
  Layer layer = layer_of(defaults);
  for (const PartKind kind : part_kinds) {
    auto& part = layer.parts[static_cast<int>(kind)];
    if (kind == PartKind::workload) part = workload;
    if (!part) part = load(kind, key_info(key_of(kind)).fallback);
    for (const auto& entry : dotted_keys({&layer}, kind)) {
      auto changed = std::make_shared<Part>(*part);
      changed->set(entry);
      part = changed;
    }
  }
  std::erase_if(layer.keys, [](const Node::Entry& entry) { return part_of(entry.key).has_value(); });
  defaults_[workload.get()] = std::move(layer);
}

const Axis* Grid::axis(const std::string& key) const {
  const auto found =
      std::find_if(axes_.begin(), axes_.end(), [&](const Axis& axis) { return axis.key == key; });
  return found == axes_.end() ? nullptr : &*found;
}

bool Grid::is_replaced(PartKind kind) const {
  return std::any_of(axes_.begin(), axes_.end(), [&](const Axis& axis) {
    return std::any_of(axis.values.begin(), axis.values.end(),
                       [&](const Axis::Value& value) { return value.layer.part(kind) != nullptr; });
  });
}

std::shared_ptr<const Part> Grid::shared_part(PartKind kind) const {
  std::shared_ptr<const Part> shared;
  for (std::size_t point = 0; point < size_; ++point) {
    const std::vector<const Layer*> layers = layers_at(point);
    if (std::any_of(layers.begin() + 2, layers.end(),
                    [&](const Layer* layer) { return layer->part(kind) != nullptr; }))
      continue;
    if (shared && shared != chosen_part(layers, kind)) return nullptr;
    shared = chosen_part(layers, kind);
  }
  return shared;
}

std::vector<const Layer*> Grid::layers_at(std::size_t point) const {
  std::vector<const Layer*> layers{&defaults_.at(default_workload_.get()), &file_};
  for (const Axis& axis : axes_) layers.push_back(&axis.at(point).layer);
  layers[0] = &defaults_.at(chosen_part(layers, PartKind::workload).get());
  return layers;
}

std::optional<std::size_t> Grid::baseline_of(std::size_t point) const {
  std::optional<std::size_t> result;
  for (const Axis& axis : axes_) {
    if (axis.baseline)
      result = result.value_or(point) - axis.index_at(point) * axis.stride + *axis.baseline * axis.stride;
  }
  return result;
}

const std::shared_ptr<const Part>& chosen_part(const std::vector<const Layer*>& layers, PartKind kind) {
  return (*std::find_if(layers.rbegin(), layers.rend(),
                        [&](const Layer* layer) { return layer->part(kind) != nullptr; }))
      ->part(kind);
}

std::vector<Node::Entry> dotted_keys(const std::vector<const Layer*>& layers, PartKind kind) {
  // Shorter keys go first, so that replacing a whole list does not undo a change to one of its items.
  std::multimap<std::ptrdiff_t, const Node::Entry*> by_depth;
  for (const Layer* layer : layers) {
    for (const auto& entry : layer->keys) {
      if (part_of(entry.key) == kind)
        by_depth.emplace(std::count(entry.key.begin(), entry.key.end(), '.'), &entry);
    }
  }
  std::vector<Node::Entry> keys;
  keys.reserve(by_depth.size());
  for (const auto& [depth, entry] : by_depth)
    keys.push_back({entry->key.substr(key_of(kind).size() + 1), entry->value, entry->place});
  return keys;
}

}  // namespace spinlab
