#include "cli/machine_output.h"

#include "cli/console.h"
#include "commands/calibrate/handoff_meter.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

constexpr int most_simulated_pairs = 1000;

}  // namespace

void declare_machine_output(Command& command, std::string& path) {
  command.option("-o,--output", path, "FILE", "The machine file to write");
  command.require("--output");
}

void finish_calibration(Calibration calibration, const OutputFile& output) {
  const HandoffMeter meter(calibration.file);
  calibration.simulated = meter.errors(calibration.matrix, most_simulated_pairs);
  if (calibration.simulated.median > target_error && calibration.fitted.median <= target_error) {
    calibration.warnings.emplace_back(
        "simulated ping-pong misses the matrix, as the fit assumes atomics that run in the core's cache and "
        "are shorter than a transfer; see 'cas', 'hold', 'atomics_place' and 'exclusive_fetch'");
  }
  output.write(to_yaml(calibration.file));
  print(summary(calibration) + printable("Wrote " + output.path()) + "\n");
  for (const std::string& warning : calibration.warnings) tell("warning: " + warning);
}

}  // namespace spinlab
