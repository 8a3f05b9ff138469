#include "output/page/setting.h"

#include <algorithm>
#include <map>
#include <string>

#include "experiment/input/bundle.h"
#include "experiment/uncertain_keys.h"

namespace spinlab {
namespace {

using ValuesByKey = std::map<std::string, std::string>;

// By the dotted keys with which an experiment sets them. The items of lists would be too many.
ValuesByKey plain_values_of(const Part& part) {
  ValuesByKey values;
  for (const PartFigure& figure : figures_of(part)) {
    if (up_to_first_index(figure.key) == figure.key)
      values[key_of(part.kind()) + "." + figure.key] = tidy(figure.text);
  }
  return values;
}

// Flags are not saved with an experiment, so the parts are compared: merged shards then give the same page.
ValuesByKey changed_values(const Experiment& experiment, PartKind kind) {
  const Part part = experiment.part(0, kind);
  ValuesByKey values = plain_values_of(part);
  const auto erase_where = [&](const Part& other, bool is_same) {
    ValuesByKey others = plain_values_of(other);
    std::erase_if(values,
                  [&](const auto& value) { return (others[value.first] == value.second) == is_same; });
  };
  if (find_bundled(folder_of(kind), part.name())) {
    erase_where(Part::load(kind, part.name()), true);
  } else if (!is_program(kind)) {
    return {};  // all its keys would be too many
  }
  constexpr std::size_t most_steps = 32;
  std::size_t stride = experiment.size();
  for (const std::size_t size : experiment.axis_sizes()) {
    stride /= size;
    for (std::size_t step = 1; step < std::min(size, most_steps) && !values.empty(); ++step)
      erase_where(experiment.part(step * stride, kind), false);
  }
  return values;
}

}  // namespace

Json setting_for_page(const Experiment& experiment) {
  Json values = Json::object();
  for (const PointParam& constant : experiment.constants()) values[constant.key] = constant.text;
  for (const PartKind kind : part_kinds) {
    for (const auto& [key, value] : changed_values(experiment, kind)) values[key] = value;
  }
  return {{"description", experiment.description()},
          {"warnings", experiment.likely_mistakes()},
          {"values", values}};
}

}  // namespace spinlab
