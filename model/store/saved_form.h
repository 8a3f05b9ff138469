#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiment/summary.h"
#include "experiment/version.h"

// The lines of a file of saved runs: a heading, and then one JSON object for each run.
namespace spinlab {

// Shard i of n has the points, or the runs, whose index leaves i when divided by n.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] std::string name() const { return std::to_string(index) + "/" + std::to_string(count); }
};

// The indices of a shard's points, in order.
std::vector<std::size_t> points_of(const Shard& shard, std::size_t points);

// What resuming and `merge` need to know of the command that saved the runs.
struct RunsHeading {
  std::string command;
  std::string question;  // a digest of the experiment and of the flags that decide the results
  Shard shard;
  std::size_t points = 0;  // of the whole experiment, if the runs are its points
  int draws = 0;
  std::vector<std::string> only;
  std::string model{model_version()};
};

// Each line ends in a newline.
std::string saved_line(const RunsHeading& heading);
std::string saved_line(const Summary& summary);

// Nothing if spinlab did not write the line. A newer format is an InputError that names `file`.
std::optional<RunsHeading> heading_in(std::string_view line, const std::string& file);
// Nothing if the line, which comes without its newline, is torn or damaged.
std::optional<std::size_t> point_index_in(std::string_view line);
std::string digest_in(std::string_view line);
Summary summary_in(std::string_view line);

}  // namespace spinlab
