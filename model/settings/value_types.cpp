#include "settings/value_types.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/units.h"

namespace spinlab {
namespace {

template <class Bound>
[[noreturn]] void out_of_range(const Node& node, const Bound& least, const Bound& most) {
  throw InputError(node.place(), fmt::format("{} is out of range: the limits are {} and {}",
                                             in_quotes(node.text()), least, most));
}

}  // namespace

const KeyInfo* TypeInfo::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &KeyInfo::name);
  return found == keys.end() ? nullptr : &*found;
}

bool Boolean::read(const Node& node, double /*gigahertz*/) {
  return parse_boolean(node.text(), node.place());
}

TypeInfo Integer::describe() const {
  return {TypeInfo::Kind::integer, static_cast<double>(least), static_cast<double>(most)};
}

std::int64_t Integer::read(const Node& node, double /*gigahertz*/) const {
  const std::int64_t value = parse_integer(node.text(), node.place());
  if (value < least || value > most) out_of_range(node, least, most);
  return value;
}

TypeInfo Real::describe() const {
  return {TypeInfo::Kind::real, least, most};
}

double Real::read(const Node& node, double /*gigahertz*/) const {
  const double value = parse_real(node.text(), node.place());
  if (value < least || value > most) out_of_range(node, least, most);
  return value;
}

TypeInfo Time::describe() const {
  return {TypeInfo::Kind::time, static_cast<double>(least), static_cast<double>(most)};
}

Picoseconds Time::read(const Node& node, double gigahertz) const {
  const Picoseconds value = parse_time(node.text(), node.place(), gigahertz);
  if (value < least || value > most) out_of_range(node, format_time(least), format_time(most));
  return value;
}

std::size_t read_choice(const Node& node, const std::vector<std::string>& words) {
  const std::string word = lower_case(node.text());
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (lower_case(words[i]) == word) return i;
  }
  throw InputError(node.place(), "expected " + one_of(words) + ", but found " + in_quotes(node.text()) +
                                     suggestion(word, words));
}

std::string one_of(const std::vector<std::string>& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : " or ";
    text += words[i];
  }
  return text;
}

}  // namespace spinlab
