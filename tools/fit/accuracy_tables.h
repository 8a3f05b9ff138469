#pragma once

#include <string>
#include <vector>

#include "commands/validate/accuracy.h"
#include "experiment/band.h"
#include "fit/families/cross_validation.h"
#include "output/printout.h"

// The tables of docs/validation.md.
namespace spinlab {

// Over the rows that are times or ratios, not fairness.
ErrorSummary errors_of(const std::vector<Curve>& curves);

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
