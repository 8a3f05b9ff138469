#pragma once

#include <string>
#include <vector>

#include "experiment/summary.h"

// Plain sentences computed from the figures of points whose status is `ok`.
namespace spinlab {

using Sentences = std::vector<std::string>;

// The first can be a headline.
Sentences describe_point(const Summary& point, const Program& program);

struct PointAndProgram {
  const Summary& point;
  const Program& program;
  std::string name;  // what tells it from the other
};

// Why the slower one is slower. It has no headline.
Sentences describe_gap(const PointAndProgram& slower, const PointAndProgram& faster);

}  // namespace spinlab
