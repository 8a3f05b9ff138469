#include "settings/value_range.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "settings/units.h"

namespace spinlab {
namespace {

using Kind = Amount::Kind;

// Beyond this a double no longer holds every whole number.
constexpr double largest_amount = 1e17;

Amount read_end(const std::string& text, const Place& place) {
  const auto amount = amount_in(text);
  if (amount && std::abs(amount->size) <= largest_amount) return *amount;
  if (amount) throw InputError(place, in_quotes(text) + " is too large for the end of a range");
  throw InputError(place,
                   "expected a range of numbers, times or factors, such as 1..8, 50ns..2us or 0.5x..2x, "
                   "but one end is " +
                       (text.empty() ? "missing" : in_quotes(text)));
}

void read_interval(ValueRange& range) {
  Amount& low = range.low = read_end(range.values[0], range.place);
  Amount& high = range.high = read_end(range.values[1], range.place);
  const auto is_number = [](const Amount& end) { return end.kind == Kind::whole || end.kind == Kind::real; };
  if (low.size == 0 && high.is_time()) low.kind = high.kind;
  if (is_number(low) && is_number(high) && low.kind != high.kind) low.kind = high.kind = Kind::real;
  const auto refuse = [&](const char* cause) {
    throw InputError(range.place, "the range " + in_quotes(range.text()) + cause);
  };
  if (low.kind != high.kind)
    refuse(" needs a unit at both ends or at neither, and cycles go only with cycles");
  if (low.size > high.size) refuse(" runs backwards; put the lower end first");
  if (low.kind == Kind::factor && low.size <= 0) refuse(" needs factors above 0");
}

void append_ranges(std::vector<Node::Entry>& ranges, const std::string& prefix, const Node& map) {
  for (const auto& entry : map.entries()) {
    if (entry.value.is_map()) {
      append_ranges(ranges, prefix + entry.key + ".", entry.value);
    } else {
      read_range(entry.value);
      ranges.push_back({prefix + entry.key, entry.value, entry.place});
    }
  }
}

}  // namespace

std::optional<Amount> amount_in(std::string_view text) {
  const bool has_point = text.find('.') != std::string_view::npos;
  if (const auto whole = as_integer(text); whole && !has_point) return Amount{static_cast<double>(*whole)};
  if (const auto real = as_real(text)) return Amount{*real, Kind::real};
  if (const auto time = as_time(text)) return Amount{static_cast<double>(*time), Kind::time};
  // At 1 GHz a cycle is a nanosecond.
  if (const auto time = as_time(text, 1))
    return Amount{static_cast<double>(*time) / nanosecond, Kind::cycles};
  const auto factor = text.ends_with('x') ? as_real(text.substr(0, text.size() - 1)) : std::nullopt;
  return factor ? std::optional(Amount{*factor, Kind::factor}) : std::nullopt;
}

std::string spelt(const Amount& amount, int digits) {
  const double size = *as_real(fmt::format("{:.{}g}", amount.size, digits));
  switch (amount.kind) {
    case Kind::whole: return std::to_string(std::llround(size));
    case Kind::time: return format_time(std::llround(size));
    case Kind::cycles: return fmt::format("{} cycles", size);
    case Kind::factor: return fmt::format("{}x", size);
    case Kind::real: break;
  }
  return fmt::format("{}", size);
}

std::string ValueRange::text() const {
  return fmt::format("{}", fmt::join(values, is_interval ? ".." : ", "));
}

ValueRange read_range(const Node& node) {
  ValueRange range{.place = node.place()};
  const std::size_t dots = node.is_list() ? std::string::npos : node.text().find("..");
  // A path may have dots too: ../mine.yaml.
  if (dots != std::string::npos && node.text().find('/') == std::string::npos) {
    range.is_interval = true;
    range.values = {trimmed(node.text().substr(0, dots)), trimmed(node.text().substr(dots + 2))};
    read_interval(range);
    return range;
  }
  for (const Node& item : node.is_list() ? node.items() : std::vector{node}) {
    const std::string& value = item.text();
    if (value.empty()) throw InputError(item.place(), "expected a value, or a range such as 1..8");
    if (value.find("..") != std::string::npos && value.find('/') == std::string::npos)
      throw InputError(item.place(), "a list takes single values; write " + in_quotes(value) + " alone");
    if (std::count(range.values.begin(), range.values.end(), value) > 0)
      throw InputError(item.place(), "this list has " + in_quotes(value) + " twice");
    range.values.push_back(value);
  }
  if (range.values.empty()) throw InputError(node.place(), "this list has no values");
  return range;
}

std::vector<Node::Entry> PlausibleRanges::read(const Node& map, double /*gigahertz*/) {
  std::vector<Node::Entry> ranges;
  append_ranges(ranges, "", map);
  return ranges;
}

}  // namespace spinlab
