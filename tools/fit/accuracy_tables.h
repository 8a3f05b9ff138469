#pragma once

#include <string>
#include <vector>

#include "fit/families/band_fit.h"
#include "output/printout.h"

// What is recorded of the model's accuracy: configs/accuracy.yaml, and the tables of docs/validation.md.
namespace spinlab {

// All but its last line, which has the QuickErrors.
std::string accuracy_file(const CrossValidation& result, const BandFit& band);

// Of the rows of `validate --quick` that take part in cross-validation.
struct QuickErrors {
  double median = 0;
  double mean_log = 0;  // about the mean size of the log errors, which moves less by chance

  static QuickErrors of(const std::vector<Row>& rows);
  // By more than a change of seed explains.
  [[nodiscard]] bool exceed(const QuickErrors& recorded) const {
    return median > recorded.median + 0.03 || mean_log > recorded.mean_log + 0.015;
  }
};

// The errors overall, for each host, and for each kind of lock.
Table error_table(const CrossValidation& result);

// Each family's values with their ranges, and which are at a bound.
Printout parameter_tables(const FamilyPlan& plan, const std::vector<FittedFamily>& fitted,
                          const ProjectFiles& files);

// The factor that the band allows either way, by cause and by the size of the family.
Table band_reaches(const BandTable& band);

// In Markdown: `old_table` as this last made it, or empty, with the lines of these studies made anew.
std::string target_table(const std::string& old_table, const std::vector<Study>& studies);

}  // namespace spinlab
