#pragma once

#include <string>
#include <vector>

#include "settings/node.h"

// An experiment's title and description were written for its own settings, which flags can replace.
namespace spinlab {

// "machine=m1" for each key to which `folded` gives a value that `written` never had. Picking out some of the
// file's own points is no change, and nor is measuring them for longer or with other seeds.
std::vector<std::string> changes_between(const Node& written, const Node& folded);

// Adds the changes to the title, and withdraws the description, unless a flag gave that text too. A title
// that names a replaced value is withdrawn as well.
void mark_changes(const Node& written, Node& folded, const std::vector<std::string>& changes);

}  // namespace spinlab
