#pragma once

#include <string>
#include <vector>

#include "commands/validate/study.h"
#include "output/printout.h"

// What `validate` prints, for studies whose rows have been simulated.
namespace spinlab {

// It refers to the studies.
Printout validation_printout(const std::vector<Study>& studies);
// `notices` say how the run differs from a plain one.
std::string comparison_page(const std::vector<Study>& studies, const std::vector<std::string>& notices);

}  // namespace spinlab
