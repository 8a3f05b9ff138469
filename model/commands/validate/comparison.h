#pragma once

#include <string>
#include <vector>

#include "commands/validate/study.h"

// What `validate` prints, for studies whose rows have been simulated.
namespace spinlab {

std::string comparison_table(const std::vector<Study>& studies);
std::string comparison_csv(const std::vector<Study>& studies);
std::string comparison_json(const std::vector<Study>& studies);
// `notices` say how the run differs from a plain one.
std::string comparison_page(const std::vector<Study>& studies, const std::vector<std::string>& notices);

}  // namespace spinlab
