#pragma once

#include <string>

#include "output/printout.h"
#include "store/result_folder.h"

namespace spinlab {

// Whether the folder has finished results, whichever command and model made them.
bool has_saved_answer(const std::string& folder);

// Copies them to `out` as they stand, and returns them. This is for results that cannot be worked out again
// from their runs: a search's, `validate`'s, and those of an experiment that only an older model takes.
Printout carry_answer_over(const std::string& folder, const std::string& out, const ResultFolder::Warn& warn);

}  // namespace spinlab
