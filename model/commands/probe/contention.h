#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/probe/suite.h"

namespace spinlab::probe {

struct ContentionFit {
  std::string summary;  // a few lines
  std::vector<std::string> warnings;
};

struct FitOptions {
  int jobs = 0;
  bool is_unstable = false;  // the host's figures were, so that what is fitted to them is only an estimate
  std::function<void(double done)> progress;  // from 0 to 1
};

// Fits the contention keys of a machine file, and writes each one's source and range there. Those that the
// observations cannot decide stay as they are.
ContentionFit fit_contention(Node& file, const std::vector<SuitePoint>& observations,
                             const FitOptions& options = {});

}  // namespace spinlab::probe
