#pragma once

#include "experiment/experiment.h"
#include "output/page/json.h"

namespace spinlab {

// What was run, for a page's `spinlab.setting`: the description, the warnings, the settings that the terminal
// prints, and each key that all points have changed from the bundled part's.
Json setting_for_page(const Experiment& experiment);

}  // namespace spinlab
