#include "fit/stages/stage.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "commands/validate/grading.h"
#include "engine/transformed.h"
#include "fit/stages/config_text.h"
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

Keys<Parameter> parameter_keys() {
  const auto set_path = [](Parameter& parameter, const std::string& file) {
    parameter.path = (file.starts_with("experiments/") ? "" : "configs/") + file + ".yaml";
  };
  const auto later = [](Parameter& /*parameter*/, const Node& /*value*/) {};
  return Keys<Parameter>()
      .add("file", set_path, Text{}, "Below configs/, or an experiment", required)
      .add("key", &Parameter::key, Text{}, "Dotted", required)
      .add("range", later, Any{}, "The least and the most that are plausible", required)
      .add("step", later, Any{}, "Between the values tried", required)
      .add("start", later, Any{}, "A first guess; by default the middle")
      .check([](Parameter& parameter, const Node& map) {
        const auto& values = parameter.values = values_between(*map.find("range"), *map.find("step"));
        const Node* start = map.find("start");
        parameter.first_guess =
            static_cast<int>(start != nullptr ? read_choice(*start, values) : values.size() / 2);
      });
}

Keys<FitStage> stage_keys() {
  const auto add_sets = [](FitStage& stage, const auto& sets) {
    for (const auto& [key, value] : sets) stage.sets.push_back(fmt::format("{}={}", key, value));
  };
  return Keys<FitStage>()
      .add("study", &FitStage::study, Text{}, "Whose fitted rows it sees", required)
      .add("cases", &FitStage::cases, Text{}, "Only rows whose names begin with this")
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

StageResult fit_stage(const FitStage& stage, const ProjectFiles& before, int jobs) {
  ProjectFiles files = before;
  std::vector<Study> studies = load_studies({stage.study}, files);
  std::vector<Row>& rows = studies[0].rows;
  std::erase_if(rows, [&](const Row& row) { return !row.seen || !row.name.starts_with(stage.cases); });
  if (rows.empty()) throw InputError(stage.place, "no row that this stage names is marked `fitted`");

  const auto loss_at = [&](const Steps& position) {
    files = before;
    for (std::size_t i = 0; i < position.size(); ++i) {
      const auto& [path, key, values, first_guess] = stage.parameters[i];
      const bool is_at_a_bound = position[i] == 0 || position[i] + 1 == std::ssize(values);
      const std::string source =
          "fitted: to " + stage.evidence + (is_at_a_bound ? "; at a bound of the search" : "");
      files.replace(path, with_value(files.text(path), path, key, values[position[i]], source));
    }
    simulate_rows(studies, files, {stage.sets, jobs});
    return loss_of(rows);
  };
  const auto steps_of = [](const Parameter& parameter) { return static_cast<int>(parameter.values.size()); };
  Found found = minimise({transformed(stage.parameters, steps_of),
                          {transformed(stage.parameters, &Parameter::first_guess)},
                          stage.evaluations},
                         loss_at);
  loss_at(found.position);  // leaves the files and the rows at the best values
  return {std::move(found), std::move(files), std::move(rows)};
}

}  // namespace spinlab
