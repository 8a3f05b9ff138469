#pragma once

#include <string>

#include "numerics/loss.h"
#include "settings/node.h"

// How far the model is from published measurements, as tools/fit/run last found.
namespace spinlab {

inline constexpr const char* accuracy_path = "configs/accuracy.yaml";

// The errors of the rows of `validate --quick` that take part in cross-validation.
struct QuickErrors {
  double median = 0;
  double mean_log = 0;  // about the mean size of the log errors, which moves less by chance
};

// How often the band held, for hosts that neither the machines' fit nor its own had seen.
struct BandRecord {
  int points = 0;
  double inside = 0;        // a share
  double median_reach = 1;  // the factor that it allowed either way
};

struct RecordedAccuracy {
  ErrorSummary fitted;
  ErrorSummary lock_left_out;
  ErrorSummary host_left_out;
  BandRecord rate_band;
  BandRecord speedup_band;
  QuickErrors quick;
};

RecordedAccuracy read_accuracy(const Node& file);
std::string accuracy_file(const RecordedAccuracy& accuracy);

// From the bundled file.
const RecordedAccuracy& recorded_accuracy();

std::string accuracy_sentence(const RecordedAccuracy& accuracy = recorded_accuracy());
std::string band_sentence(const RecordedAccuracy& accuracy = recorded_accuracy());

// Whether the errors have grown by more than a change of seed explains.
bool is_worse(const QuickErrors& now, const QuickErrors& recorded);

}  // namespace spinlab
