#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/part.h"

namespace spinlab {

// A kind of thing that is bundled.
struct BundledKind {
  std::string name;
  std::string folder;
  std::optional<PartKind> part;
};

std::vector<BundledKind> bundled_kinds();

// Takes the singular or the plural. Throws an InputError.
BundledKind find_kind(const std::string& word);

}  // namespace spinlab
