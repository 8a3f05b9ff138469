#pragma once

#include <string>
#include <vector>

#include "experiment/summary.h"

// Plain sentences computed from the figures of points whose status is `ok`. The first is the headline.
namespace spinlab {

using Sentences = std::vector<std::string>;

Sentences describe_point(const Summary& point, const Program& program);

// How much slower `slow` is than `fast`, and where its extra time goes. `program` is that of `slow`.
Sentences describe_gap(const Summary& slow, const Summary& fast, const Program& program);

}  // namespace spinlab
