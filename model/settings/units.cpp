#include "settings/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "settings/node.h"

namespace spinlab {
namespace {

struct Unit {
  std::string_view name;
  Picoseconds size;
};

// Keyboards give either the micro sign or the Greek letter.
constexpr std::array<Unit, 7> units{{{"s", second},
                                     {"ms", millisecond},
                                     {"us", microsecond},
                                     {"ns", nanosecond},
                                     {"\u00b5s", microsecond},
                                     {"\u03bcs", microsecond},
                                     {"ps", 1}}};

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// digits x 10^exponent. Keeping it decimal makes 0.1us exactly 100 ns, whatever the host's locale.
struct Decimal {
  __int128_t digits = 0;
  int exponent = 0;
  std::string_view rest;  // what follows the number

  [[nodiscard]] double real() const {
    double scale = 1;
    for (int i = 0; i < std::max(exponent, -exponent); ++i) scale *= 10;
    return exponent < 0 ? static_cast<double>(digits) / scale : static_cast<double>(digits) * scale;
  }

  // The nearest whole number to this times `factor`, if that fits.
  [[nodiscard]] std::optional<std::int64_t> times(std::int64_t factor) const {
    const __int128_t most = __int128_t{std::numeric_limits<std::int64_t>::max()} + (digits < 0 ? 1 : 0);
    __int128_t value = (digits < 0 ? -digits : digits) * factor;
    for (int i = 0; i < exponent && value <= most; ++i) value *= 10;
    for (int i = exponent; i < 0; ++i) value = (value + (i == -1 ? 5 : 0)) / 10;
    if (value > most) return std::nullopt;
    return static_cast<std::int64_t>(digits < 0 ? -value : value);
  }
};

bool take_minus(std::string_view& text) {
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  return minus;
}

void take_exponent(Decimal& number) {
  std::string_view text = number.rest;
  if (!text.starts_with('e') && !text.starts_with('E')) return;
  text.remove_prefix(1);
  const bool minus = take_minus(text);
  std::uint8_t exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc()) return;
  number.exponent += minus ? -exponent : exponent;
  number.rest = text.substr(end - text.data());
}

std::optional<Decimal> leading_decimal(std::string_view text) {
  constexpr std::size_t longest = 50;
  constexpr __int128_t most_digits = __int128_t{1} << 70;
  if (text.size() > longest) return std::nullopt;
  Decimal number;
  const bool minus = take_minus(text);
  bool any = false;
  for (bool fraction = false; !text.empty(); text.remove_prefix(1)) {
    if (is_digit(text[0])) {
      any = true;
      if (number.digits < most_digits) {
        number.digits = number.digits * 10 + (text[0] - '0');
      } else {
        ++number.exponent;
      }
      if (fraction) --number.exponent;
    } else if (text[0] == '.' && !fraction) {
      fraction = true;
    } else if (text[0] != '_' || !any || text.size() < 2 || !is_digit(text[1])) {
      break;
    }
  }
  if (!any) return std::nullopt;
  if (minus) number.digits = -number.digits;
  number.rest = text;
  take_exponent(number);
  for (; number.exponent < 0 && number.digits % 10 == 0; ++number.exponent) number.digits /= 10;
  return number;
}

std::string unit_of(const Decimal& number) {
  std::string_view rest = number.rest;
  for (const std::string_view space : {" ", "\u00a0", "\u202f"}) {
    while (rest.starts_with(space)) rest.remove_prefix(space.size());
  }
  return lower_case(rest);
}

bool is_cycles(const std::string& unit) {
  return unit == "cycles" || unit == "cycle";
}

[[noreturn]] void refuse(std::string_view text, const Place& place, const std::string& wanted) {
  const auto number = leading_decimal(text);
  if (number && number->rest.size() > 1 && number->rest[0] == ',' && is_digit(number->rest[1])) {
    throw InputError(place,
                     in_quotes(text) + " has a comma; write a decimal point (1.5), and thousands as 1_000");
  }
  throw InputError(place,
                   "expected " + wanted + ", but found " + (text.empty() ? "nothing" : in_quotes(text)));
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return result;
}

std::string trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(' ') + 1));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string::npos; text.remove_prefix(at + from.size()))
    result.append(text.substr(0, at)).append(to);
  return result.append(text);
}

std::optional<std::int64_t> as_integer(std::string_view text) {
  if (text.starts_with("0x")) {
    std::uint64_t bits = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return static_cast<std::int64_t>(bits);
  }
  const auto number = leading_decimal(text);
  if (!number || !number->rest.empty() || number->exponent < 0) return std::nullopt;
  return number->times(1);
}

std::optional<double> as_real(std::string_view text) {
  const auto number = leading_decimal(text);
  if (!number || !number->rest.empty()) return std::nullopt;
  return number->real();
}

std::optional<bool> as_boolean(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::optional<Picoseconds> as_time(std::string_view text, double gigahertz) {
  const auto number = leading_decimal(text);
  if (!number || number->digits < 0) return std::nullopt;
  const std::string name = unit_of(*number);
  if (name.empty() && number->digits == 0) return 0;
  if (is_cycles(name) && gigahertz > 0) {
    const double rounded_up = number->real() * nanosecond / gigahertz + 0.5;
    if (rounded_up <= static_cast<double>(longest_duration)) return static_cast<Picoseconds>(rounded_up);
  }
  for (const Unit& unit : units) {
    if (unit.name != name) continue;
    const auto time = number->times(unit.size);
    if (time && *time <= longest_duration) return time;
  }
  return std::nullopt;
}

std::int64_t parse_integer(std::string_view text, const Place& place) {
  if (const auto value = as_integer(text)) return *value;
  const auto number = leading_decimal(text);
  if (number && number->rest.empty() && number->exponent >= 0) {
    throw InputError(place, in_quotes(text) + " is too large");
  }
  refuse(text, place, "a whole number");
}

double parse_real(std::string_view text, const Place& place) {
  if (const auto value = as_real(text)) return *value;
  refuse(text, place, "a number");
}

bool parse_boolean(std::string_view text, const Place& place) {
  if (const auto value = as_boolean(text)) return *value;
  refuse(text, place, "true or false");
}

Picoseconds parse_time(std::string_view text, const Place& place, double gigahertz) {
  if (const auto value = as_time(text, gigahertz)) return *value;
  if (const auto number = leading_decimal(text)) {
    const std::string name = unit_of(*number);
    const auto fail = [&](const std::string& cause) {
      throw InputError(place, "the time " + in_quotes(text) + cause);
    };
    if (number->digits < 0) fail(" is negative");
    if (name.empty()) fail(" has no unit; add ns, us, ms, s or cycles");
    if (is_cycles(name) && gigahertz <= 0) fail(" is in cycles, but no clock applies here; use ns");
    if (is_cycles(name) || as_time("1" + name))
      fail(" is over the limit of " + format_time(longest_duration));
  }
  refuse(text, place, "a time in ns, us, ms, s or cycles, such as 50ns");
}

std::string format_time(Picoseconds time) {
  if (time == 0) return "0";
  if (time < 0) return "-" + format_time(-time);
  const Unit& unit = *std::find_if(units.begin(), units.end(), [&](const Unit& candidate) {
    return candidate.size <= std::max(time, nanosecond);
  });
  std::string fraction = std::to_string(unit.size + time % unit.size).replace(0, 1, ".");
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return fmt::format("{}{}{}", time / unit.size, fraction, unit.name);
}

}  // namespace spinlab
