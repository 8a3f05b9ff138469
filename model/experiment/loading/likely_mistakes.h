#pragma once

#include <string>
#include <vector>

#include "settings/node.h"
#include "simulation/run_spec.h"

// Input that is valid, but probably not what its author meant.
namespace spinlab {

struct LikelyMistake {
  std::string message;      // for stderr
  std::string cause;        // the same without any place, for results, which must not depend on paths
  bool is_refused = false;  // it only warns in an experiment that spinlab saved or built
};

// The cause in "place: cause", as the compiler's warnings and errors are written.
std::string without_place(const std::string& message);

// `body` is what `machine` was read from.
std::vector<LikelyMistake> mistakes_in_machine(const Machine& machine, const Node& body);

// `chose_cpus`: whether the experiment itself says which CPUs the threads get.
std::vector<LikelyMistake> mistakes_in_run(const RunSpec& spec, bool chose_cpus);

}  // namespace spinlab
