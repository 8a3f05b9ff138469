#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/document.h"
#include "experiment/point.h"
#include "settings/node.h"

namespace spinlab {

class KeyEffects;

inline constexpr const char* experiments_folder = "experiments";

// A loaded experiment. Loading builds every point once, so it throws the InputError for any bad input that
// can be found without running. Copies are cheap, and any thread may use one.
//
//   const Experiment experiment = Experiment::load("ttas", {.sets = {"threads=8"}});
//   const Point point = experiment.point(0);
//   const RunResult one = simulate(point.spec(point.replicas[0]));
//   const std::vector<Summary> all = run_all(experiment);  // runner.h
class Experiment {
 public:
  // A file, a bundled experiment's name, or "" for all the defaults.
  static Experiment load(const std::string& name_or_path, const Overrides& overrides = {});
  // `file` names the text in errors, and the paths in it are relative to that.
  static Experiment from_text(const std::string& yaml, const Overrides& overrides = {},
                              const std::string& file = "experiment");
  // For an experiment inside another kind of file, which may set one key for many machines: a key without
  // effect is no error here. `source` is what a replay command would run.
  static Experiment from_node(const Node& file, const Overrides& overrides = {},
                              const std::string& source = "");

  // If flags changed what these two describe, the title says so, and the description is withdrawn.
  [[nodiscard]] std::string title() const;
  [[nodiscard]] std::string description() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  // The warnings about the points themselves, without their places: results must not depend on paths.
  [[nodiscard]] const std::vector<std::string>& likely_mistakes() const;
  // Which of the keys that it sets change any point.
  [[nodiscard]] const KeyEffects& key_effects() const;
  // An experiment file that needs no other, with the overrides and the defaults written in.
  [[nodiscard]] const Node& resolved() const;

  [[nodiscard]] std::size_t size() const;
  // `changes` are plain or dotted keys, which apply last. Only they can make it throw an InputError.
  [[nodiscard]] Point point(std::size_t index, const std::vector<Node::Entry>& changes = {}) const;
  [[nodiscard]] Part part(std::size_t index, PartKind kind) const;  // as that point has it
  // The keys of every point's params: the axes, and then each default that differs between points.
  [[nodiscard]] const std::vector<std::string>& columns() const;
  // How many values each axis has. The last varies fastest from one point to the next.
  [[nodiscard]] std::vector<std::size_t> axis_sizes() const;
  // The parts' names, and the settings and `header` keys that all points share.
  [[nodiscard]] const std::vector<PointParam>& constants() const;

  [[nodiscard]] bool has_baseline() const { return baseline_of(0).has_value(); }
  [[nodiscard]] std::optional<std::size_t> baseline_of(std::size_t index) const;

  // The arguments, quoted for a shell, with which `spinlab run` or `trace` picks out one run.
  [[nodiscard]] std::string replay_arguments(std::size_t index, int replica) const;

 private:
  struct State;

  static Experiment from_users_file(const Node& file, const Overrides& overrides, const std::string& source);

  explicit Experiment(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

// The location (see bundle.h) of an experiment's file. Throws an InputError, with a suggestion.
std::string find_experiment(const std::string& name_or_path);

}  // namespace spinlab
