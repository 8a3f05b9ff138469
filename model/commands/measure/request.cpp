#include "commands/measure/request.h"

#include <fmt/format.h>

#include <sstream>

#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "native/plain_text.h"

namespace spinlab::measure {
namespace {

// Each point is compiled by the host's compiler, and then takes about a second.
constexpr std::size_t most_measured_points = 1000;

}  // namespace

std::vector<std::string> Choice::recorded() const {
  std::vector<std::string> words{"e:" + experiment};
  for (const std::string& set : overrides.sets) words.push_back("s:" + set);
  for (const std::string& sweep : overrides.sweeps) words.push_back("w:" + sweep);
  if (overrides.case_name) words.push_back("c:" + *overrides.case_name);
  return words;
}

Choice Choice::after(const std::string& record) const {
  if (!experiment.empty() || !overrides.sweeps.empty() || overrides.case_name) return *this;
  Choice both{.overrides = {.replica = overrides.replica}};
  std::istringstream words(record);
  for (std::string word; words >> word && word.size() >= 2;) {
    const std::string value = native::unescaped(word.substr(2));
    if (word[0] == 'e') both.experiment = value;
    if (word[0] == 's') both.overrides.sets.push_back(value);
    if (word[0] == 'w') both.overrides.sweeps.push_back(value);
    if (word[0] == 'c') both.overrides.case_name = value;
  }
  both.overrides.sets.insert(both.overrides.sets.end(), overrides.sets.begin(), overrides.sets.end());
  return both;
}

Request::Request(Choice choice) : choice_(std::move(choice)) {
  if (!choice_.experiment.empty()) {
    const std::string location = find_experiment(choice_.experiment);
    file_ = read_yaml(location);
  }
  std::vector<std::string> told_on_loading;
  document_ = fold_overrides(file_, choice_.overrides, told_on_loading);
}

Experiment Request::load_on(const Node& machine) const {
  Node file = file_;
  file.set("machine", machine);
  try {
    return load(file);
  } catch (const InputError&) {
    if (names("kernel")) throw;
    // The default kernel has no scheduler, and so refuses more threads than CPUs. The host has one.
    file.set("kernel", "linux-7.0");
    return load(file);
  }
}

Experiment Request::load(const Node& file) const {
  Experiment experiment = Experiment::from_node(file, choice_.overrides, choice_.experiment);
  if (experiment.size() > most_measured_points) {
    throw InputError({}, fmt::format("the experiment has {} points, and measure takes at most {}",
                                     experiment.size(), most_measured_points));
  }
  return experiment;
}

std::optional<Experiment> as_emitted(Choice given, const Repeat& repeat) {
  std::erase_if(given.overrides.sets, [](const std::string& set) {
    return part_of(read_flag("--set", set).key) == PartKind::machine;
  });
  try {
    return Request(given.after(repeat.arguments)).load();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace spinlab::measure
