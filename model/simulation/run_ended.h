#pragma once

#include <stdexcept>
#include <string>

#include "simulation/run_result.h"

namespace spinlab {

// Unwinds a run that cannot go on. simulate() turns it into the result's status and reason.
class RunEnded : public std::runtime_error {
 public:
  RunEnded(RunStatus status, const std::string& reason) : std::runtime_error(reason), status_(status) {}

  [[nodiscard]] RunStatus status() const { return status_; }

 private:
  RunStatus status_;
};

}  // namespace spinlab
