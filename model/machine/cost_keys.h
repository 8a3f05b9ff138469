#pragma once

#include "machine/machine.h"
#include "settings/keys.h"

namespace spinlab {

const Keys<CoreType>& core_type_keys();
const Keys<CoherenceRules>& coherence_keys();

// Throws an InputError, at a key of `file`, unless every core type has what its architecture needs.
void check_instructions(const Machine& machine, const Node& file);

}  // namespace spinlab
