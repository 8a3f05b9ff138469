#pragma once

#include "program/bytecode.h"

namespace spinlab::checker {

// Replaces each word that is only ever accessed in disjoint parts by those parts, which keep its name. They
// are separate objects to C11, and the search handles whole words in far fewer states than mixed sizes.
void split_words(Program& program, int threads);

}  // namespace spinlab::checker
