#pragma once

#include <map>
#include <string>
#include <vector>

#include "fit/stages/plan.h"
#include "numerics/optimiser.h"

// Which machines share their fitted figures, and what those are. tools/fit/families.yaml explains the keys.
namespace spinlab {

struct Family {
  std::string name;
  std::vector<std::string> machines;
};

struct FamilyPlan {
  int samples = 0;
  std::vector<Parameter> parameters;  // a position has a step for each
  std::vector<Family> families;
  std::map<std::string, std::vector<std::string>> shorter;  // by study, KEY=VALUE for the samples' runs

  // Throws an InputError if no family has the machine.
  [[nodiscard]] std::size_t family_of(const std::string& machine) const;
  [[nodiscard]] bool applies(const Parameter& parameter, const std::string& machine) const;
  [[nodiscard]] Steps start() const;
  // The lattice of all the parameters, with no first guess and no budget.
  [[nodiscard]] Minimisation lattice() const;
};

FamilyPlan read_family_plan(const Node& file);

std::string machine_path(const std::string& machine);

// The dotted keys of a machine's file that a parameter's value sets, with their values: its own, once for
// each core type if it has a `*`, and then any time whose sum with it is kept.
std::vector<Node::Entry> figures_for(const Parameter& parameter, int step, const Node& machine);

}  // namespace spinlab
