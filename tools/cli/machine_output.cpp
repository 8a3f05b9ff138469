#include "cli/machine_output.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "analysis/calibration/handoff_meter.h"
#include "cli/console.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

namespace fs = std::filesystem;

constexpr int most_simulated_pairs = 1000;

// A failed write leaves the old file as it was. A pipe or a device is written to, never replaced.
void write_whole(const std::string& path, const std::string& text) {
  const bool replaceable = !fs::exists(path) || fs::is_regular_file(path);
  const std::string target = fs::is_regular_file(path) ? fs::canonical(path).string() : path;
  const std::string draft = replaceable ? target + ".draft" + std::to_string(getpid()) : target;
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (!file) {
    const std::system_error error(errno, std::generic_category(), "cannot write " + in_quotes(path));
    if (replaceable) fs::remove(draft);
    throw std::system_error(error);
  }
  if (replaceable) fs::rename(draft, target);
}

}  // namespace

void declare_machine_output(Command& command, std::string& path) {
  command.option("-o,--output", path, "FILE", "The machine file to write");
  command.require("--output");
}

void check_machine_output(const std::string& path) {
  if (path.empty() || fs::is_directory(path))
    throw InputError({"-o"}, in_quotes(path) + " is not a file's name");
  const fs::path folder = fs::absolute(path).parent_path();
  if (!fs::is_directory(folder)) throw InputError({"-o"}, "there is no folder " + in_quotes(folder.string()));
}

void finish_calibration(Calibration calibration, const std::string& path) {
  const HandoffMeter meter(Node::map({{"machine", calibration.file}, {"workload", "ping-pong"}}));
  calibration.simulated = meter.errors(calibration.matrix, most_simulated_pairs);
  if (calibration.simulated.median > target_error && calibration.fitted.median <= target_error) {
    calibration.warnings.emplace_back(
        "simulated ping-pong misses the matrix, as the fit assumes atomics that run in the core's cache and "
        "are "
        "shorter than a transfer; see 'cas', 'hold', 'atomics_place' and 'exclusive_fetch'");
  }
  write_whole(path, to_yaml(calibration.file));
  print(summary(calibration) + printable("Wrote " + path) + "\n");
  for (const std::string& warning : calibration.warnings) tell("warning: " + warning);
}

}  // namespace spinlab
