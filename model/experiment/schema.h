#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/part.h"

namespace spinlab {

// The JSON Schema of a part's files, or with no kind, of experiment files. It comes from the loader's key
// tables.
std::string json_schema(std::optional<PartKind> kind);

// The same for another kind of file, in which a key called `experiment` holds an experiment. A file has
// the keys of one of the forms.
std::string json_schema(const std::string& kind, const std::vector<TypeInfo>& forms);

}  // namespace spinlab
