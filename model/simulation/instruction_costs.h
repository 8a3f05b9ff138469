#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulation/run_spec.h"

namespace spinlab {

// What an instruction does about earlier stores that are still in the store buffer.
enum class StoreWait : std::uint8_t {
  passes,          // a store joins them, a load overtakes them, and anything else ignores them
  after_releases,  // Arm's LDAR: it overtakes them, except for store-releases
  asks_early,      // it takes effect after them, but asks for its line at once
  waits,           // it does nothing until they have all taken effect
};

// What one instruction costs on one type of core, apart from waiting for lines.
struct InstructionCost {
  std::int32_t time = 0;  // 0 for those that are free, and for those whose operand is their time
  StoreWait stores = StoreWait::passes;
  bool looks_ahead = false;  // a load with something to find behind it

  // Such as a fence that only binds the compiler.
  [[nodiscard]] bool is_nothing() const { return time == 0 && stores == StoreWait::passes; }
};

// By pc. Memory orders have their effect here.
std::vector<InstructionCost> instruction_costs(const Program& program, Architecture architecture,
                                               const CoreCosts& costs);

// Why the machine cannot run the program; empty if it can.
std::string missing_instruction(const RunSpec& spec);

}  // namespace spinlab
