#pragma once

#include <string>
#include <vector>

#include "store/results.h"

// The metrics that the table shows.
namespace spinlab {

struct MetricColumn {
  std::string name;  // as for metric_named
  std::string heading;
  int dropped_at = 0;      // when the table is too wide, 1 goes first; 0 always stays
  bool is_chosen = false;  // by the user, and so shown even if it is empty

  [[nodiscard]] std::string cell(const Summary& point) const;
};

// The few that matter most, and one for each of the program's own roles, counters and timers.
std::vector<MetricColumn> usual_columns(const Results& results);

// The metrics that `--columns A,B,C` names, in that order. Throws an InputError if no point could have one.
std::vector<std::string> read_columns(const std::string& flag, const Experiment& experiment);

}  // namespace spinlab
