#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// The whole of spinlab's public C++ interface. It needs C++17, and any thread may call it.
namespace spinlab {
// Keeps these names apart from the library's private ones.
inline namespace v1 {

// Bad input, or a failure of the host. what() is the message that the command line would print.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The flags of `spinlab run`.
struct Options {
  std::vector<std::string> sets;    // "threads=8"
  std::vector<std::string> sweeps;  // "lock=tas,ttas"
  std::optional<std::string> case_name;
  std::optional<int> replica;
  int jobs = 0;  // host threads; 0 is one for each CPU
};

// Names and values are those of the JSON results. A metric that is null there is left out here.
struct PointResult {
  std::map<std::string, std::string> params;  // times as numbers of ns
  std::string status;                         // "ok", "broken", "panic" or "unsupported"
  std::string reason;                         // unless it is ok
  std::string regime;                         // if it is ok: "steady", "unsettled" or "bistable"
  std::map<std::string, double> metrics;
  std::map<std::string, std::map<std::string, double>> locks;  // each lock's own metrics
  // Of the program's own roles, counters and timers, by their names in CSV: "roles.reader.ops_per_s".
  std::map<std::string, double> own_metrics;
  std::map<std::string, std::string> notes;  // by kind, such as "starved": why a figure may mislead
};

struct ExperimentResult {
  std::vector<PointResult> points;
  std::vector<std::string> warnings;
  std::string json;  // as `spinlab run --format json` prints it
};

// Runs a file, a bundled experiment, or with "" the defaults. A lock that breaks is a status, not an Error.
ExperimentResult run_experiment(const std::string& name_or_path, const Options& options = {});

// Runs an experiment's text. Paths in it are relative to the working directory.
ExperimentResult run_yaml(const std::string& yaml, const Options& options = {});

// Such as "1.0.0".
std::string version();

}  // namespace v1
}  // namespace spinlab
