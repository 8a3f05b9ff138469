#pragma once

#include <string>
#include <vector>

#include "settings/keys.h"
#include "settings/node.h"

// What is fitted to what. tools/fit/plan.yaml is the project's plan, and explains the keys.
namespace spinlab {

struct ConfigKey {
  std::string file;  // below configs/, without ".yaml": "machines/m1"
  std::string key;

  [[nodiscard]] std::string path() const { return "configs/" + file + ".yaml"; }
};

struct Parameter {
  ConfigKey home;
  std::vector<std::string> values;  // all that it may take, in order
  bool is_choice = false;           // they are words, and none is nearer than another
  int first_guess = 0;
  std::string keeps_sum_with;  // another time in the same file, which moves the other way
  std::vector<ConfigKey> carried_to;
  std::vector<std::string> only;  // in a plan of families: the families or machines that have it, if not all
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

// The keys that say which values a parameter may take, to which each kind of plan adds its own.
Keys<Parameter> parameter_value_keys();

std::vector<FitStage> read_plan(const Node& file);

}  // namespace spinlab
