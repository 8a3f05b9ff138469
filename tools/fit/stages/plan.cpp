#include "fit/stages/plan.h"

#include <fmt/format.h>

#include "settings/keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr int most_steps = 10'000;

struct Quantity {
  double number = 0;
  std::string unit;
};

Quantity read_quantity(const Node& node) {
  const std::string& text = node.text();
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  return {parse_real(text.substr(0, end), node.place()), text.substr(end)};
}

std::vector<std::string> values_between(const Node& range, const Node& step_node) {
  if (range.items().size() != 2) throw InputError(range.place(), "expected the least and the most");
  const Quantity least = read_quantity(range.items()[0]);
  const Quantity most = read_quantity(range.items()[1]);
  const Quantity step = read_quantity(step_node);
  if (least.unit != most.unit || least.unit != step.unit)
    throw InputError(range.place(), "write the range and its step in one unit");
  const double steps = (most.number - least.number) / step.number;
  if (step.number == 0 || steps < 1 || steps > most_steps)
    throw InputError(range.place(), fmt::format("a range must rise by 1 to {} steps", most_steps));
  std::vector<std::string> values;
  for (int i = 0; i <= steps + 1e-6; ++i)
    values.push_back(fmt::format("{:g}{}", least.number + i * step.number, least.unit));
  return values;
}

Keys<ConfigKey> carry_keys() {
  return Keys<ConfigKey>()
      .add("file", &ConfigKey::file, Text{}, "By default the same file")
      .add("key", &ConfigKey::key, Text{}, "By default the same key");
}

void complete(Parameter& parameter, const Node& map) {
  parameter.values = values_between(*map.find("range"), *map.find("step"));
  const Node* start = map.find("start");
  parameter.first_guess = static_cast<int>(start != nullptr ? read_choice(*start, parameter.values)
                                                            : parameter.values.size() / 2);
  for (ConfigKey& other : parameter.carried_to) {
    if (other.file.empty()) other.file = parameter.home.file;
    if (other.key.empty()) other.key = parameter.home.key;
  }
}

Keys<Parameter> parameter_keys() {
  const auto later = [](Parameter& /*parameter*/, const Node& /*value*/) {};
  return Keys<Parameter>()
      .add(
          "key", [](Parameter& parameter, const std::string& key) { parameter.home.key = key; }, Text{},
          "Dotted", required)
      .add("range", later, Any{}, "The least and the most that are plausible", required)
      .add("step", later, Any{}, "Between the values tried", required)
      .add("start", later, Any{}, "A first guess; by default the middle")
      .check(complete)
      .add(
          "file", [](Parameter& parameter, const std::string& file) { parameter.home.file = file; }, Text{},
          "Below configs/, or an experiment", required)
      .add("carry_to", &Parameter::carried_to, ListOf(carry_keys()), "Others that take the same value");
}

Keys<FitStage> stage_keys() {
  const auto add_sets = [](FitStage& stage, const auto& sets) {
    for (const auto& [key, value] : sets) stage.sets.push_back(fmt::format("{}={}", key, value));
  };
  const auto set_cases = [](FitStage& stage, const Node& cases) {
    stage.cases = ListOf(Text{}).read(cases.is_list() ? cases : Node::list({cases}));
  };
  return Keys<FitStage>()
      .add("study", &FitStage::study, Text{}, "Whose fitted rows it sees", required)
      .add("cases", set_cases, Any{}, "Only rows whose names begin with this, or with one of a list")
      .add("evidence", &FitStage::evidence, Text{}, "Follows 'fitted: to' in the sources", required)
      .add("set", add_sets, Named(Text{}), "Keys for every run, such as shorter windows")
      .add("evaluations", &FitStage::evaluations, Integer{1}, "The search's budget", required)
      .add("parameters", &FitStage::parameters, ListOf(parameter_keys()), "What it may move", required)
      .check([](FitStage& stage, const Node& map) {
        stage.place = map.place();
        if (stage.parameters.empty()) throw InputError(map.place(), "a stage needs a parameter");
      });
}

}  // namespace

std::vector<FitStage> read_plan(const Node& file) {
  std::vector<FitStage> stages;
  for (const auto& entry : file.entries())
    stages.emplace_back(stage_keys().read(entry.value)).name = entry.key;
  return stages;
}

}  // namespace spinlab
