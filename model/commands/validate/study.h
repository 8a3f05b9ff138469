#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/validate/reading.h"

// A file in configs/studies: published measurements, how each is simulated, and what counts as agreeing.
namespace spinlab {

struct Band {
  double least = 0;
  double most = 0;
};

struct Goal {
  std::string name;  // a sentence that says what is asked
  // Exactly one of these three says where a row's simulated figure should lie.
  std::optional<double> within;  // this share either side of the measurement
  std::optional<double> factor;  // this many times above or below it
  std::optional<Band> between;
  bool on_median = false;  // the rows' median error must be `within`, and not every row
  // Without `on_median`: the share of rows that must lie there, and how many times off the median row may be.
  double at_least = 1;
  std::optional<double> median_factor;
};

// Rivals whose measurements are over `apart` from each other should come out in the same order.
struct Ordering {
  std::string name;
  double apart = 0;
  double at_least = 0;
};

struct Row {
  std::string name;
  std::string rivals;  // equal for rows that differ only in their variant
  std::string unit;
  Band measured;      // one figure twice, the range of two, or no_value where only a direction was published
  std::string curve;  // the name without the value that varies
  std::string lock;   // the kind that cross-validation leaves out together; empty if the row takes no part
  std::string host;   // the real machine, if a bundled one only stands in for it
  bool fitted = false;  // a fit sees some row of its curve
  bool seen = false;    // a fit sees this very row
  bool quick = false;
  bool slow = false;
  std::optional<std::size_t> target;  // empty for a row that is shown but not graded
  std::string note;                   // why it misses, or is not graded
  Reading reading;
  Simulated simulated;

  [[nodiscard]] double measurement() const { return (measured.least + measured.most) / 2; }
  [[nodiscard]] double ratio() const { return simulated.value / measurement(); }
  [[nodiscard]] bool is_fairness() const {
    return reading.figure == "fairness" || reading.figure == "running_share";
  }
};

struct Study {
  std::string name;  // its file's
  std::string title;
  std::string description;
  std::vector<Goal> targets;
  std::vector<std::string> target_names;  // by which rows choose them
  std::optional<Ordering> ordering;
  std::vector<Row> rows;
};

Study read_study(const std::string& name, const Node& file);

// Those with these names, or with none, all. Throws an InputError for an unknown name.
std::vector<Study> load_studies(const std::vector<std::string>& names, const ProjectFiles& files);

// Fills in every row's `simulated`.
void simulate_rows(std::vector<Study>& studies, const ProjectFiles& files,
                   const ReadingOptions& options = {});

}  // namespace spinlab
