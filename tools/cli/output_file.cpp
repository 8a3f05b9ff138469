#include "cli/output_file.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "settings/input_error.h"

namespace spinlab {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& flag, std::string path, const std::string& input)
    : path_(std::move(path)) {
  const auto refuse = [&](const std::string& cause) { throw InputError({flag + " " + path_}, cause); };
  std::error_code absent;
  if (path_.empty() || fs::is_directory(path_, absent)) refuse("expected the name of a file");
  if (!fs::is_directory(fs::absolute(path_).parent_path(), absent)) refuse("its folder does not exist");
  if (fs::equivalent(path_, input, absent)) refuse("this would overwrite the input");
}

void OutputFile::write(std::string_view text) const {
  const bool in_place = fs::exists(path_) && !fs::is_regular_file(path_);
  const std::string target = in_place ? path_ : fs::weakly_canonical(path_).string();
  const std::string draft = in_place ? target : target + ".draft" + std::to_string(getpid());
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (!file) {
    const int cause = errno;
    std::error_code absent;
    if (!in_place) fs::remove(draft, absent);
    throw std::system_error(cause, std::generic_category(), "cannot write '" + path_ + "'");
  }
  if (!in_place) fs::rename(draft, target);
}

}  // namespace spinlab
