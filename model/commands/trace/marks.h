#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "commands/trace/trace.h"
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

struct Recording {
  RunResult result;
  Picoseconds end = 0;      // how far the run got, or the end of the window if that came first
  std::vector<Mark> marks;  // in order
};

// Follows a run from its start, and keeps the marks that fall in a window. It ends the run once the window
// has passed or it has `most_marks`.
Recording record_marks(const RunSpec& spec, Picoseconds from, Picoseconds to, std::size_t most_marks);

// No mark is written in less, which bounds how many are worth recording.
inline constexpr std::size_t fewest_bytes_per_mark = 64;

// Sets trace.json from marks that are in order. If they would pass options.most_bytes, it brings trace.to
// forward until they fit, and sets trace.cut.
void write_chrome_json(const std::vector<Mark>& marks, const Program& program, const TraceOptions& options,
                       Trace& trace);

}  // namespace spinlab
