#include "experiment/loading/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/transformed.h"
#include "experiment/document.h"
#include "experiment/input/bundle.h"
#include "experiment/run_keys.h"

namespace spinlab {
namespace {

// A saved experiment leaves out a default part that only some points have, so it needs the one of its day.
Node default_part(PartKind kind, Origin origin) {
  if (origin == Origin::saved_by_1_0)
    return fmt::format("{}configs/defaults-1.0/{}.yaml", bundled_prefix, key_of(kind));
  return experiment_keys().find(key_of(kind))->fallback;
}

// The choices whose overrides a point's part takes, in rising order of precedence. A lower one with a name of
// its own is another part.
std::vector<const PartChoice*> chain_of(const std::vector<const Layer*>& layers, PartKind kind) {
  const PartChoice& last = last_choice(layers, kind);
  std::vector<const PartChoice*> chain;
  for (const Layer* layer : layers) {
    const PartChoice& choice = layer->choice(kind);
    if (&choice == &last || (!choice.overrides.empty() && !last.base.empty() && choice.base == last.base &&
                             choice.part->name() == choice.plain->name()))
      chain.push_back(&choice);
  }
  return chain;
}

}  // namespace

Grid::Grid(const Node& document, Origin origin, std::vector<std::string>& warnings, std::string untuned)
    : origin_(origin), untuned_(std::move(untuned)) {
  if (const Node* parts = document.find("parts")) named_ = *parts;
  check_keys(named_, experiment_keys().find("parts")->type);
  file_ = layer_of(document);
  if (const Node* cases = document.find("cases")) add_cases(*cases);
  if (const Node* sweep = document.find("sweep")) {
    for (const auto& entry : sweep->entries()) add_sweep(entry);
  }
  count_points(document.place_of("sweep"));
  if (const Node* baseline = document.find("baseline")) {
    for (const auto& entry : baseline->entries()) add_baseline(entry);
  }

  if (!file_.part(PartKind::workload))
    default_workload_ = layer_of(Node::map({{"workload", default_part(PartKind::workload, origin_)}}));
  for (std::size_t point = 0; point < size_; ++point) {
    std::vector<const Layer*> layers{&default_workload_, &file_};
    for (const Axis& axis : axes_) layers.push_back(&axis.at(point).layer);
    combine(layers, PartKind::workload);
    add_defaults(chosen_part(layers, PartKind::workload));
    layers = layers_at(point);
    for (const PartKind kind : part_kinds) combine(layers, kind);
  }
  add_defaults_of_choice(file_);
  for (const Axis& axis : axes_) {
    for (const Axis::Value& value : axis.values) add_defaults_of_choice(value.layer);
  }
  for (const PartKind kind : part_kinds) {
    for (const Axis& axis : axes_) {
      const auto replaces = [&](const Axis::Value& value) { return value.layer.part(kind) != nullptr; };
      const auto keeps = [&](const Axis::Value& value) {
        return replaces(value) && value.layer.choice(kind).base == file_.choice(kind).base;
      };
      if (std::ranges::none_of(axis.values, replaces) || std::ranges::any_of(axis.values, keeps)) continue;
      warn_of_dropped_overrides(document.find(key_of(kind)),
                                document.place_of(axis.key == case_key ? "cases" : "sweep"), warnings);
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

PartChoice Grid::choose(PartKind kind, const Node& reference) {
  PartChoice choice{
      .part = load(kind, reference), .base = base_of(kind, reference), .place = reference.place()};
  choice.plain = choice.part;
  if (reference.is_scalar() || choice.base.empty()) return choice;
  choice.plain = load(kind, *reference.find("use"));
  for (const Node::Entry& entry : reference.entries()) {
    if (entry.key != "use" && entry.key != "format") choice.overrides.push_back(entry);
  }
  return choice;
}

void Grid::combine(const std::vector<const Layer*>& layers, PartKind kind) {
  const std::vector<const PartChoice*> chain = chain_of(layers, kind);
  if (chain.size() == 1 || combined_.contains(chain)) return;
  Part part = *chain.back()->plain;
  for (const PartChoice* choice : chain) part = part.with(choice->overrides);
  combined_[chain] = std::make_shared<Part>(std::move(part));
}

const std::shared_ptr<const Part>& Grid::chosen_part(const std::vector<const Layer*>& layers,
                                                     PartKind kind) const {
  const std::vector<const PartChoice*> chain = chain_of(layers, kind);
  return chain.size() == 1 ? chain[0]->part : combined_.at(chain);
}

bool Grid::inherits(PartKind kind) const {
  return std::ranges::any_of(combined_, [&](const auto& entry) { return entry.second->kind() == kind; });
}

std::vector<std::string> Grid::tuned_params() const {
  std::set<std::string> params;
  for (const auto& [workload, layer] : defaults_) {
    for (const Node::Entry& entry : layer.choice(PartKind::lock).overrides) params.insert(entry.key);
  }
  return {params.begin(), params.end()};
}

Layer Grid::layer_of(const Node& map) {
  Layer layer;
  for (const auto& entry : map.entries()) {
    if (is_whole_part(entry.key)) {
      const PartKind kind = *part_of(entry.key);
      layer.choices[static_cast<int>(kind)] = choose(kind, entry.value);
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
  const auto axis = std::ranges::find(axes_, entry.key, &Axis::key);
  if (axis == axes_.end()) {
    throw InputError(entry.place, "a baseline names swept keys or `case`, and " + in_quotes(entry.key) +
                                      " is not an axis here" +
                                      choices_for(entry.key, transformed(axes_, &Axis::key)));
  }
  const std::string& wanted = entry.value.text();
  const std::vector<std::string> known = transformed(axis->values, &Axis::Value::text);
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (known[i] == wanted || (!axis->baseline && is_same_value(known[i], wanted))) axis->baseline = i;
  }
  if (!axis->baseline) {
    throw InputError(entry.value.place(), "the baseline " + in_quotes(wanted) + " is not a value of " +
                                              in_quotes(entry.key) + choices_for(wanted, known));
  }
}

// The resolved file may write out a workload that no point has as it stands.
void Grid::add_defaults_of_choice(const Layer& layer) {
  const PartChoice& choice = layer.choice(PartKind::workload);
  if (!choice.part) return;
  add_defaults(choice.part);
  if (inherits(PartKind::workload)) add_defaults(choice.plain);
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
    PartChoice& choice = layer.choices[static_cast<int>(kind)];
    if (kind == PartKind::workload) {
      choice = {.part = workload, .plain = workload};
      continue;
    }
    if (!choice.part) choice = choose(kind, default_part(kind, origin_));
    for (const auto& entry : dotted_keys({&layer}, kind)) choice.overrides.push_back(entry);
    std::erase_if(choice.overrides,
                  [&](const Node::Entry& entry) { return kind == PartKind::lock && entry.key == untuned_; });
    choice.part = choice.overrides.empty() ? choice.plain
                                           : std::make_shared<Part>(choice.plain->with(choice.overrides));
  }
  std::erase_if(layer.keys, [](const Node::Entry& entry) { return part_of(entry.key).has_value(); });
  defaults_[workload.get()] = std::move(layer);
}

const Axis* Grid::axis(const std::string& key) const {
  const auto found = std::ranges::find(axes_, key, &Axis::key);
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
  std::vector<const Layer*> layers{&default_workload_, &file_};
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

const PartChoice& last_choice(const std::vector<const Layer*>& layers, PartKind kind) {
  const auto chooses = [&](const Layer* layer) { return layer->part(kind) != nullptr; };
  return (*std::find_if(layers.rbegin(), layers.rend(), chooses))->choice(kind);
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
  return transformed(by_depth, [&](const auto& one) {
    const auto& [key, value, place] = *one.second;
    return Node::Entry{key.substr(key_of(kind).size() + 1), value, place};
  });
}

}  // namespace spinlab
