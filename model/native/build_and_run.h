#pragma once

#include <functional>
#include <string>

namespace spinlab::native {

// Builds a source_file() with $CXX, or else c++, runs it, and returns what it printed. `on_line` is told how
// many lines that is so far. No file or process is left, even if a signal then ends this process.
// Throws std::runtime_error if the compiler or the program fails.
std::string build_and_run(const std::string& source, const std::function<void(int)>& on_line = {});

}  // namespace spinlab::native
