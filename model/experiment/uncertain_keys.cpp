#include "experiment/uncertain_keys.h"

#include <algorithm>
#include <optional>

#include "engine/transformed.h"
#include "experiment/document.h"
#include "experiment/input/yaml.h"
#include "experiment/scale.h"
#include "machine/contention_keys.h"
#include "machine/cost_keys.h"
#include "settings/keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

using Type = TypeInfo::Kind;

constexpr int drawn_digits = 3;

// The machine keys whose default is a judgement about a typical chip, with the values that real ones may
// have. The default protocol is no such judgement, but the textbook's.
const Node& ranges_of_defaults() {
  static const Node ranges = [] {
    Node all = parse_yaml(R"(
store_buffer: 16..64
misses_in_flight: 6..24
loop_pass: 1x..2x
release: 0..2ns
hold: 0..5ns
noise: 0.1..0.5
)",
                          "the ranges of defaults");
    for (const ContentionKey& key : contention_keys()) {
      const std::string& fallback = coherence_keys().describe().find(key.name)->fallback;
      if (key.name != "protocol") all.set(key.name, key.range_of_guess(fallback == "0"));
    }
    return all;
  }();
  return ranges;
}

// The entry for this key, or else for the smallest group that holds it.
const Node::Entry* nearest_label(const Node& labels, const std::string& key) {
  const Node::Entry* nearest = nullptr;
  for (const auto& label : labels.entries()) {
    if (is_within(key, label.key) && (nearest == nullptr || label.key.size() > nearest->key.size()))
      nearest = &label;
  }
  return nearest;
}

Provenance provenance_of(const Part& part, const std::string& key) {
  const std::string text = lower_case(source_for(part, key));
  if (text.empty()) return Provenance::unstated;
  return text.starts_with("estimate") ? Provenance::estimated
         : text.starts_with("fitted") ? Provenance::fitted
                                      : Provenance::known;
}

const TypeInfo& type_inside(const TypeInfo& type, const std::string& key) {
  static const TypeInfo any;
  if (!type.element.empty()) return type.element[0];
  return type.find(key) != nullptr ? type.find(key)->type : any;
}

// By its value, since a resolved experiment has every default written out.
bool is_default(const Node::Entry& entry, const TypeInfo& type) {
  const KeyInfo* key = type.find(entry.key);
  if (key == nullptr) return false;
  const auto own = amount_in(entry.value.text());
  const auto fallback = amount_in(key->fallback);
  return own && fallback ? own->size == fallback->size && (own->size == 0 || own->kind == fallback->kind)
                         : entry.value.text() == key->fallback;
}

void append_figures(std::vector<PartFigure>& figures, const std::string& key, const Node& node,
                    const TypeInfo& type) {
  const auto append_inner = [&](const std::string& step, const Node& inner) {
    append_figures(figures, key.empty() ? step : key + "." + step, inner, type_inside(type, step));
  };
  if (node.is_scalar()) {
    figures.push_back({key, node.text(), type});
  } else if (node.is_list()) {
    for (std::size_t i = 0; i < node.items().size(); ++i) append_inner(std::to_string(i), node.items()[i]);
  } else {
    for (const auto& entry : node.entries()) {
      append_inner(entry.key, entry.value);
      if (entry.value.is_scalar()) figures.back().is_default = is_default(entry, type);
    }
  }
}

bool is_time(const PartFigure& figure) {
  const auto amount = amount_in(figure.text);
  return amount && (amount->is_time() || figure.type.kind == Type::time);
}

// Empty unless the key is known to take a few words and nothing else.
std::vector<std::string> words_of(const PartFigure& figure) {
  const bool is_boolean =
      figure.type.kind == Type::boolean || (figure.type.kind == Type::any && as_boolean(figure.text));
  return is_boolean ? std::vector<std::string>{"false", "true"} : figure.type.choices;
}

void check_suits(const ValueRange& range, const PartFigure& figure) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(range.place, "the range " + in_quotes(range.text()) + " does not suit " +
                                      in_quotes(figure.key) + ", which " + cause);
  };
  const auto own = amount_in(figure.text);
  if (range.is_interval && !own) refuse("is a word; list its values, such as [a, b]");
  if (!own || range.is_relative()) return;
  const bool takes_either = figure.type.kind == Type::any && own->size == 0 && !own->is_time();
  for (const std::string& value : range.values) {
    const auto amount = amount_in(value);
    if (amount && amount->size != 0 && !takes_either && amount->is_time() != is_time(figure))
      refuse(is_time(figure) ? "is a time, and needs a unit" : "is a plain number");
  }
}

void check_names(const Part& part, const std::vector<PartFigure>& figures) {
  for (const auto& entry : part.ranges().entries()) {
    const auto found = std::ranges::find_if(
        figures, [&](const PartFigure& figure) { return is_within(figure.key, entry.key); });
    if (found == figures.end()) {
      throw InputError(entry.place, "this " + key_of(part.kind()) + " has a range for " +
                                        in_quotes(entry.key) + ", but no such key" +
                                        suggestion(entry.key, transformed(figures, &PartFigure::key)));
    }
    if (found->key != entry.key && !read_range(entry.value).is_relative()) {
      throw InputError(
          entry.place,
          in_quotes(entry.key) + " is a group of keys, so its range must be of factors, such as 0.5x..2x");
    }
  }
}

ValueRange default_range(const PartFigure& figure) {
  const bool is_fitted = figure.provenance == Provenance::fitted;
  if (const auto amount = amount_in(figure.text); amount && amount->size != 0)
    return read_range(is_fitted ? range_of_a_fit : range_of_an_estimate);
  return {.values = is_fitted ? std::vector<std::string>() : words_of(figure)};
}

// A group's source says nothing of a key that its author may never have heard of.
bool is_known_by_name(const Part& part, const PartFigure& figure) {
  return figure.provenance == Provenance::known && part.sources().find(figure.key) != nullptr;
}

// The key under which a figure is varied: its own, or its group's, as `machine.topology` is for each link.
// Nothing if the figure is not in doubt. The caller fills in `figures`.
std::optional<UncertainKey> mover_of(const Part& part, const PartFigure& figure) {
  const auto key = [&](const std::string& name, ValueRange range, bool is_default) {
    return UncertainKey{part.kind(), key_of(part.kind()) + "." + name, std::move(range), is_default};
  };
  const Node::Entry* range = nearest_label(part.ranges(), figure.key);
  if (range != nullptr && range->key == figure.key) {
    check_suits(read_range(range->value), figure);
    return key(figure.key, read_range(range->value), false);
  }
  if (part.kind() == PartKind::machine && figure.is_default && !is_known_by_name(part, figure)) {
    if (const Node* usual = ranges_of_defaults().find(figure.key.substr(figure.key.rfind('.') + 1)))
      return key(figure.key, read_range(*usual), false);
  }
  if (figure.provenance == Provenance::known) return std::nullopt;
  if (range != nullptr && is_time(figure)) return key(range->key, read_range(range->value), false);
  if (figure.provenance == Provenance::unstated) return std::nullopt;
  if (part.sources().find(figure.key) != nullptr) return key(figure.key, default_range(figure), true);

  // The source is a whole group's. Its plain numbers, its zeros, a topology's words and the remaining
  // defaults make the part what it is.
  if (figure.is_default) return std::nullopt;
  if (is_time(figure) && amount_in(figure.text)->size > 0)
    return key(up_to_first_index(figure.key), default_range(figure), true);
  const bool is_open_word = range == nullptr && !is_within(figure.key, "topology") &&
                            !amount_in(figure.text) && !default_range(figure).values.empty();
  return is_open_word ? std::optional(key(figure.key, default_range(figure), true)) : std::nullopt;
}

std::string scaled(const PartFigure& figure, double factor) {
  Amount amount = *amount_in(figure.text);
  if (amount.size == 0) return figure.text;
  if (figure.type.kind == Type::real) amount.kind = Amount::Kind::real;
  amount.size *= factor;
  if (figure.type.most > figure.type.least && amount.kind != Amount::Kind::cycles)
    amount.size = std::clamp(amount.size, figure.type.least, figure.type.most);
  return spelt(amount, drawn_digits);
}

}  // namespace

bool is_within(const std::string& key, const std::string& group) {
  return key.starts_with(group) && (key.size() == group.size() || key[group.size()] == '.');
}

std::string up_to_first_index(const std::string& key) {
  for (std::size_t dot = key.find('.'); dot != std::string::npos; dot = key.find('.', dot + 1)) {
    if (as_integer(key.substr(dot + 1, key.find('.', dot + 1) - dot - 1))) return key.substr(0, dot);
  }
  return key;
}

std::string source_for(const Part& part, const std::string& key) {
  const Node::Entry* source = nearest_label(part.sources(), key);
  return source != nullptr ? source->value.text() : "";
}

std::vector<PartFigure> figures_of(const Part& part) {
  std::vector<PartFigure> figures;
  if (const Node* params = part.body().find("params")) {
    append_figures(figures, "", *params, {});
  } else {
    const TypeInfo& type = own_keys(part.kind());
    append_figures(figures, "", with_defaults(part.body(), type), type);
  }
  for (PartFigure& figure : figures) figure.provenance = provenance_of(part, figure.key);
  return figures;
}

std::vector<UncertainKey> uncertain_keys(const Part& part) {
  const std::vector<PartFigure> figures = figures_of(part);
  check_names(part, figures);
  std::vector<UncertainKey> keys;
  for (const PartFigure& figure : figures) {
    std::optional<UncertainKey> mover = mover_of(part, figure);
    if (!mover) continue;
    // So that a draw picks the same word from two parts that list them in different orders.
    if (!mover->range.is_interval) std::ranges::sort(mover->range.values);
    const auto known = std::ranges::find(keys, mover->name, &UncertainKey::name);
    (known != keys.end() ? *known : keys.emplace_back(std::move(*mover))).figures.push_back(figure);
  }
  return keys;
}

std::vector<double> UncertainKey::extremes() const {
  if (range.is_interval) return {0, 1};
  std::vector<double> shares(range.values.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    shares[i] = (static_cast<double>(i) + 0.5) / static_cast<double>(shares.size());
  return shares;
}

std::string UncertainKey::value_at(double share) const {
  if (range.is_interval && share > 0 && share < 1) {
    Amount amount = amount_along(range, share);
    if (amount.kind == Amount::Kind::whole && figures[0].type.kind == Type::real)
      amount.kind = Amount::Kind::real;
    return spelt(amount, drawn_digits);
  }
  const std::size_t count = range.values.size();
  return range.values[std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1)];
}

std::string UncertainKey::shown_at(double share) const {
  if (!range.is_relative()) return value_at(share);
  return figures.size() == 1 ? scaled(figures[0], amount_in(value_at(share))->size)
                             : value_at(share) + " the times";
}

std::vector<Node::Entry> UncertainKey::changes_at(double share) const {
  std::vector<Node::Entry> changes;
  if (range.values.empty()) return changes;
  const std::string value = value_at(share);
  for (const PartFigure& figure : figures) {
    const std::string text = range.is_relative() ? scaled(figure, amount_in(value)->size) : value;
    if (!is_same_value(text, figure.text))
      changes.push_back({key_of(kind) + "." + figure.key, Node(text, range.place), range.place});
  }
  return changes;
}

}  // namespace spinlab
