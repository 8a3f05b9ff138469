#include "simulation/instruction_costs.h"

#include <fmt/format.h>

#include <array>

#include "program/opcodes.h"
#include "program/source_lines.h"

namespace spinlab {
namespace {

Picoseconds hint_cost(const CoreCosts& costs, Hint hint) {
  switch (hint) {
    case Hint::isb: return costs.isb;
    case Hint::sb: return costs.sb;
    case Hint::yield: return costs.yield;
    default: return costs.pause;
  }
}

Picoseconds cost_of(const CoreCosts& costs, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::load: return costs.load;
    case Op::store: return costs.store;
    case Op::swap: return costs.swap;
    case Op::cas: return costs.cas;
    case Op::load_exclusive: return costs.load_exclusive;
    case Op::store_exclusive: return costs.store_exclusive;
    case Op::fence: return costs.fence;
    case Op::hint: return hint_cost(costs, static_cast<Hint>(instruction.target));
    default: return is_atomic(instruction.op) ? costs.add : 0;
  }
}

// Empty if the core has the instruction.
std::string_view lacked_by(const Machine& machine, const CoreCosts& costs, const Instruction& instruction) {
  constexpr std::array<std::string_view, 4> hint_names{"ISB", "SB", "YIELD", "PAUSE"};
  const Op op = instruction.op;
  if (op == Op::hint && cost_of(costs, instruction) == 0) return hint_names.at(instruction.target);
  if (op == Op::wfe && costs.wfe_wake == 0) return "WFE";
  if (is_atomic(op) && !machine.has_lse) return "LSE atomics";
  if (is_exclusive(op) && cost_of(costs, instruction) == 0) {
    return "load- or store-exclusive";
  }
  return "";
}

}  // namespace

std::vector<Picoseconds> instruction_costs(const Program& program, const CoreCosts& costs) {
  std::vector<Picoseconds> by_pc;
  by_pc.reserve(program.code.size());
  for (const Instruction& instruction : program.code) by_pc.push_back(cost_of(costs, instruction));
  return by_pc;
}

std::string missing_instruction(const RunSpec& spec) {
  const Machine& machine = *spec.machine;
  std::vector<bool> checked(machine.core_types.size());
  for (const CpuId cpu : spec.cpus) {
    if (checked[machine.cpus[cpu].type]) continue;
    checked[machine.cpus[cpu].type] = true;
    for (int pc = 0; pc < static_cast<int>(spec.program->code.size()); ++pc) {
      const std::string_view lacked = lacked_by(machine, machine.costs_of(cpu), spec.program->code[pc]);
      if (lacked.empty()) continue;
      return fmt::format("this machine has no {}, which {} needs", lacked,
                         describe_instruction(*spec.program, pc));
    }
  }
  return "";
}

}  // namespace spinlab
