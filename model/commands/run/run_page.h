#pragma once

#include <cstddef>

#include "store/results.h"

namespace spinlab {

// A larger sweep is thinned to this many points for drawing. The findings still come from them all.
inline constexpr std::size_t most_points_drawn = 2500;

// The report.html of `run --out` and `merge`.
void write_run_page(const Results& results, const Sink& out);

}  // namespace spinlab
