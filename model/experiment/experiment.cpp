#include "experiment/experiment.h"

#include <algorithm>
#include <cctype>
#include <mutex>

#include "engine/transformed.h"
#include "experiment/advice.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/loading/point_builder.h"
#include "experiment/loading/resolved.h"
#include "experiment/metric_test.h"

namespace spinlab {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-./=,:+").find(static_cast<char>(c)) != std::string::npos;
  };
  return !word.empty() && std::ranges::all_of(word, is_plain) ? word
                                                              : "'" + replace_all(word, "'", "'\\''") + "'";
}

// A path in a file is relative to that file, but one in a flag is relative to the caller.
std::string as_flag_value(const Axis& axis, const Axis::Value& value) {
  if (!is_whole_part(axis.key)) return value.text;
  const std::string& location = value.layer.part(*part_of(axis.key))->location();
  return location.empty() || location.starts_with(std::string(bundled_prefix) + "configs/") ? value.text
                                                                                            : location;
}

// Flags may pick out the points at which one of the file's keys is idle, which is no fault of the file.
bool is_idle_without_flags(const Node& file, const std::string& key) {
  try {
    return std::ranges::count(Experiment::from_node(file).key_effects().idle(), key, &IdleKey::key) > 0;
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

struct Experiment::State {
  State(const Node& file, const Overrides& overrides, const std::string& untuned)
      : origin(origin_of(file)),
        sets(overrides.sets),
        document(fold_overrides(file, overrides, warnings)),
        grid(document, origin, warnings, untuned) {
    survey();
  }

  void warn_of(const LikelyMistake& mistake) {
    constexpr std::size_t most_warnings = 100;
    const auto add_once = [](std::vector<std::string>& texts, const std::string& text) {
      if (texts.size() < most_warnings && std::ranges::count(texts, text) == 0) texts.push_back(text);
    };
    if (mistake.is_refused && refusal.empty()) refusal = mistake.message;
    add_once(warnings, mistake.message);
    add_once(likely_mistakes, mistake.cause);
  }

  // Builds every point, and finds which settings differ between them.
  void survey() {
    const BuiltPoint first = builder.build(0);
    std::vector<bool> differs(first.settings.size());
    std::vector<bool> defaulted(first.settings.size());
    std::vector<PointParam> shared_header = first.point.header;
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const BuiltPoint built = builder.build(index, {}, &effects);
      const std::vector<Setting>& settings = built.settings;
      if (!built.ruled_out.empty() && ruled_out++ == 0) why_ruled_out = built.ruled_out;
      for (const LikelyMistake& mistake : built.mistakes) warn_of(mistake);
      std::erase_if(shared_header, [&](const PointParam& param) {
        return std::ranges::count(built.point.header, param) == 0 || grid.axis(param.key) != nullptr;
      });
      for (std::size_t i = 0; i < settings.size(); ++i) {
        if (settings[i].text != first.settings[i].text) differs[i] = true;
        if (settings[i].is_default) defaulted[i] = true;
      }
    }
    for (const Axis& axis : grid.axes()) columns.push_back(axis.key);
    for (std::size_t i = 0; i < first.settings.size(); ++i) {
      const Setting& setting = first.settings[i];
      if (grid.axis(setting.key) != nullptr) continue;
      if (setting.key == "max_duration" && differs[i]) {
        grows_at_some_points = true;
      } else if (differs[i] && defaulted[i]) {
        columns.push_back(setting.key);
        shown_settings.push_back(i);
      }
      if (!differs[i] && !setting.text.empty())
        constants.push_back(param_of(setting.key, setting.text, first.gigahertz));
    }
    constants.insert(constants.end(), shared_header.begin(), shared_header.end());
  }

  // A workload's defaults may tune the lock, and the experiment's own keys come first. If a `require` rules
  // out the two together, the default gives way at every point, so that the points stay comparable.
  static std::shared_ptr<State> with_fewest_ruled_out(const Node& file, const Overrides& overrides) {
    auto state = std::make_shared<State>(file, overrides, "");
    if (state->ruled_out == 0) return state;
    for (const std::string& param : state->grid.tuned_params()) {
      auto other = std::make_shared<State>(file, overrides, param);
      if (other->ruled_out >= state->ruled_out) continue;
      const std::string cause = "the workload's default for `lock." + param +
                                "` does not go with the keys that are set, so the lock keeps its own";
      other->warn_of({cause, cause});
      state = other;
    }
    return state;
  }

  // A `duration` that is written out is fixed, unless `max_duration` stands beside it.
  [[nodiscard]] std::vector<PointParam> constants_to_write() const {
    std::vector<PointParam> written = constants;
    std::erase_if(written,
                  [&](const PointParam& one) { return grows_at_some_points && one.key == "duration"; });
    return written;
  }

  Origin origin;
  std::string source;
  std::vector<std::string> sets;
  std::vector<std::string> warnings;
  std::vector<std::string> likely_mistakes;
  Node document;
  Grid grid;
  std::mutex building;
  PointBuilder builder{grid, origin};
  KeyEffects effects;
  std::string refusal;  // the first likely mistake that a user's own file is refused for
  std::size_t ruled_out = 0;
  std::string why_ruled_out;
  bool grows_at_some_points = false;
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
  if (name_or_path.empty()) return from_users_file(Node(), overrides, "");
  const std::string location = find_experiment(name_or_path);
  return from_users_file(read_yaml(location), overrides, name_or_path);
}

Experiment Experiment::from_text(const std::string& yaml, const Overrides& overrides,
                                 const std::string& file) {
  return from_users_file(parse_yaml(yaml, file), overrides, file);
}

Experiment Experiment::from_node(const Node& file, const Overrides& overrides, const std::string& source) {
  const auto state = State::with_fewest_ruled_out(file, overrides);
  if (state->ruled_out == state->grid.size()) throw InputError({}, state->why_ruled_out);
  state->source = source;
  for (const char* key : {"title", "description"}) static_cast<void>(state->document.text_at(key));
  state->resolved = resolve(state->document, state->origin, state->grid, state->constants_to_write(),
                            state->builder.own_lock_kinds());
  Experiment experiment(state);
  advice_of(experiment);
  for (const MetricTest& test : requirements_of(experiment))
    check_metric_name(test.metric, experiment, test.place);
  return experiment;
}

Experiment Experiment::from_users_file(const Node& file, const Overrides& overrides,
                                       const std::string& source) {
  Experiment experiment = from_node(file, overrides, source);
  State& state = *experiment.state_;
  if (state.origin == Origin::user && !state.refusal.empty()) throw InputError({}, state.refusal);
  // `--replica` replays one run of a larger experiment.
  if (overrides.is_one_of_many || overrides.replica) return experiment;
  const bool has_flags = !overrides.sets.empty() || !overrides.sweeps.empty() || overrides.case_name;
  for (const IdleKey& idle : state.effects.idle()) {
    if (state.origin != Origin::user && !idle.place.is_flag) continue;
    const InputError error(idle.place, idle.cause);
    if (idle.place.is_flag || !has_flags || is_idle_without_flags(file, idle.key)) throw InputError(error);
    state.warn_of({error.what(), idle.cause});
  }
  return experiment;
}

const KeyEffects& Experiment::key_effects() const {
  return state_->effects;
}

std::string Experiment::title() const {
  return state_->document.text_at("title");
}

std::string Experiment::description() const {
  return state_->document.text_at("description");
}

const std::vector<std::string>& Experiment::warnings() const {
  return state_->warnings;
}

const std::vector<std::string>& Experiment::likely_mistakes() const {
  return state_->likely_mistakes;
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
  return transformed(state_->grid.axes(), [](const Axis& axis) { return axis.values.size(); });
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
