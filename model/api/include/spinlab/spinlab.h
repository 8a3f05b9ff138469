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

// The flags of `spinlab sensitivity`.
struct SensitivityOptions {
  Options run;
  std::vector<std::string> only;  // "machine.coherence"
  std::optional<int> draws;
};

// A figure as the experiment has it, and the least and most that plausible keys make of it. NaN if it has
// none.
struct Spread {
  double nominal = 0;
  double low = 0;
  double high = 0;
};

// The least and most that one key makes of the speedup, or of the rate at a baseline or a point without one.
struct KeyInfluence {
  std::string key;
  double low = 0;
  double high = 0;
};

struct SensitivityPoint {
  PointResult nominal;  // as `run` gives it
  Spread ops_per_s;
  std::optional<Spread> speedup;
  std::string verdict;             // "holds" or "fragile"; empty without a sound speedup
  std::vector<KeyInfluence> keys;  // those that move the answer most come first
};

struct SensitivityResult {
  std::vector<SensitivityPoint> points;
  std::vector<std::string> warnings;
  std::string json;  // as `spinlab sensitivity --format json` prints it
};

SensitivityResult run_sensitivity(const std::string& name_or_path, const SensitivityOptions& options = {});
SensitivityResult run_sensitivity_yaml(const std::string& yaml, const SensitivityOptions& options = {});

// The flags of `spinlab search`. It needs exactly one of the four goals.
struct SearchOptions {
  Options run;
  std::vector<std::string> vary;  // "lock.max_pauses=16..16384"
  std::optional<std::string> maximize;
  std::optional<std::string> minimize;
  std::vector<std::string> match;    // "ops_per_s=250k"
  std::optional<std::string> until;  // "speedup<0.7"
  std::vector<std::string> require;  // "fairness>=0.9"
  std::optional<std::string> tolerance;
  int budget = 0;  // 0 suits it to the keys
};

struct SearchResult {
  std::optional<std::map<std::string, std::string>> found;  // each varied key's value, as in `params`
  std::vector<PointResult> points;                          // under that setting, on fresh seeds
  std::vector<std::string> notes;                           // such as that a key is at the end of its range
  std::vector<std::string> warnings;
  std::string json;  // as `spinlab search --format json` prints it
};

SearchResult run_search(const std::string& name_or_path, const SearchOptions& options);
SearchResult run_search_yaml(const std::string& yaml, const SearchOptions& options);

// Such as "1.0.0".
std::string version();

}  // namespace v1
}  // namespace spinlab
