#include "cli/kinds.h"

#include "commands/grade/exercise.h"
#include "experiment/experiment.h"
#include "experiment/input/bundle.h"

namespace spinlab {

std::vector<BundledKind> bundled_kinds() {
  std::vector<BundledKind> kinds;
  kinds.reserve(part_kinds.size() + 3);
  for (const PartKind kind : part_kinds) kinds.push_back({key_of(kind), folder_of(kind), kind});
  kinds.push_back({"experiment", experiments_folder});
  kinds.push_back({"lesson", lessons_folder});
  kinds.push_back({"exercise", grade::exercises_folder});
  return kinds;
}

BundledKind find_kind(const std::string& word) {
  std::vector<std::string> names;
  for (const BundledKind& kind : bundled_kinds()) names.push_back(kind.name);
  return bundled_kinds()[read_choice(word.ends_with('s') ? word.substr(0, word.size() - 1) : word, names)];
}

}  // namespace spinlab
