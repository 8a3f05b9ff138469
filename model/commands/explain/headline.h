#pragma once

#include <cstddef>
#include <functional>

#include "commands/explain/contest.h"
#include "commands/explain/sentences.h"

namespace spinlab {

// A point's summary, with its speedup.
using SummaryAt = std::function<Summary(std::size_t index)>;

// The headline, then the causes of the widest gap, and then how the other points stand.
Sentences describe_contest(const Experiment& experiment, const Contest& contest, const SummaryAt& summary_at);

}  // namespace spinlab
