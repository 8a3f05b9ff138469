#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "commands/validate/project_files.h"
#include "machine/contention_keys.h"
#include "numerics/optimiser.h"

// Which machines share their fitted figures, and what those are. tools/fit/families.yaml explains the keys.
namespace spinlab {

// Here `name` is dotted, from the top of its file.
struct FittedKey : ContentionKey {
  bool of_kernel = false;  // then all the families share one value
  int start = 0;           // the step that a fit leaves only for a reason
};

struct Family {
  std::string name;
  std::vector<std::string> machines;  // those whose files name it
  Steps last_steps;                   // of each key, which may be short of its whole range
  std::optional<std::size_t> kin;     // a family whose curves count a little in its fit
};

struct FamilyPlan {
  int samples = 0;
  std::vector<FittedKey> keys;  // a position has a step for each
  std::vector<Family> families;
  std::map<std::string, std::vector<Node::Entry>> shorter;  // by study, keys for the samples' runs

  // Throws an InputError if no family has the machine.
  [[nodiscard]] std::size_t family_of(const std::string& machine) const;
  // The lattice of all the keys, with no first guess and no budget.
  [[nodiscard]] Minimisation lattice() const;
  // Whether the fit chooses this key of a machine of the family. It does not if the family allows one value
  // only, or if the machine's file lacks the map that the key belongs in, as it may lack a core type.
  [[nodiscard]] bool chooses(std::size_t axis, std::size_t family, const Node& machine) const;
  // The nearest position that the family allows.
  [[nodiscard]] Steps clamped(Steps position, std::size_t family) const;
};

FamilyPlan read_family_plan(const Node& file, const ProjectFiles& files);

std::string machine_path(const std::string& machine);

// The map that the key belongs in must be there.
void set_key(Node& file, const std::string& dotted_key, const Node& value);

}  // namespace spinlab
