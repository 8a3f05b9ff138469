#include "simulation/look_ahead.h"

#include <algorithm>

#include "simulation/access.h"

namespace spinlab {
namespace {

// About the reorder buffer of a server core.
constexpr int instructions_ahead = 256;

}  // namespace

[[gnu::flatten]] const LookAhead::Wants& LookAhead::lines_wanted(const CpuState& cpu, int pc) {
  cpu_ = &cpu;
  ++round_;
  load_missed_ = false;
  wants_.clear();
  for (int left = instructions_ahead; left > 0 && pc != none; --left)
    pc = follow(world_.program.code[pc], pc);
  return wants_;
}

int LookAhead::follow(const Instruction& instruction, int pc) {
  const Op op = instruction.op;
  const std::optional<Word> b = value_of(instruction.b);
  const std::optional<Word> c = value_of(instruction.c);
  switch (kind_of(op)) {
    case OpKind::arithmetic:
      if ((op == Op::divide || op == Op::remainder) && c == 0) return none;
      set(instruction.a, b && c ? std::optional(evaluate(op, *b, *c)) : std::nullopt);
      return pc + 1;
    case OpKind::branch:
      if (!b || !c) return none;
      return evaluate(op, *b, *c) != 0 ? instruction.target : pc + 1;
    case OpKind::jump: return op == Op::next_operation ? none : instruction.target;
    case OpKind::local:
      if (!b || (op == Op::check_index && (*b < 0 || *b >= c.value_or(0)))) return none;
      if (op == Op::load_private) set(instruction.a, value_of(*b));
      if (op == Op::store_private) set(*b, c);
      return pc + 1;
    case OpKind::access: return access(instruction) ? pc + 1 : none;
    case OpKind::bracket:
    case OpKind::tally: return pc + 1;
    case OpKind::delay:
    case OpKind::wait:
    case OpKind::kernel_call:
    case OpKind::query:
    case OpKind::verdict: break;
  }
  return none;
}

bool LookAhead::access(const Instruction& instruction) {
  const std::optional<Word> address = value_of(instruction.b);
  const bool loads = instruction.op == Op::load;
  if (!address || (!loads && instruction.op != Op::store)) return false;
  // A store asks for its line only when it retires, which is after every earlier load.
  if (!loads && load_missed_) return true;

  if (loads) {
    const auto at = static_cast<int>(*address);
    if (const BufferedStore* source = cpu_->stores.bypass(at, instruction.width, StoreWait::passes).source) {
      set(instruction.a, StoreQueue::forward(*source, at, instruction.width));
      return true;
    }
  }
  const LineId line = line_of(*address);
  const bool hits = world_.caches.would_hit(cpu_->core, line, cache_event_of(instruction.op));
  if (loads) {
    load_missed_ |= !hits;
    set(instruction.a, hits ? std::optional(world_.memory.read(*address, instruction.width)) : std::nullopt);
  }
  if (!hits && std::ranges::none_of(wants_, [line](const Want& want) { return want.line == line; })) {
    wants_.push_back({line, loads ? RequestKind::share : RequestKind::own});
  }
  return static_cast<int>(wants_.size()) < cpu_->costs->misses_in_flight;
}

}  // namespace spinlab
