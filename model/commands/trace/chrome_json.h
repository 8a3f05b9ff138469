#pragma once

#include <cstddef>
#include <vector>

#include "commands/trace/marks.h"
#include "commands/trace/trace.h"

namespace spinlab {

// No mark is written in less, which bounds how many are worth recording.
inline constexpr std::size_t fewest_bytes_per_mark = 64;

// Sets trace.json from marks that are in order. If they would pass options.most_bytes, it brings trace.to
// forward until they fit, and sets trace.cut.
void write_chrome_json(const std::vector<Mark>& marks, const Program& program, const TraceOptions& options,
                       Trace& trace);

}  // namespace spinlab
