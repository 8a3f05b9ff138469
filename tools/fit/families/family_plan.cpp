#include "fit/families/family_plan.h"

#include <algorithm>

#include "engine/transformed.h"
#include "experiment/input/bundle.h"
#include "fit/stages/config_text.h"
#include "settings/keys.h"
#include "settings/value_range.h"

namespace spinlab {
namespace {

constexpr const char* kernel_with_ranges = "configs/kernels/linux-6.1.yaml";

struct PlanFile : FamilyPlan {
  std::vector<std::string> left_alone;
  std::vector<std::string> own_tenure;
  std::vector<std::string> kernel_keys;
  std::vector<std::pair<std::string, std::string>> kin;
  std::vector<std::pair<std::string, std::vector<std::pair<std::string, std::string>>>> at_most;
};

void add_machine_keys(PlanFile& plan) {
  const auto add = [&](const ContentionKey& key, const std::string& map) {
    plan.keys.push_back({key, false, key.last_step() / 2});
    plan.keys.back().name = map + "." + key.name;
  };
  for (const ContentionKey& key : contention_keys()) {
    if (std::ranges::count(plan.left_alone, key.name) == 0) add(key, "coherence");
    if (key.name != "tenure") continue;
    for (const std::string& type : plan.own_tenure) add(key, "core_types." + type);
  }
}

// Even steps across the range that the kernel's file declares.
void add_kernel_keys(PlanFile& plan, const ProjectFiles& files) {
  for (const std::string& name : plan.kernel_keys) {
    const Node kernel = files.parse(kernel_with_ranges);
    const ValueRange range = read_range(node_at(kernel, "ranges." + name));
    const double span = range.high.size - range.low.size;
    const int steps = range.low.kind == Amount::Kind::whole ? static_cast<int>(span) : 12;
    FittedKey key{{name}, true, steps / 2};
    for (int step = 0; step <= steps; ++step)
      key.values.push_back(spelt({range.low.size + span * step / steps, range.low.kind}, 3));
    plan.keys.push_back(key);
  }
}

void add_families(PlanFile& plan, const ProjectFiles& files) {
  std::map<std::string, std::vector<std::string>> members;
  for (const std::string& machine : bundled_names("configs/machines")) {
    const Node file = files.parse(machine_path(machine));
    if (const Node* family = file.find("family")) members[family->text()].push_back(machine);
  }
  for (const auto& [name, machines] : members)
    plan.families.push_back({name, machines, transformed(plan.keys, &FittedKey::last_step)});
}

std::size_t family_named(const FamilyPlan& plan, const std::string& name) {
  const auto family = std::ranges::find(plan.families, name, &Family::name);
  if (family == plan.families.end()) throw InputError({}, "no machine is of the family " + in_quotes(name));
  return family - plan.families.begin();
}

// To the last step that is no larger than `most`, which is in the key's own unit.
void limit(PlanFile& plan, const std::string& family, const std::string& key_name, const std::string& most) {
  const auto key = std::ranges::find(plan.keys, "coherence." + key_name, &FittedKey::name);
  if (key == plan.keys.end()) throw InputError({}, "`at_most` names no fitted key: " + in_quotes(key_name));
  const auto fits = [&](const std::string& value) { return std::stod(value) <= std::stod(most); };
  plan.families[family_named(plan, family)].last_steps[key - plan.keys.begin()] =
      std::max(static_cast<int>(std::ranges::count_if(key->values, fits)) - 1, 0);
}

}  // namespace

std::size_t FamilyPlan::family_of(const std::string& machine) const {
  for (std::size_t family = 0; family < families.size(); ++family) {
    if (std::ranges::count(families[family].machines, machine) > 0) return family;
  }
  throw InputError({}, "no family has the machine " + in_quotes(machine));
}

Minimisation FamilyPlan::lattice() const {
  Minimisation problem;
  for (const FittedKey& key : keys) {
    problem.sizes.push_back(key.last_step() + 1);
    problem.unordered.push_back(!key.is_ordered);
  }
  return problem;
}

Steps FamilyPlan::clamped(Steps position, std::size_t family) const {
  for (std::size_t axis = 0; axis < position.size(); ++axis)
    position[axis] = std::min(position[axis], families[family].last_steps[axis]);
  return position;
}

FamilyPlan read_family_plan(const Node& file, const ProjectFiles& files) {
  const auto add_shorter = [](PlanFile& plan, const auto& studies) {
    for (const auto& [study, sets] : studies) {
      for (const auto& [key, value] : sets) plan.shorter[study].push_back({key, value});
    }
  };
  using T = PlanFile;
  const Named<Named<Text>> by_name(Named(Text{}));
  PlanFile plan =
      Keys<T>()
          .add("samples", &T::samples, Integer{2, 1000}, "How often each point is simulated", required)
          .add("shorter", add_shorter, by_name, "By study, keys that shorten those runs")
          .add("left_alone", &T::left_alone, ListOf(Text{}), "Contention keys that are not fitted")
          .add("own_tenure", &T::own_tenure, ListOf(Text{}), "Core types with a tenure of their own")
          .add("kernel", &T::kernel_keys, ListOf(Text{}), "The kernel's keys that are fitted")
          .add("kin", &T::kin, Named(Text{}), "By family, another whose curves its fit also sees")
          .add("at_most", &T::at_most, by_name, "By family, the most that a key may be")
          .read(file);
  add_machine_keys(plan);
  add_kernel_keys(plan, files);
  add_families(plan, files);
  for (const auto& [family, other] : plan.kin)
    plan.families[family_named(plan, family)].kin = family_named(plan, other);
  for (const auto& [family, limits] : plan.at_most) {
    for (const auto& [key, most] : limits) limit(plan, family, key, most);
  }
  return std::move(static_cast<FamilyPlan&>(plan));
}

std::string machine_path(const std::string& machine) {
  return "configs/machines/" + machine + ".yaml";
}

void set_key(Node& file, const std::string& dotted_key, const Node& value) {
  const std::size_t dot = dotted_key.find('.');
  if (dot == std::string::npos) {
    file.set(dotted_key, value);
  } else {
    set_key(*file.find(dotted_key.substr(0, dot)), dotted_key.substr(dot + 1), value);
  }
}

bool FamilyPlan::chooses(std::size_t axis, std::size_t family, const Node& machine) const {
  const FittedKey& key = keys[axis];
  return !key.of_kernel && families[family].last_steps[axis] > 0 &&
         find_dotted(machine, key.name.substr(0, key.name.rfind('.'))) != nullptr;
}

}  // namespace spinlab
