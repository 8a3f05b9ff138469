#pragma once

#include <string>
#include <vector>

#include "simulation/run_spec.h"

namespace spinlab {

// What each instruction of the program costs on one type of core, apart from waiting for lines. It is 0 for
// those that are free, and for those whose operand is their time.
std::vector<Picoseconds> instruction_costs(const Program& program, const CoreCosts& costs);

// Why the machine cannot run the program; empty if it can.
std::string missing_instruction(const RunSpec& spec);

}  // namespace spinlab
