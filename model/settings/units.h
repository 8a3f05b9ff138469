#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/time.h"
#include "settings/input_error.h"

namespace spinlab {

// Each parse_ function throws an InputError at `place` that names the cause.

// "96", "-3", "1_000", "1e6" or "0x40".
std::int64_t parse_integer(std::string_view text, const Place& place = {});
// "2.8", "1e-3" or "1_000".
double parse_real(std::string_view text, const Place& place = {});
// "true" or "false", and likewise yes, no, on and off, in any case.
bool parse_boolean(std::string_view text, const Place& place = {});
// "50ns", "50 ns", "1.5us", "1µs", "2ms", "1s", "0", or with a clock "12 cycles". At most longest_duration.
Picoseconds parse_time(std::string_view text, const Place& place = {}, double gigahertz = 0);

// The same, for text whose type is not known.
std::optional<std::int64_t> as_integer(std::string_view text);
std::optional<double> as_real(std::string_view text);
std::optional<bool> as_boolean(std::string_view text);
std::optional<Picoseconds> as_time(std::string_view text, double gigahertz = 0);

// Exact, in the largest unit that leaves a whole part: "1.5us". parse_time reads it back.
std::string format_time(Picoseconds time);

inline double in_ns(Picoseconds time) {
  return static_cast<double>(time) / nanosecond;
}

std::string lower_case(std::string_view text);
std::string trimmed(std::string_view text);  // of spaces
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

}  // namespace spinlab
