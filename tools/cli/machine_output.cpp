#include "cli/machine_output.h"

#include "cli/console.h"
#include "commands/calibrate/handoff_meter.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

constexpr int most_simulated_pairs = 1000;

}  // namespace

void finish_calibration(Calibration calibration, const OutputFile& output, const std::string& format,
                        const std::string& preface) {
  const HandoffMeter meter(calibration.file);
  calibration.simulated = meter.errors(calibration.matrix, most_simulated_pairs);
  if (calibration.simulated.median > target_error && calibration.fitted.median <= target_error) {
    calibration.warnings.emplace_back(
        "simulated ping-pong misses the matrix, as the fit assumes atomics that run in the core's cache and "
        "are shorter than a transfer; see 'cas', 'hold', 'atomics_place' and 'exclusive_fetch'");
  }
  output.write(to_yaml(calibration.file));
  Printout printout = calibration_printout(calibration);
  if (!preface.empty()) printout.blocks.insert(printout.blocks.begin(), {Printout::Block::code, {preface}});
  print_as(format, printout.paragraph("Wrote " + output.path()));
  for (const std::string& warning : calibration.warnings) warn(warning);
}

}  // namespace spinlab
