#pragma once

#include <string>
#include <vector>

#include "settings/node.h"
#include "simulation/run_spec.h"

// Input that is valid, but probably not what its author meant.
namespace spinlab {

struct LikelyMistake {
  std::string place;  // as to_string(Place) gives it; empty if it has none
  std::string cause;

  [[nodiscard]] std::string text() const { return place.empty() ? cause : place + ": " + cause; }
};

// Takes "place: cause", as the compiler's warnings and errors are written, apart.
LikelyMistake split_at_place(const std::string& message);

// `body` is what `machine` was read from.
std::vector<LikelyMistake> mistakes_in_machine(const Machine& machine, const Node& body);

// `chose_cpus`: whether the experiment itself says which CPUs the threads get.
std::vector<LikelyMistake> mistakes_in_run(const RunSpec& spec, bool chose_cpus);

}  // namespace spinlab
