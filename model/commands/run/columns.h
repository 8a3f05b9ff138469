#pragma once

#include <string>
#include <vector>

#include "output/table.h"
#include "store/results.h"

// The metrics that the table shows.
namespace spinlab {

struct MetricColumn {
  std::string name;  // as for metric_named
  Table::Column column;
  bool is_band = false;  // it shows the metric's band, and not its figure

  [[nodiscard]] Table::Cell cell(const Summary& point) const;
};

// The few that matter most, and one for each of the program's own roles, counters and timers.
std::vector<MetricColumn> usual_columns(const Results& results);
std::vector<MetricColumn> chosen_columns(const std::vector<std::string>& metrics);

// The metrics that `--columns A,B,C` names, in that order. Throws an InputError if no point could have one.
std::vector<std::string> read_columns(const std::string& flag, const Experiment& experiment);

}  // namespace spinlab
