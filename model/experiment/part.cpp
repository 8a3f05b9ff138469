#include "experiment/part.h"

#include <fmt/format.h>

#include <algorithm>

#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "kernel/kernel_keys.h"
#include "machine/machine_file.h"
#include "settings/keys.h"
#include "settings/units.h"
#include "settings/value_range.h"

namespace spinlab {
namespace {

const Keys<Part::Labels>& label_keys() {
  using Labels = Part::Labels;
  const auto add_sources = [](Labels& labels, const auto& sources) {
    for (const auto& [key, source] : sources) labels.sources.set(key, source);
  };
  const auto add_ranges = [](Labels& labels, const auto& ranges) {
    for (const Node::Entry& range : ranges) labels.ranges.set(range);
  };
  static const auto keys =
      Keys<Labels>()
          .add("name", &Labels::name, Text{}, "What results call it; by default its file's name")
          .add("description", &Labels::description, Text{}, "One line about it")
          .add("sources", add_sources, Named(Text{}), "For each key, where its figure came from")
          .add("ranges", add_ranges, PlausibleRanges{},
               "For each estimated or fitted key, its plausible values: 10ns..40ns, 0.5x..2x or a list");
  return keys;
}

TypeInfo program_keys(PartKind kind) {
  TypeInfo type{.kind = TypeInfo::Kind::keys};
  type.keys.push_back(
      {"params", Named(Any{}).describe(), "Constants that the code uses, with their defaults"});
  if (kind == PartKind::workload) {
    type.keys.push_back(
        {"defaults", Named(Any{}).describe(), "Experiment keys, for when the experiment omits them"});
    type.keys.push_back(
        {"header", ListOf(Text{}).describe(), "Dotted keys whose values are printed above the results"});
  }
  type.keys.push_back({"code", Text::describe(), "The program", "", true});
  return type;
}

bool looks_like_path(const std::string& text) {
  return text.find('/') != std::string::npos || text.ends_with(".yaml") || text.ends_with(".yml") ||
         text.ends_with(".json");
}

std::string stem_of(const std::string& path) {
  const std::string file = path.substr(path.rfind('/') + 1);
  return without_stray_bytes(file.substr(0, file.rfind('.')));
}

std::string find_file(PartKind kind, const Node& name, const Node& named) {
  if (auto bundled = find_bundled(folder_of(kind), name.text())) return *bundled;
  std::string location = locate(name.text(), name.place());
  if (looks_like_path(name.text()) || is_file(location)) return location;
  if (auto shared = find_bundled(library_folder, name.text()); shared && kind == PartKind::lock)
    return *shared;
  std::vector<std::string> known = bundled_names(folder_of(kind));
  for (const auto& entry : named.entries()) known.push_back(entry.key);
  const std::string hint = suggestion(name.text(), known);
  const char* making = kind != PartKind::machine ? ""
                                                 : "\n`spinlab calibrate` makes a machine from a latency "
                                                   "matrix, and `spinlab probe` from the host it runs on.";
  throw InputError(name.place(),
                   fmt::format("unknown {} {}{}{}", key_of(kind), in_quotes(name.text()),
                               hint.empty() ? "; expected a path, or " + one_of(known) : hint, making));
}

Node& list_item(Node& list, const std::string& index, const Place& place) {
  const auto number = as_integer(index);
  if (!number || *number < 0 || *number >= std::ssize(list.items())) {
    throw InputError(place, fmt::format("{} is not an index of this list, which has {} items, counted from 0",
                                        in_quotes(index), list.items().size()));
  }
  return list.items()[*number];
}

void set_at_path(Node& root, const Node::Entry& entry) {
  if (std::count(entry.key.begin(), entry.key.end(), '.') >= most_nesting) {
    throw InputError(entry.place,
                     fmt::format("this key is nested deeper than the limit of {} levels", most_nesting));
  }
  Node* at = &root;
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = entry.key.find('.', start);
    const std::string step = entry.key.substr(start, end - start);
    if (at->is_scalar())
      throw InputError(entry.place, in_quotes(entry.key.substr(0, start - 1)) + " has no keys inside it");
    if (at->is_list()) {
      at = &list_item(*at, step, entry.place);
    } else {
      Node* next = at->find(step);
      at = next != nullptr ? next : &at->set({step, Node::map({}, entry.place), entry.place});
    }
  }
  *at = entry.value;
}

}  // namespace

const std::string& key_of(PartKind kind) {
  static const std::array<std::string, part_kinds.size()> keys{"machine", "kernel", "lock", "workload"};
  return keys[static_cast<int>(kind)];
}

std::string folder_of(PartKind kind) {
  return "configs/" + key_of(kind) + "s";
}

const TypeInfo& own_keys(PartKind kind) {
  static const std::array<TypeInfo, part_kinds.size()> keys{machine_keys(), kernel_keys().describe(),
                                                            program_keys(PartKind::lock),
                                                            program_keys(PartKind::workload)};
  return keys[static_cast<int>(kind)];
}

const TypeInfo& shared_part_keys() {
  return label_keys().describe();
}

std::string proper_name(PartKind kind, const std::string& reference, const Node& named) {
  const std::string lower = lower_case(reference);
  return named.find(reference) == nullptr && find_bundled(folder_of(kind), lower) ? lower : reference;
}

void append_leaves(std::vector<Node::Entry>& leaves, const Node::Entry& entry) {
  if (!entry.value.is_map() || entry.value.entries().empty()) {
    leaves.push_back(entry);
    return;
  }
  for (const auto& inner : entry.value.entries())
    append_leaves(leaves, {entry.key + "." + inner.key, inner.value, inner.place});
}

struct Part::Search {
  const Node& named;
  std::vector<std::string> names;  // the chain of `use` so far
};

Part Part::load(PartKind kind, const Node& reference, const Node& named) {
  Search search{named};
  return reference.is_map() ? from_map(kind, reference, search) : from_name(kind, reference, search);
}

Part Part::from_name(PartKind kind, const Node& name, Search& search) {
  // An experiment's own `ttas` may use the bundled one, whose presets in turn never see the experiment's.
  const bool hidden = std::count(search.names.begin(), search.names.end(), name.text()) > 0 ||
                      (!search.names.empty() && name.place().file.starts_with(bundled_prefix) &&
                       name.place().file != search.named.place().file);
  const Node* own = hidden ? nullptr : search.named.find(name.text());
  search.names.push_back(name.text());
  if (search.names.size() > most_uses) {
    throw InputError(name.place(),
                     fmt::format("`use` goes round in a cycle through {}, or deeper than the limit of {}",
                                 in_quotes(name.text()), most_uses));
  }
  if (own != nullptr) {
    Part part = from_map(kind, *own, search);
    if (part.name().empty()) part.labels_.name = name.text();
    return part;
  }

  const std::string location = find_file(kind, name, search.named);
  const Node file = read_yaml(location, name.place());
  Part part = from_map(kind, file, search);
  part.location_ = location;
  if (file.find("name") == nullptr) part.labels_.name = stem_of(location);
  return part;
}

Part Part::from_map(PartKind kind, Node map, Search& search) {
  map = without_format(std::move(map));
  const Node* use = map.find("use");
  const bool is_whole = use == nullptr;
  Part part = is_whole ? Part() : from_name(kind, *use, search);
  map.erase("use");
  part.kind_ = kind;
  if (is_whole) part.body_ = Node::map({}, map.place());
  part.take_keys(std::move(map), is_whole);
  return part;
}

Part Part::with(const std::vector<Node::Entry>& overrides) const {
  Part part = *this;
  Node map = Node::map({}, body_.place());
  map.entries() = overrides;
  if (!overrides.empty()) part.take_keys(std::move(map), false);
  return part;
}

void Part::take_keys(Node map, bool is_whole) {
  location_.clear();
  Node labels = map;
  take_labels(map);
  if (is_program(kind_)) take_program(map);
  const auto is_own_key = [&](const Node::Entry& entry) {
    return is_whole && !is_program(kind_) && entry.key.find('.') == std::string::npos;
  };
  for (const auto& entry : map.entries()) {
    if (is_own_key(entry)) body_.entries().push_back(entry);
  }
  for (const auto& entry : map.entries()) {
    if (!is_own_key(entry)) set(entry);
  }
  // Again, since an override removes its key's source and range.
  take_labels(labels);
}

void Part::take_labels(Node& map) {
  Node labels = Node::map({}, map.place());
  for (const KeyInfo& key : shared_part_keys().keys) {
    const Node* value = map.find(key.name);
    // A program may have a parameter called `ranges`.
    if (value == nullptr || (is_program(kind_) && key.name == "ranges" && value->is_scalar())) continue;
    labels.set(key.name, *value);
    map.erase(key.name);
  }
  label_keys().read_into(labels_, labels);
}

// Leaves in `map` only what overrides a parameter.
void Part::take_program(Node& map) {
  const bool has_new_code = map.find("code") != nullptr;
  if (!has_new_code && body_.find("code") == nullptr) check_keys(map, own_keys(kind_));
  if (body_.find("params") == nullptr) body_.set("params", Node());
  if (const Node* params = map.find("params"); params != nullptr && *params != Node("")) {
    for (const auto& entry : params->entries()) {
      if (has_new_code) body_.find("params")->set(entry) = own_params_.set(entry);
      set_param(entry);
    }
  }
  map.erase("params");
  if (kind_ == PartKind::lock && own_params_.find(spin_hint_param) == nullptr) {
    body_.find("params")->set(spin_hint_param, own_params_.set(spin_hint_param, Node("auto", map.place())));
  }
  if (const Node* defaults = map.find("defaults"); defaults != nullptr && kind_ == PartKind::workload) {
    if (body_.find("defaults") == nullptr) body_.set("defaults", Node());
    for (const auto& entry : defaults->entries()) body_.find("defaults")->set(entry);
    map.erase("defaults");
  }
  // A program may also have a parameter called `header`.
  if (const Node* keys = map.find("header");
      keys != nullptr && keys->is_list() && kind_ == PartKind::workload) {
    body_.set("header", *keys);
    map.erase("header");
  }
  if (has_new_code) body_.set("code", Node(map.find("code")->text(), map.place_of("code")));
  map.erase("code");
}

void Part::set_param(const Node::Entry& entry) {
  Node& params = *body_.find("params");
  if (params.find(entry.key) == nullptr) {
    const std::vector<std::string> known = params.keys();
    throw InputError(entry.place,
                     fmt::format("unknown key {} for the {}{}{}", in_quotes(entry.key), key_of(kind_),
                                 name().empty() ? "" : " " + in_quotes(name()),
                                 known.empty() ? ", which has no `params`" : choices_for(entry.key, known)));
  }
  forget_origin(entry.key);
  params.set({entry.key, Node(entry.value.text(), entry.value.place()), entry.place});
}

// What a part says of a figure does not hold for one that overrides it, and nor does what it says of a group.
// A machine's defaults are estimates too, so there it is always said.
void Part::forget_origin(const std::string& key) {
  bool needs_source = kind_ == PartKind::machine;
  for (Node* labels : {&labels_.sources, &labels_.ranges}) {
    std::erase_if(labels->entries(), [&](const Node::Entry& label) {
      if (key.starts_with(label.key + ".")) needs_source = true;
      return label.key == key || label.key.starts_with(key + ".");
    });
  }
  if (needs_source) labels_.sources.set(key, "sourced: given as an override");
}

void Part::set(const Node::Entry& entry) {
  std::vector<Node::Entry> leaves;
  append_leaves(leaves, entry);
  for (const Node::Entry& leaf : leaves) {
    if (leaf.key.starts_with(range_prefix)) {
      read_range(leaf.value);
      labels_.ranges.set({leaf.key.substr(range_prefix.size()), leaf.value, leaf.place});
    } else if (is_program(kind_)) {
      set_param(leaf);
    } else {
      forget_origin(leaf.key);
      set_at_path(body_, leaf);
    }
  }
}

Node Part::definition() const {
  Node node;
  if (!name().empty()) node.set("name", name());
  if (!description().empty()) node.set("description", description());
  const Node body = with_defaults(body_, own_keys(kind_));
  for (const KeyInfo& key : own_keys(kind_).keys) {
    if (const Node* value = body.find(key.name)) node.set(key.name, *value);
  }
  if (!labels_.sources.entries().empty()) node.set("sources", labels_.sources);
  if (!labels_.ranges.entries().empty()) node.set("ranges", labels_.ranges);
  return node;
}

Machine Part::machine() const {
  Machine machine = read_machine(body_);
  machine.name = name();
  return machine;
}

KernelSettings Part::kernel() const {
  return read_kernel(body_);
}

PartSource Part::source() const {
  PartSource source{name(), body_.find("code")->text(), body_.place_of("code")};
  for (const auto& param : body_.find("params")->entries()) {
    source.params.push_back(
        {param.key, param.value.text(), param.value.place(), own_params_.find(param.key)->text()});
  }
  return source;
}

}  // namespace spinlab
