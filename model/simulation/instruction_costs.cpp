#include "simulation/instruction_costs.h"

#include <fmt/format.h>

#include <algorithm>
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
    case Hint::nop: return costs.loop_pass;
    case Hint::pause: break;
  }
  return costs.pause;
}

Picoseconds cost_of(const CoreCosts& costs, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::load: return costs.load;
    case Op::store:
    case Op::prefetch: return costs.store;
    case Op::swap: return costs.swap;
    case Op::cas: return costs.cas;
    case Op::fetch_add:
    case Op::fetch_and:
    case Op::fetch_or:
    case Op::fetch_xor: return costs.add;
    case Op::load_exclusive: return costs.load_exclusive;
    case Op::store_exclusive: return costs.store_exclusive;
    case Op::fence: return costs.fence;
    case Op::hint:
      return hint_cost(costs, static_cast<Hint>(instruction.target));
      // clang-format off
    case Op::work: case SPINLAB_ARITHMETIC_OPS: case SPINLAB_BRANCH_OPS: case SPINLAB_CONTROL_OPS:
    case SPINLAB_WAIT_OPS: case SPINLAB_KERNEL_CALL_OPS: case SPINLAB_QUERY_OPS: case SPINLAB_VERDICT_OPS:
    case SPINLAB_TALLY_OPS: case SPINLAB_BRACKET_OPS: break;
      // clang-format on
  }
  return 0;
}

// Only a sequentially consistent store or fence needs an instruction of its own, and every atomic is a fence.
InstructionCost on_x86(const CoreCosts& costs, const Instruction& instruction) {
  const Op op = instruction.op;
  const bool strongest = instruction.order == Order::seq_cst;
  const auto time = static_cast<std::int32_t>(cost_of(costs, instruction));
  if (op == Op::store && strongest) return {static_cast<std::int32_t>(costs.swap), StoreWait::waits};
  if (op == Op::fence && !strongest) return {};
  return {time, is_atomic(op) || op == Op::fence ? StoreWait::waits : StoreWait::passes};
}

bool is_barrier_hint(const Instruction& instruction) {
  const auto hint = static_cast<Hint>(instruction.target);
  return instruction.op == Op::hint && (hint == Hint::isb || hint == Hint::sb);
}

// Only an order that releases, or a barrier, has to wait for all earlier stores.
InstructionCost on_arm(const CoreCosts& costs, const Instruction& instruction) {
  const Op op = instruction.op;
  const bool releasing = writes_memory(op) && releases(instruction.order);
  Picoseconds time = cost_of(costs, instruction);
  if (op == Op::fence && instruction.order == Order::relaxed) return {};
  if (op == Op::store && !releasing && costs.relaxed_store > 0) time = costs.relaxed_store;
  if (is_atomic(op) && !releasing) time = std::max<Picoseconds>(time - costs.release, 1);
  StoreWait stores = is_atomic(op) || is_exclusive(op) ? StoreWait::asks_early : StoreWait::passes;
  if (op == Op::load && acquires(instruction.order)) stores = StoreWait::after_releases;
  if (op == Op::fence ? releases(instruction.order) : releasing && op != Op::store) stores = StoreWait::waits;
  if (is_barrier_hint(instruction)) stores = StoreWait::waits;
  return {static_cast<std::int32_t>(time), stores};
}

// Most loads that miss are polls, and a core that branches on one gets no further.
bool decides_next_branch(const Program& program, std::size_t load) {
  Register value = program.code[load].a;
  for (std::size_t pc = load + 1;; ++pc) {
    const Instruction& next = program.code[pc];
    if (next.b != value && next.c != value) return false;
    if (!is_arithmetic(next.op)) return is_conditional_jump(next.op);
    value = next.a;
  }
}

// Empty if the core has the instruction.
std::string_view lacked_by(const Machine& machine, const CoreCosts& costs, const Instruction& instruction) {
  constexpr std::array<std::string_view, 4> hint_names{"ISB", "SB", "YIELD", "PAUSE"};
  const Op op = instruction.op;
  if (op == Op::hint && static_cast<Hint>(instruction.target) != Hint::nop &&
      cost_of(costs, instruction) == 0)
    return hint_names.at(instruction.target);
  if (op == Op::wfe && costs.wfe_wake == 0) return "WFE";
  if (is_atomic(op) && !machine.has_lse) return "LSE atomics";
  if (is_exclusive(op) && cost_of(costs, instruction) == 0) {
    return "load- or store-exclusive";
  }
  return "";
}

}  // namespace

std::vector<InstructionCost> instruction_costs(const Program& program, Architecture architecture,
                                               const CoreCosts& costs) {
  std::vector<InstructionCost> by_pc(program.code.size());
  for (std::size_t pc = 0; pc < by_pc.size(); ++pc) {
    const Instruction& instruction = program.code[pc];
    InstructionCost& cost = by_pc[pc];
    cost = architecture == Architecture::x86 ? on_x86(costs, instruction) : on_arm(costs, instruction);
    if (instruction.op == Op::store && costs.store_buffer == 0) cost.stores = StoreWait::waits;
    cost.looks_ahead =
        instruction.op == Op::load && costs.misses_in_flight > 1 && !decides_next_branch(program, pc);
  }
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
