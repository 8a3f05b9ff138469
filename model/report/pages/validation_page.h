#pragma once

#include <optional>
#include <string>
#include <vector>

namespace spinlab {

struct ValidationPageRow {
  std::string study;
  std::string case_name;
  std::string unit;
  double measured = 0;
  double simulated = 0;               // NaN if the run gave no figure
  bool fitted = false;                // otherwise it is predicted
  std::optional<bool> within_target;  // empty for a row that is shown but not graded
  std::string note;
};

// The report.html of `validate --out`. `findings` are plain sentences, the headline first.
std::string validation_page(const std::vector<std::string>& findings,
                            const std::vector<ValidationPageRow>& rows);

}  // namespace spinlab
