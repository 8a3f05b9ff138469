#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "experiment/summary.h"

// The lines of points.jsonl: a heading, and then one JSON object for each point.
namespace spinlab {

// Shard i of n has the points whose index leaves i when divided by n.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] std::string name() const { return std::to_string(index) + "/" + std::to_string(count); }
};

struct SavedHeading {
  std::string model;       // model_version()
  std::string experiment;  // the digest of experiment.yaml
  std::size_t points = 0;  // of the whole experiment
  Shard shard;
};

// Each line ends in a newline.
std::string saved_line(const SavedHeading& heading);
std::string saved_line(const Summary& summary);

// Nothing if spinlab did not write the line. A newer format is an InputError that names `file`.
std::optional<SavedHeading> heading_in(std::string_view line, const std::string& file);
// Nothing if the line, which comes without its newline, is torn or damaged.
std::optional<std::size_t> point_index_in(std::string_view line);
Summary summary_in(std::string_view line);

}  // namespace spinlab
