#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/calibrate/borrowing.h"
#include "experiment/input/yaml.h"
#include "fit/families/cross_validation.h"

namespace spinlab {
namespace {

void set_dotted(Node& map, const std::string& key, const Node& value) {
  const std::size_t dot = key.find('.');
  if (dot == std::string::npos) {
    map.set(key, value);
  } else {
    set_dotted(*map.find(key.substr(0, dot)), key.substr(dot + 1), value);
  }
}

std::string source_for(const Family& family, const FittedFamily& fitted, const std::string& machine) {
  if (fitted.hosts.empty()) return "estimated: as fitted over all the other families";
  if (std::ranges::count(fitted.hosts, machine) == 0)
    return fmt::format("estimated: as fitted for the {} family", family.name);
  return fmt::format("fitted: to {} points of the {} family", fitted.points, family.name);
}

void write_parameter(const Parameter& parameter, std::size_t axis, const FittedFamily& fitted,
                     std::string source, Node& file) {
  const int step = fitted.position[axis];
  const int last = static_cast<int>(parameter.values.size()) - 1;
  if (!parameter.is_choice && (step == 0 || step == last)) source += "; at a bound of the search";
  const std::vector<Node::Entry> figures = figures_for(parameter, step, file);
  // The lattice itself leaves a step's worth of doubt.
  const int low = std::max(std::min(fitted.low[axis], step - 1), 0);
  const int high = std::min(std::max(fitted.high[axis], step + 1), last);
  const Node interval(figures_for(parameter, low, file).front().value.text() + ".." +
                      figures_for(parameter, high, file).front().value.text());
  const auto words = parameter.values.begin();
  const Node choices = Node::list(std::vector<Node>(words + fitted.low[axis], words + fitted.high[axis] + 1));
  for (const Node::Entry& figure : figures) {
    set_dotted(file, figure.key, figure.value);
    if (figure.key == parameter.keeps_sum_with) {
      set_source(file, figure.key,
                 source.substr(0, source.find(':')) + ": the rest of its sum with " + parameter.home.key);
      set_range(file, figure.key, "0.9x..1.1x");
    } else {
      set_source(file, figure.key, source);
      set_range(file, figure.key, parameter.is_choice ? choices : interval);
    }
  }
}

}  // namespace

ProjectFiles with_fitted_machines(const FamilyPlan& plan, const std::vector<FittedFamily>& fitted,
                                  ProjectFiles files) {
  for (std::size_t family = 0; family < fitted.size(); ++family) {
    for (const std::string& machine : plan.families[family].machines) {
      Node file = files.parse(machine_path(machine));
      FittedFamily own = fitted[family];
      const std::string source = source_for(plan.families[family], fitted[family], machine);
      for (std::size_t axis = 0; axis < plan.parameters.size(); ++axis) {
        // No curve shows that an unmeasured machine follows its family's rule.
        if (plan.parameters[axis].is_choice && std::ranges::count(own.hosts, machine) == 0) {
          own.low[axis] = 0;
          own.high[axis] = static_cast<int>(plan.parameters[axis].values.size()) - 1;
        }
        if (plan.applies(plan.parameters[axis], machine))
          write_parameter(plan.parameters[axis], axis, own, source, file);
      }
      files.replace(machine_path(machine), to_yaml(file));
    }
  }
  return files;
}

}  // namespace spinlab
