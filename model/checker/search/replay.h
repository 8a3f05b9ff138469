#pragma once

#include <optional>

#include "checker/search/counterexample.h"

namespace spinlab::checker {

// Tries to repeat a counterexample on the same code with stronger orders, or with a slice that follows more
// values. What it gives is an execution of that program; if it gives nothing, that proves nothing. It is far
// quicker than a search, since each step is dictated.
std::optional<Counterexample> replay(const Counterexample& known, const Program& program, const Slice& slice,
                                     Size size, MemoryModel memory);

}  // namespace spinlab::checker
