#pragma once

#include <string>
#include <string_view>

namespace spinlab {

// The one file that a command writes. It is checked when it is made, which should be before any long work.
class OutputFile {
 public:
  // Throws an InputError, at `flag`, if the path is no place for a file or is the command's `input`.
  OutputFile(const std::string& flag, std::string path, const std::string& input = "");

  [[nodiscard]] const std::string& path() const { return path_; }

  // If this fails, an old file stays as it was. A pipe or a device is written to, not replaced.
  void write(std::string_view text) const;

 private:
  std::string path_;
};

}  // namespace spinlab
