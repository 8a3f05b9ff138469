#pragma once

#include <string>
#include <vector>

#include "commands/calibrate/latency_matrix.h"
#include "commands/calibrate/pair_errors.h"
#include "machine/machine.h"
#include "output/printout.h"
#include "settings/node.h"

namespace spinlab {

struct CalibrationRequest {
  LatencyMatrix matrix;
  std::string origin;  // of the matrix, for `sources` and errors
  Node like;           // the machine file that supplies whatever a matrix cannot show
  // If not empty, the matrix is of another machine, whose file then says that it borrowed from this one.
  std::string like_name;
  int sockets = 0;  // 0: as the matrix suggests
  int smt = 0;      // threads in each core, likewise
  std::vector<std::string>
      supplied;  // the dotted keys of `like` that the user gave, and that are not borrowed
};

// A larger median error earns a warning.
inline constexpr double target_error = 0.05;

struct FittedMachine {
  Node file;  // the measured line's home is its home 0
  Machine machine;
  Stretch stretch;
  std::vector<ClassFit> classes;
};

struct Calibration : FittedMachine {
  std::string like_name;  // as in the request
  LatencyMatrix matrix;   // that it was fitted to
  ErrorSummary fitted;
  // Of further fits, each without one pair of cores in five, on those pairs. The groupings that they choose
  // among come from the whole matrix, as a cluster of two shows in one pair only.
  ErrorSummary held_out;
  ErrorSummary simulated;  // for the caller to fill in, with a HandoffMeter
  std::vector<std::string> warnings;
};

// Throws an InputError if `like` is no machine, or the matrix does not show that many sockets or threads.
Calibration calibrate(const CalibrationRequest& request);

// What was found, how well it fits, and what was borrowed.
Printout calibration_printout(const Calibration& calibration);

}  // namespace spinlab
