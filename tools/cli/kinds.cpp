#include "cli/kinds.h"

#include "commands/grade/exercise.h"
#include "engine/transformed.h"
#include "experiment/experiment.h"
#include "experiment/input/bundle.h"

namespace spinlab {

std::vector<BundledKind> bundled_kinds() {
  std::vector<BundledKind> kinds =
      transformed(part_kinds, [](PartKind kind) { return BundledKind{key_of(kind), folder_of(kind), kind}; });
  kinds.push_back({"experiment", experiments_folder});
  kinds.push_back({"lesson", lessons_folder});
  kinds.push_back({"exercise", grade::exercises_folder});
  return kinds;
}

BundledKind find_kind(const std::string& word) {
  const std::vector<std::string> names = transformed(bundled_kinds(), &BundledKind::name);
  return bundled_kinds()[read_choice(word.ends_with('s') ? word.substr(0, word.size() - 1) : word, names)];
}

}  // namespace spinlab
