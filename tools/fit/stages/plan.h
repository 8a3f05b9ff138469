#pragma once

#include <string>
#include <vector>

#include "settings/node.h"

// What is fitted to what. tools/fit/plan.yaml is the project's plan, and explains the keys.
namespace spinlab {

struct ConfigKey {
  std::string file;  // without ".yaml": "machines/m1", below configs/, or "experiments/published/crc-loop"
  std::string key;

  [[nodiscard]] std::string path() const {
    return (file.starts_with("experiments/") ? "" : "configs/") + file + ".yaml";
  }
};

struct Parameter {
  ConfigKey home;
  std::vector<std::string> values;  // all that it may take, in order
  int first_guess = 0;
  std::vector<ConfigKey> carried_to;
};

struct FitStage {
  std::string name;
  std::string study;
  std::vector<std::string> cases{""};  // it sees the study's fitted rows whose names begin with one of these
  std::string evidence;
  std::vector<std::string> sets;
  int evaluations = 0;
  std::vector<Parameter> parameters;
  Place place;
};

std::vector<FitStage> read_plan(const Node& file);

}  // namespace spinlab
