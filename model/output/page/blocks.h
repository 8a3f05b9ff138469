#pragma once

#include <span>

#include "output/page/json.h"
#include "output/printout.h"

namespace spinlab {

// What the terminal prints, for a page's `spinlab.blocks`. The title and the settings are left out, as a page
// has its own.
Json blocks_for_page(std::span<const Printout::Block> blocks);

}  // namespace spinlab
