#pragma once

#include <string>
#include <vector>

#include "experiment/summary.h"

// Plain sentences computed from the figures of points whose status is `ok`. The first is the headline.
namespace spinlab {

using Sentences = std::vector<std::string>;

Sentences describe_point(const Summary& point, const Program& program);

struct PointAndProgram {
  const Summary& point;
  const Program& program;
};

// How far apart the two are, and where the slower one's extra time goes.
Sentences describe_gap(const PointAndProgram& slower, const PointAndProgram& faster);

}  // namespace spinlab
