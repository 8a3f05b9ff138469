#pragma once

#include <string>
#include <vector>

#include "settings/node.h"

// What students hand in.
namespace spinlab::grade {

// The paths, with each folder replaced by the files below it in order of name. Hidden files are left out.
// Throws an InputError for a folder that has none.
std::vector<std::string> submitted_files(const std::vector<std::string>& paths);

// The lock in a lock file, in an experiment such as the playground's download, or in a file of bare code. An
// experiment's other keys are ignored. Throws an InputError.
Node submitted_lock(const std::string& path);

}  // namespace spinlab::grade
