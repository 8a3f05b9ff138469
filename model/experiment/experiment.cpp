#include "experiment/experiment.h"

#include <algorithm>
#include <cctype>
#include <mutex>

#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/loading/point_builder.h"
#include "experiment/loading/resolved.h"

namespace spinlab {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-./=,:+").find(static_cast<char>(c)) != std::string::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string result = "'";
  for (const char c : word) result += c == '\'' ? "'\\''" : std::string(1, c);
  return result + "'";
}

// A path in a file is relative to that file, but one in a flag is relative to the caller.
std::string as_flag_value(const Axis& axis, const Axis::Value& value) {
  if (!is_whole_part(axis.key)) return value.text;
  const std::string& location = value.layer.part(*part_of(axis.key))->location();
  return location.empty() || location.starts_with(std::string(bundled_prefix) + "configs/") ? value.text
                                                                                            : location;
}

std::string text_at(const Node& map, const char* key) {
  const Node* value = map.find(key);
  return value != nullptr ? value->text() : "";
}

}  // namespace

struct Experiment::State {
  State(const Node& file, const Overrides& overrides)
      : sets(overrides.sets),
        document(fold_overrides(file, overrides, warnings, changes)),
        grid(document, warnings) {}

  void warn_of(const LikelyMistake& mistake) {
    constexpr std::size_t most_warnings = 100;
    const auto add_once = [](std::vector<std::string>& texts, const std::string& text) {
      if (texts.size() < most_warnings && std::ranges::count(texts, text) == 0) texts.push_back(text);
    };
    add_once(warnings, mistake.message);
    add_once(likely_mistakes, mistake.cause);
  }

  // Builds every point, and finds which settings differ between them.
  void survey() {
    const BuiltPoint first = builder.build(0);
    std::vector<bool> differs(first.settings.size());
    std::vector<bool> defaulted(first.settings.size());
    bool all_ruled_out = true;
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const BuiltPoint built = builder.build(index);
      const std::vector<Setting>& settings = built.settings;
      if (built.ruled_out.empty()) all_ruled_out = false;
      for (const LikelyMistake& mistake : built.mistakes) warn_of(mistake);
      for (std::size_t i = 0; i < settings.size(); ++i) {
        if (settings[i].text != first.settings[i].text) differs[i] = true;
        if (settings[i].is_default) defaulted[i] = true;
      }
    }
    if (all_ruled_out) throw InputError({}, first.ruled_out);
    for (const Axis& axis : grid.axes()) columns.push_back(axis.key);
    for (std::size_t i = 0; i < first.settings.size(); ++i) {
      const Setting& setting = first.settings[i];
      if (grid.axis(setting.key) != nullptr) continue;
      if (differs[i] && defaulted[i]) {
        columns.push_back(setting.key);
        shown_settings.push_back(i);
      }
      if (!differs[i] && !setting.text.empty())
        constants.push_back(param_of(setting.key, setting.text, first.gigahertz));
    }
  }

  std::string source;
  std::vector<std::string> sets;
  std::vector<std::string> warnings;
  std::vector<std::string> likely_mistakes;
  std::vector<std::string> changes;
  Node document;
  Grid grid;
  std::mutex building;
  PointBuilder builder{grid};
  std::vector<std::string> columns;
  std::vector<std::size_t> shown_settings;
  std::vector<PointParam> constants;
  Node resolved;
};

std::string find_experiment(const std::string& name_or_path) {
  if (is_file(name_or_path)) return name_or_path;
  if (const auto bundled = find_bundled(experiments_folder, name_or_path)) return *bundled;
  const std::string hint = suggestion(name_or_path, bundled_names(experiments_folder));
  throw InputError({}, "'" + name_or_path + "' is neither a file nor a bundled experiment" +
                           (hint.empty() ? "; see `spinlab list experiments`" : hint));
}

Experiment Experiment::load(const std::string& name_or_path, const Overrides& overrides) {
  if (name_or_path.empty()) return from_node(Node(), overrides);
  const std::string location = find_experiment(name_or_path);
  return from_node(read_yaml(location), overrides, name_or_path);
}

Experiment Experiment::from_text(const std::string& yaml, const Overrides& overrides,
                                 const std::string& file) {
  return from_node(parse_yaml(yaml, file), overrides, file);
}

Experiment Experiment::from_node(const Node& file, const Overrides& overrides, const std::string& source) {
  const auto state = std::make_shared<State>(file, overrides);
  state->source = source;
  for (const char* key : {"title", "description"}) text_at(state->document, key);
  state->survey();
  state->resolved = resolve(state->document, state->grid, state->constants, state->builder.own_lock_kinds());
  return Experiment(state);
}

std::string Experiment::title() const {
  return text_at(state_->document, "title");
}

std::string Experiment::description() const {
  return text_at(state_->document, "description");
}

const std::vector<std::string>& Experiment::warnings() const {
  return state_->warnings;
}

const std::vector<std::string>& Experiment::likely_mistakes() const {
  return state_->likely_mistakes;
}

const std::vector<std::string>& Experiment::changes() const {
  return state_->changes;
}

const Node& Experiment::resolved() const {
  return state_->resolved;
}

std::size_t Experiment::size() const {
  return state_->grid.size();
}

Part Experiment::part(std::size_t index, PartKind kind) const {
  return state_->builder.part(index, kind);
}

Point Experiment::point(std::size_t index, const std::vector<Node::Entry>& changes) const {
  const std::lock_guard lock(state_->building);
  BuiltPoint built = state_->builder.build(index, changes);
  for (const std::size_t i : state_->shown_settings) {
    built.point.params.push_back(param_of(built.settings[i].key, built.settings[i].text, built.gigahertz));
  }
  return std::move(built.point);
}

const std::vector<std::string>& Experiment::columns() const {
  return state_->columns;
}

std::vector<std::size_t> Experiment::axis_sizes() const {
  std::vector<std::size_t> sizes;
  for (const Axis& axis : state_->grid.axes()) sizes.push_back(axis.values.size());
  return sizes;
}

const std::vector<PointParam>& Experiment::constants() const {
  return state_->constants;
}

std::optional<std::size_t> Experiment::baseline_of(std::size_t index) const {
  return state_->grid.baseline_of(index);
}

std::string Experiment::replay_arguments(std::size_t index, int replica) const {
  std::string text = state_->source.empty() ? "" : shell_word(state_->source) + " ";
  for (const std::string& set : state_->sets) text += "--set " + shell_word(set) + " ";
  for (const Axis& axis : state_->grid.axes()) {
    const Axis::Value& value = axis.at(index);
    text += axis.key == case_key ? "--case " + shell_word(value.text)
                                 : "--set " + shell_word(axis.key + "=" + as_flag_value(axis, value));
    text += " ";
  }
  return text + "--replica " + std::to_string(replica);
}

}  // namespace spinlab
