#include "fit/families/family_plan.h"

#include <algorithm>

#include "fit/stages/config_text.h"
#include "settings/units.h"

namespace spinlab {

std::size_t FamilyPlan::family_of(const std::string& machine) const {
  for (std::size_t family = 0; family < families.size(); ++family) {
    if (std::ranges::count(families[family].machines, machine) > 0) return family;
  }
  throw InputError({}, "no family has the machine " + in_quotes(machine));
}

bool FamilyPlan::applies(const Parameter& parameter, const std::string& machine) const {
  return parameter.only.empty() || std::ranges::count(parameter.only, machine) > 0 ||
         std::ranges::count(parameter.only, families[family_of(machine)].name) > 0;
}

Steps FamilyPlan::start() const {
  Steps position;
  for (const Parameter& parameter : parameters) position.push_back(parameter.first_guess);
  return position;
}

Minimisation FamilyPlan::lattice() const {
  Minimisation problem;
  for (const Parameter& parameter : parameters) {
    problem.sizes.push_back(static_cast<int>(parameter.values.size()));
    problem.unordered.push_back(parameter.is_choice);
  }
  return problem;
}

FamilyPlan read_family_plan(const Node& file) {
  const auto add_families = [](FamilyPlan& plan, const auto& families) {
    for (const auto& [name, machines] : families) plan.families.push_back({name, machines});
  };
  const auto add_shorter = [](FamilyPlan& plan, const auto& studies) {
    for (const auto& [study, sets] : studies) {
      for (const auto& [key, value] : sets) plan.shorter[study].emplace_back(key + "=").append(value);
    }
  };
  const auto parameter_keys = parameter_value_keys().add("only", &Parameter::only, ListOf(Text{}),
                                                         "The families or machines that have it");
  return Keys<FamilyPlan>()
      .add("samples", &FamilyPlan::samples, Integer{2, 1000}, "How often each point is simulated", required)
      .add("shorter", add_shorter, Named<Named<Text>>(Named(Text{})),
           "By study, keys that shorten those runs")
      .add("families", add_families, Named(ListOf(Text{})), "The machines of each", required)
      .add("parameters", &FamilyPlan::parameters, ListOf(parameter_keys), "What is fitted", required)
      .read(file);
}

std::string machine_path(const std::string& machine) {
  return ConfigKey{"machines/" + machine}.path();
}

std::vector<Node::Entry> figures_for(const Parameter& parameter, int step, const Node& machine) {
  const std::string& key = parameter.home.key;
  const std::string& value = parameter.values[step];
  if (const std::size_t star = key.find('*'); star != std::string::npos) {
    std::vector<Node::Entry> figures;
    for (const Node::Entry& type : machine.find("core_types")->entries())
      figures.push_back({std::string(key).replace(star, 1, type.key), value});
    return figures;
  }
  if (parameter.keeps_sum_with.empty()) return {{key, value}};
  const auto time_at = [&](const std::string& dotted) {
    return parse_time(node_at(machine, dotted).text(), machine.place());
  };
  // A fast machine has less room than its family's value may ask for.
  const Picoseconds sum = time_at(key) + time_at(parameter.keeps_sum_with);
  const Picoseconds own = std::min(parse_time(value, machine.place()), sum * 4 / 5);
  return {{key, format_time(own)}, {parameter.keeps_sum_with, format_time(sum - own)}};
}

}  // namespace spinlab
