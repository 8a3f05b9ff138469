#include "simulation/look_ahead.h"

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
  const Value b = value_of(instruction.b);
  switch (kind_of(op)) {
    case OpKind::arithmetic: {
      const Value c = value_of(instruction.c);
      if ((op == Op::divide || op == Op::remainder) && c.known && c.word == 0) return none;
      const bool known = b.known && c.known;
      set(instruction.a, known ? evaluate(op, b.word, c.word) : 0, known);
      return pc + 1;
    }
    case OpKind::branch: {
      const Value c = value_of(instruction.c);
      if (!b.known || !c.known) return none;
      return evaluate(op, b.word, c.word) != 0 ? instruction.target : pc + 1;
    }
    case OpKind::jump: return op == Op::next_operation ? none : instruction.target;
    case OpKind::local: {
      if (!b.known) return none;
      const Value c = value_of(op == Op::load_private ? b.word : instruction.c);
      if (op == Op::check_index) return c.known && b.word >= 0 && b.word < c.word ? pc + 1 : none;
      set(op == Op::load_private ? instruction.a : b.word, c.word, c.known);
      return pc + 1;
    }
    case OpKind::access: return b.known && access(instruction, static_cast<int>(b.word)) ? pc + 1 : none;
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

bool LookAhead::access(const Instruction& instruction, int address) {
  const bool loads = instruction.op == Op::load;
  if (!loads && instruction.op != Op::store) return false;
  // A store asks for its line only when it retires, which is after every earlier load.
  if (!loads && load_missed_) return true;
  if (loads) {
    if (const BufferedStore* source =
            cpu_->stores.bypass(address, instruction.width, StoreWait::passes).source) {
      set(instruction.a, StoreQueue::forward(*source, address, instruction.width), true);
      return true;
    }
  }

  const LineId line = line_of(address);
  const bool hits = world_.caches.would_hit(cpu_->core, line, loads ? CacheEvent::read : CacheEvent::write);
  if (loads) {
    load_missed_ |= !hits;
    set(instruction.a, world_.memory.read(address, instruction.width), hits);
  }
  bool wanted = !hits;
  for (const Want& want : wants_) wanted &= want.line != line;
  if (wanted) wants_.push_back({line, loads ? RequestKind::share : RequestKind::own});
  return static_cast<int>(wants_.size()) < cpu_->costs->misses_in_flight;
}

}  // namespace spinlab
