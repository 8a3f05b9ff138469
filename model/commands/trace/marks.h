#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/ids.h"

namespace spinlab {

// Viewers keep whole nanoseconds. Rounding before they do keeps nested slices inside each other.
using Nanoseconds = std::int64_t;

struct TrackId {
  enum class Group : std::uint8_t { lock, cpu, thread, line };
  Group group = Group::cpu;
  std::int32_t number = 0;  // the LockId, CpuId, ThreadId or LineId

  auto operator<=>(const TrackId&) const = default;
};

struct Caption {
  std::string_view category;  // by which viewers colour and filter
  std::string name;

  auto operator<=>(const Caption&) const = default;
};

// A slice, an instant or an arrow. Marks sort by time, each slice before all that is inside it.
struct Mark {
  static constexpr int innermost = 1 << 30;

  Nanoseconds time = 0;
  TrackId track;
  int depth = innermost;
  Caption caption;
  Nanoseconds other_end = 0;  // of a slice, its end; of an arrow, its start
  CpuId arrow_from = none;

  auto operator<=>(const Mark&) const = default;
};

}  // namespace spinlab
