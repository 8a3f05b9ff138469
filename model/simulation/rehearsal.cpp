#include "simulation/rehearsal.h"

#include "simulation/access.h"

namespace spinlab {
namespace {

// A longer pass has an inner loop, which can park on its own.
constexpr int longest_pass = 8192;

template <class List>
bool append(List& list, const typename List::value_type& item) {
  if (list.size() == list.capacity()) return false;
  list.push_back(item);
  return true;
}

// An instruction that took no time could fall on either side of a simultaneous event.
bool spend(Pass& pass, int pc, Picoseconds time) {
  if (time <= 0 || time > second) return false;
  pass.period += time;
  if (!pass.charges.empty() && pass.charges.back().pc == pc) {
    pass.charges.back().time += time;
    return true;
  }
  return append(pass.charges, {pc, time});
}

}  // namespace

Rehearsal::Rehearsal(World& world)
    : world_(world),
      loop_at_(world.program.code.size(), none),
      saved_(world.program.registers.size()),
      steps_(world.program.registers.size()) {
  for (LoopShape& shape : find_loops(world.program)) {
    if (!shape.takes_time) continue;
    loop_at_[shape.last] = static_cast<int>(loops_.size());
    std::vector<Word> steps(shape.carried.size());
    loops_.push_back({std::move(shape), std::move(steps)});
  }
}

bool Rehearsal::finds_waiting(CpuState& cpu, int pc, Pass& pass) {
  if (loop_at_[pc] == none) return false;
  Loop& loop = loops_[loop_at_[pc]];
  if (loop.shape.carried.empty()) return walk<false>(loop.shape, cpu, pass);
  const Outcome outcome = try_steps(loop, cpu, pass);
  return (outcome == Outcome::other_steps ? try_steps(loop, cpu, pass) : outcome) == Outcome::waits;
}

// Walks the pass on the thread's own registers, and puts back those that matter.
Rehearsal::Outcome Rehearsal::try_steps(Loop& loop, CpuState& cpu, Pass& pass) {
  const std::vector<Register>& carried = loop.shape.carried;
  Word* r = cpu.registers;
  for (std::size_t n = 0; n < carried.size(); ++n) {
    saved_[n] = r[carried[n]];
    steps_[carried[n]] = loop.steps[n];
  }
  const bool completed = loop.counts ? walk<true>(loop.shape, cpu, pass) : walk<false>(loop.shape, cpu, pass);

  bool as_guessed = true;
  loop.counts = false;
  for (std::size_t n = 0; n < carried.size(); ++n) {
    const Word step = completed ? evaluate(Op::subtract, r[carried[n]], saved_[n]) : loop.steps[n];
    as_guessed &= step == loop.steps[n] && step == steps_[carried[n]];
    if (step != 0) as_guessed &= append(pass.strides, {carried[n], step});
    loop.steps[n] = step;
    loop.counts |= step != 0;
    r[carried[n]] = saved_[n];
  }
  for (const Register which : loop.shape.written) steps_[which] = 0;
  if (!completed) return Outcome::does_more;
  return as_guessed ? Outcome::waits : Outcome::other_steps;
}

template <bool counts>
bool Rehearsal::walk(const LoopShape& loop, CpuState& cpu, Pass& pass) {
  const Instruction* code = world_.program.code.data();
  Word* r = cpu.registers;
  Monitor monitor = world_.coherence.monitor(cpu.id);
  CounterTracker tracker;
  bool constant_steps = true;
  pass.period = pass.longest_work = 0;
  pass.disturbed_at = never;
  pass.accesses.clear();
  pass.charges.clear();
  pass.strides.clear();

  for (int pc = loop.first, left = longest_pass; pc != loop.last;) {
    if (pc > loop.last || --left == 0) return false;
    const Instruction& i = code[pc++];
    if constexpr (counts) {
      if (is_arithmetic(i.op) || is_conditional_jump(i.op)) {
        const auto step = tracker.step_of(i.op, {r[i.b], steps_[i.b]}, {r[i.c], steps_[i.c]});
        constant_steps &= step.has_value();
        if (is_arithmetic(i.op)) steps_[i.a] = step.value_or(0);
      } else {
        constant_steps &= (steps_[i.b] | steps_[i.c] | steps_[i.d]) == 0;
        if (has_result(i.op)) steps_[i.a] = 0;
      }
    }
    if (is_access(i.op)) {
      if (!try_access(i, cpu, monitor, pass) || !spend(pass, pc - 1, cpu.cost_at[pc - 1].time)) return false;
    } else if (is_conditional_jump(i.op)) {
      if (evaluate(i.op, r[i.b], r[i.c]) != 0) pc = i.target;
    } else if (i.op == Op::hint || i.op == Op::fence) {
      const InstructionCost cost = cpu.cost_at[pc - 1];
      if (!cost.is_nothing() && !spend(pass, pc - 1, cost.time)) return false;
    } else if (is_arithmetic(i.op)) {
      if ((i.op == Op::divide || i.op == Op::remainder) && r[i.c] == 0) return false;
      r[i.a] = evaluate(i.op, r[i.b], r[i.c]);
    } else if (i.op == Op::jump || i.op == Op::loop) {
      pc = i.target;
    } else if (i.op == Op::work) {
      if (!spend(pass, pc - 1, r[i.b])) return false;
      pass.longest_work = std::max(pass.longest_work, r[i.b]);
    } else if (i.op == Op::load_private) {
      r[i.a] = r[r[i.b]];
    } else {
      const bool harmless = (i.op == Op::check_index && r[i.b] >= 0 && r[i.b] < r[i.c]) ||
                            (i.op == Op::store_private && r[r[i.b]] == r[i.c]);
      if (!harmless) return false;
    }
  }
  const Op first = code[loop.first].op;
  const bool polls =
      pass.accesses.size() == 1 && (first == Op::load || is_atomic(first)) && !cpu.has_siblings;
  pass.poll = polls ? loop.first : none;
  // The pass is completed even then, so that a wrong guess at the steps gets corrected.
  pass.repeats = constant_steps ? tracker.alike_passes() : 1;
  return pass.period > 0 && monitor == world_.coherence.monitor(cpu.id);
}

inline bool Rehearsal::try_access(const Instruction& instruction, const CpuState& cpu, Monitor& monitor,
                                  Pass& pass) {
  const Op op = instruction.op;
  const LineId line = line_of(cpu.registers[instruction.b]);
  const CacheEvent event = cache_event_of(op);
  const Picoseconds quiet_until = world_.coherence.quiet_until(cpu.core, line, event);
  if (quiet_until <= cpu.clock) return false;
  if (is_atomic(op) && world_.machine.coherence.atomics_place == AtomicsPlace::far) return false;
  // Even a write that changes nothing delays a sibling.
  if (cpu.has_siblings && writes_memory(op)) return false;
  if (cpu.has_siblings && world_.coherence.sibling_write_visible_at(cpu.id, line) > cpu.clock) return false;
  pass.disturbed_at = std::min(pass.disturbed_at, quiet_until);

  if (op == Op::store_exclusive && monitor != Monitor{line, false}) return false;
  const Word found = world_.memory.read(cpu.registers[instruction.b], instruction.width);
  return perform_access(op, instruction, found, cpu.registers, monitor) == found &&
         append(pass.accesses, {line, event, pass.period, found});
}

}  // namespace spinlab
