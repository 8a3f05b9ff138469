#pragma once

#include <cstdint>

namespace spinlab {

// Integer time keeps sums exact, so skipping a thousand passes equals running them.
using Picoseconds = std::int64_t;

inline constexpr Picoseconds nanosecond = 1'000;
inline constexpr Picoseconds microsecond = 1'000 * nanosecond;
inline constexpr Picoseconds millisecond = 1'000 * microsecond;
inline constexpr Picoseconds second = 1'000 * millisecond;

// The longest time that an input may name. Sums of a few such times cannot overflow.
inline constexpr Picoseconds longest_duration = 100'000 * second;
inline constexpr Picoseconds never = Picoseconds{1} << 62;

}  // namespace spinlab
