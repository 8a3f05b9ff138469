#include "experiment/input/bundle.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/units.h"

namespace spinlab {

std::vector<std::string> bundled_names(std::string_view folder) {
  constexpr std::string_view suffix = ".yaml";
  const std::string prefix = std::string(folder) + "/";
  std::vector<std::string> names;
  for (const EmbeddedFile& file : bundled_files()) {
    if (!file.path.starts_with(prefix) || !file.path.ends_with(suffix)) continue;
    if (folder != lessons_folder && file.path.starts_with(std::string(lessons_folder) + "/")) continue;
    names.emplace_back(file.path.substr(prefix.size(), file.path.size() - prefix.size() - suffix.size()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::optional<std::string> find_bundled(std::string_view folder, std::string_view name) {
  for (const std::string& known : bundled_names(folder)) {
    if (lower_case(known) == lower_case(name))
      return fmt::format("{}{}/{}.yaml", bundled_prefix, folder, known);
  }
  return std::nullopt;
}

}  // namespace spinlab
