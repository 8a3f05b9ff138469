#pragma once

#include <string>

#include "experiment/part.h"

// Text that is equal for two inputs only if they give the same run, however each was written.
namespace spinlab {

std::string fingerprint_of(const Node& value, const TypeInfo& type);
std::string fingerprint_of(const Part& part);
std::string fingerprint_of(const PartSource& source);

}  // namespace spinlab
