#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/time.h"
#include "settings/keys.h"

namespace spinlab {

class Experiment;

// An experiment's `advice`. Its one sweep is a change, from the first value to the second. One case is the
// reader's own system, and each of the others alters one thing about it.
struct Advice {
  struct Case {
    std::string name;
    std::string says;
    Place place;
    std::size_t before = 0;  // the index of its point before the change

    [[nodiscard]] std::size_t after() const { return before + 1; }
  };
  // The phase that follows the own case's.
  struct Later {
    Case phase;
    std::string after_ops;  // the metric that says for how many operations the first phase lasts
    std::vector<Picoseconds> spans;
  };

  Case own;
  double tolerance = 0;
  std::optional<Later> later;
  std::vector<Case> facts;
  std::vector<Case> cures;
};

const Keys<Advice>& advice_keys();

// Whether an experiment's file sweeps one key, over two values.
bool sweeps_one_pair(const Node& file);

// Empty if it has none. Throws an InputError if the advice does not suit the experiment.
std::optional<Advice> advice_of(const Experiment& experiment);

}  // namespace spinlab
