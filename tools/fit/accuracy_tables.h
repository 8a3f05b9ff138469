#pragma once

#include <string>
#include <vector>

#include "commands/validate/accuracy.h"
#include "fit/families/cross_validation.h"

// The tables of docs/validation.md, in Markdown.
namespace spinlab {

// Over the rows that are times or ratios, not fairness.
ErrorSummary errors_of(const std::vector<RowBlock>& blocks);

// The errors overall, for each host, and for each kind of lock.
std::string error_tables(const CrossValidation& result);

// Each family's values with their ranges, and which are at a bound.
std::string parameter_table(const FamilyPlan& plan, const std::vector<FittedFamily>& fitted);

// `table` as this last made it, or empty, with the lines of these studies made anew.
std::string target_table(const std::string& table, const std::vector<Study>& studies);

}  // namespace spinlab
