#include <fmt/format.h>

#include <algorithm>

#include "commands/calibrate/borrowing.h"
#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "fit/families/cross_validation.h"
#include "fit/stages/config_text.h"

namespace spinlab {
namespace {

std::string source_for(const Family& family, const FittedFamily& fitted, std::size_t axis,
                       const std::string& machine) {
  if (fitted.points[axis] == 0) return "estimated: as fitted over the other families";
  if (!fitted.machines.contains(machine))
    return fmt::format("estimated: as fitted for the {} family", family.name);
  return fmt::format("fitted: to {} points of the {} family", fitted.points[axis], family.name);
}

std::string with_bound(const std::string& source, const FittedKey& key, int step, int last) {
  return source + (key.is_ordered && (step == 0 || step == last) ? "; at a bound of the search" : "");
}

std::string machine_text(const FamilyPlan& plan, const Family& family, const FittedFamily& fitted,
                         const std::string& machine, Node file) {
  for (std::size_t axis = 0; axis < plan.keys.size(); ++axis) {
    const FittedKey& key = plan.keys[axis];
    if (!plan.chooses(axis, plan.family_of(machine), file)) continue;
    const int step = fitted.position[axis];
    const int last = family.last_steps[axis];
    const int margin = key.is_ordered ? 1 : 0;  // the lattice itself leaves a step's worth of doubt
    set_key(file, key.name, key.values[step]);
    set_source(file, key.name, with_bound(source_for(family, fitted, axis, machine), key, step, last));
    const int low = std::max(std::min(fitted.low[axis], step - margin), 0);
    const int high = std::min(std::max(fitted.high[axis], step + margin), last);
    file.section("ranges").set(key.name, key.range(low, high));
  }
  return to_yaml(file);
}

// Into each file that gives the key, and does not inherit it.
void write_kernel_key(const FittedKey& key, int step, int points, ProjectFiles& files) {
  const std::string source = fmt::format("fitted: to {} points of locks that sleep or yield", points);
  for (const std::string& kernel : bundled_names("configs/kernels")) {
    const std::string path = "configs/kernels/" + kernel + ".yaml";
    if (files.parse(path).find(key.name) == nullptr) continue;
    files.replace(path, with_value(files.text(path), path, key.name, key.values[step],
                                   with_bound(source, key, step, key.last_step())));
  }
}

}  // namespace

ProjectFiles with_fitted_keys(const FamilyPlan& plan, const CrossValidation& result, ProjectFiles files) {
  for (std::size_t index = 0; index < plan.families.size(); ++index) {
    const Family& family = plan.families[index];
    for (const std::string& machine : family.machines) {
      const std::string path = machine_path(machine);
      files.replace(path, machine_text(plan, family, result.families[index], machine, files.parse(path)));
    }
  }
  for (std::size_t axis = 0; axis < plan.keys.size(); ++axis) {
    if (!plan.keys[axis].of_kernel) continue;
    int points = 0;
    for (const FittedFamily& family : result.families) points += family.points[axis];
    write_kernel_key(plan.keys[axis], result.families.front().position[axis], points, files);
  }
  return files;
}

}  // namespace spinlab
