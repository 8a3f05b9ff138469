#pragma once

#include <cstddef>

#include "commands/run/gate.h"
#include "output/page/json.h"
#include "output/page/page.h"
#include "store/results.h"

namespace spinlab {

// A larger sweep is thinned to this many points for drawing. The findings still come from them all.
inline constexpr std::size_t most_points_drawn = 2500;

// The report.html of `run --out` and `merge`.
void write_run_page(const Results& results, const Gate& gate, const Sink& out);

// Its two halves, for a page that has more to say first. The Page has no title and no data.
Page run_page();
Json run_page_data(const Results& results);

}  // namespace spinlab
