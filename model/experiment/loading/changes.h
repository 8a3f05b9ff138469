#pragma once

#include "settings/node.h"

// An experiment's title and description were written for its own settings, which flags can replace.
namespace spinlab {

// Adds their changes to the title, and withdraws the description, unless a flag gave that text too. A title
// that names a replaced value is withdrawn as well.
void mark_changes(const Node& written, Node& folded);

}  // namespace spinlab
