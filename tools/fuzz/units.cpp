#include "settings/units.h"

#include <cmath>

#include "experiment/document.h"
#include "fuzz/harness.h"

namespace spinlab::fuzz {
namespace {

constexpr double gigahertz = 2.8;

template <class Parse>
auto parsed_or_nothing(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void check_units(const std::string& text) {
  const auto integer = parsed_or_nothing([&] { return parse_integer(text); });
  const auto real = parsed_or_nothing([&] { return parse_real(text); });
  const auto boolean = parsed_or_nothing([&] { return parse_boolean(text); });
  const auto time = parsed_or_nothing([&] { return parse_time(text, {}, gigahertz); });
  require(integer == as_integer(text) && real == as_real(text) && boolean == as_boolean(text) &&
              time == as_time(text, gigahertz),
          "each parse_ function agrees with its as_ function");
  if (integer) require(as_integer(std::to_string(*integer)) == integer, "an integer reads back");
  if (real) require(std::isfinite(*real), "a real is finite");
  if (time) {
    require(*time >= 0 && *time <= longest_duration, "a time is in range");
    require(as_time(format_time(*time)) == time, "a time reads back");
  }
  const std::string usual = tidy(text);
  require(as_integer(usual) == integer || !integer, "tidying keeps an integer");
  require(as_time(usual, gigahertz) == time || !time, "tidying keeps a time");
  if (!integer && !real && !boolean && !time) throw InputError({}, "this is no value");
}

std::vector<std::string> units_seeds() {
  return {"96",   "-3",  "1_000", "1e6",   "0x40", "2.8",     "1e-3",      "9223372036854775807",
          "true", "Off", "50 ns", "1.5us", "1µs",  "100000s", "12 cycles", "0",
          "2e3ms"};
}

}  // namespace

const Harness units{"units", check_units, units_seeds};

}  // namespace spinlab::fuzz
