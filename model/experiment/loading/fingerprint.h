#pragma once

#include <string>

#include "experiment/part.h"

// Text that is equal for two inputs only if they give the same run, however each was written.
namespace spinlab {

std::string fingerprint_of(const Node& value, const TypeInfo& type);
// A saved part has the defaults of its day written out, and keeps its fingerprint when later keys are added.
std::string fingerprint_of(const Part& machine_or_kernel, bool is_saved_by_1_0 = false);
std::string fingerprint_of(const PartSource& source);

}  // namespace spinlab
