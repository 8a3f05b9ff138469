#include "simulation/rehearsal.h"

namespace spinlab {
namespace {

// A longer pass has an inner loop, which can park on its own.
constexpr int longest_pass = 8192;

// An instruction that took no time could fall on either side of a simultaneous event.
bool spend(Pass& pass, int pc, Picoseconds time) {
  if (time <= 0 || time > second) return false;
  pass.period += time;
  if (pass.charges.size > 0 && pass.charges.items[pass.charges.size - 1].pc == pc) {
    pass.charges.items[pass.charges.size - 1].time += time;
    return true;
  }
  return pass.charges.add({pc, time});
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
    if (step != 0) as_guessed &= pass.strides.add({carried[n], step});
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
  pass.accesses.size = pass.charges.size = pass.strides.size = 0;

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
        if (i.op == Op::load_private || (is_access(i.op) && i.op != Op::store)) steps_[i.a] = 0;
      }
    }
    if (is_access(i.op)) {
      if (!try_access(i, cpu, monitor, pass) || !spend(pass, pc - 1, access_cost(*cpu.costs, i.op)))
        return false;
    } else if (is_conditional_jump(i.op)) {
      if (evaluate(i.op, r[i.b], r[i.c]) != 0) pc = i.target;
    } else if (i.op == Op::hint || i.op == Op::fence) {
      if (!spend(pass, pc - 1, delay_cost(*cpu.costs, i))) return false;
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
  // The pass is completed even then, so that a wrong guess at the steps gets corrected.
  pass.repeats = constant_steps ? tracker.alike_passes() : 1;
  return pass.period > 0 && monitor == world_.coherence.monitor(cpu.id);
}

inline bool Rehearsal::try_access(const Instruction& instruction, const CpuState& cpu, Monitor& monitor,
                                  Pass& pass) {
  const Op op = instruction.op;
  const LineId line = line_of(cpu.registers[instruction.b]);
  const Stimulus stimulus = op == Op::load || op == Op::load_exclusive ? Stimulus::read : Stimulus::write;
  const Picoseconds quiet_until = world_.coherence.quiet_until(cpu.core, line, stimulus);
  if (quiet_until <= cpu.clock) return false;
  if (is_atomic(op) && world_.machine.coherence.atomics_place == AtomicsPlace::far) return false;
  if (cpu.has_siblings && world_.coherence.sibling_write_visible_at(cpu.id, line) > cpu.clock) return false;
  pass.disturbed_at = std::min(pass.disturbed_at, quiet_until);

  const SharedMemory::Effect effect = world_.memory.effect_of(op, instruction, cpu.registers);
  if (effect.after != effect.before) return false;
  if (op == Op::store_exclusive && monitor != Monitor{line, false}) return false;
  if (op == Op::load_exclusive) monitor = {line, false};
  if (op == Op::store_exclusive) monitor = {};
  const Word result = op == Op::store_exclusive ? 1 : effect.before;
  if (op != Op::store) cpu.registers[instruction.a] = result;
  return pass.accesses.add({line, stimulus, pass.period, result});
}

}  // namespace spinlab
