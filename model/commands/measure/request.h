#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/measure/repeats.h"
#include "experiment/experiment.h"

namespace spinlab::measure {

// What a command line says about the experiment.
struct Choice {
  std::string experiment;
  Overrides overrides;

  // As an emitted program records it: each word is a letter for its flag, a colon and the value.
  [[nodiscard]] std::vector<std::string> recorded() const;
  // What was recorded serves again, unless this chooses the points anew. This one's sets come last.
  [[nodiscard]] Choice after(const std::string& record) const;
};

// An experiment that can be loaded with one machine or another. Everything here may throw an InputError.
class Request {
 public:
  explicit Request(Choice choice);

  // Whether it chooses the "machine", say, for any point.
  [[nodiscard]] bool names(const std::string& part) const { return sets_for_any_point(document_, part); }
  [[nodiscard]] Experiment load() const { return load(file_); }
  [[nodiscard]] Experiment load_on(const Node& machine) const;

 private:
  [[nodiscard]] Experiment load(const Node& file) const;

  Choice choice_;
  Node file_;
  Node document_;  // with the overrides
};

// The experiment on the machine for which these repeats' program was written, if that still loads.
std::optional<Experiment> as_emitted(Choice given, const Repeat& repeat);

}  // namespace spinlab::measure
