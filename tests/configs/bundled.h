#pragma once

#include <string>

#include "experiment/experiment.h"
#include "simulation/simulate.h"

namespace spinlab {

// The first replica of an experiment's first point, with no warm-up.
inline RunSpec spec_of(const std::string& yaml) {
  const Point point = Experiment::from_text("warmup: 0\nstart: calm\n" + yaml).point(0);
  return point.spec(point.replicas[0]);
}

inline RunResult run_of(const std::string& yaml, Observer* observer = nullptr) {
  return simulate(spec_of(yaml), observer);
}

// Runs with and without fast-forward, and gives a `broken` result if the two differ.
inline RunResult run_both_ways(const std::string& yaml) {
  RunSpec spec = spec_of(yaml);
  RunResult fast = simulate(spec);
  spec.fast_forward = false;
  if (simulate(spec) == fast) return fast;
  return {.status = RunStatus::broken, .reason = "fast-forward changed the result"};
}

// GoogleTest's names hold only letters, digits and underscores.
inline std::string test_name(std::string name) {
  for (char& c : name) {
    if (c == '-' || c == '.') c = '_';
  }
  return name;
}

}  // namespace spinlab
