#include "simulation/rehearsal.h"

#include "program/interpreter.h"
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

}  // namespace

// The interpreter's host for one pass on the side. It stops at anything that would change the world.
class Rehearsal::Walk : public WaitingHost {
 public:
  Walk(Rehearsal& rehearsal, const Loop& loop, const CpuState& cpu, Pass& pass)
      : world_(rehearsal.world_),
        steps_(rehearsal.steps_.data()),
        loop_(loop),
        cpu_(cpu),
        pass_(pass),
        r_(cpu.registers),
        monitor_(cpu.monitor) {}

  // Whether the pass comes round to the top.
  bool run() {
    pass_.period = pass_.longest_work = 0;
    pass_.disturbed_at = never;
    pass_.accesses.clear();
    pass_.charges.clear();
    pass_.strides.clear();
    const int stopped_at = interpret(world_.program.code.data(), loop_.shape.first, r_, *this);
    // The pass is completed even without constant steps, so that a wrong guess at them gets corrected.
    pass_.repeats = constant_steps_ ? tracker_.alike_passes() : 1;
    return stopped_at == loop_.shape.last && pass_.period > 0 && monitor_ == cpu_.monitor;
  }

  bool allows(const Instruction& i, int pc) {
    if (pc >= loop_.shape.last || --instructions_left_ == 0) return false;
    if (loop_.counts) follow_counters(i);
    if (i.op == Op::divide || i.op == Op::remainder) return r_[i.c] != 0;
    if (i.op == Op::check_index) return r_[i.b] >= 0 && r_[i.b] < r_[i.c];
    return i.op != Op::store_private || r_[r_[i.b]] == r_[i.c];
  }

  template <Op op>
  Flow access(const Instruction& instruction, int pc) {
    const LineId line = line_of(r_[instruction.b]);
    const Picoseconds quiet_until = world_.caches.quiet_until(cpu_.core, line, cache_event_of(op));
    if (quiet_until <= cpu_.clock) return Flow::stop_before;
    if (is_atomic(op) && world_.machine.coherence.atomics_place == AtomicsPlace::far)
      return Flow::stop_before;
    // Even a write that changes nothing delays a sibling.
    if (cpu_.has_siblings && (writes_memory(op) || world_.sibling_write_visible_at(cpu_, line) > cpu_.clock))
      return Flow::stop_before;
    if (op == Op::store_exclusive && monitor_ != Monitor{line, false}) return Flow::stop_before;
    pass_.disturbed_at = std::min(pass_.disturbed_at, quiet_until);
    const Word found = world_.memory.read(r_[instruction.b], instruction.width);
    const bool only_waits = perform_access(op, instruction, found, r_, monitor_) == found &&
                            append(pass_.accesses, {line, cache_event_of(op), pass_.period, found});
    return only_waits ? spend(pc, cpu_.cost_at[pc].time) : Flow::stop_before;
  }

  Flow delay(const Instruction&, int pc) {
    return cpu_.cost_at[pc].is_nothing() ? Flow::go_on : spend(pc, cpu_.cost_at[pc].time);
  }

  Flow work(const Instruction& instruction, int pc) {
    pass_.longest_work = std::max(pass_.longest_work, r_[instruction.b]);
    return spend(pc, r_[instruction.b]);
  }

 private:
  void follow_counters(const Instruction& i) {
    if (is_arithmetic(i.op) || is_conditional_jump(i.op)) {
      const auto step = tracker_.step_of(i.op, {r_[i.b], steps_[i.b]}, {r_[i.c], steps_[i.c]});
      constant_steps_ &= step.has_value();
      if (is_arithmetic(i.op)) steps_[i.a] = step.value_or(0);
    } else {
      constant_steps_ &= (steps_[i.b] | steps_[i.c] | steps_[i.d]) == 0;
      if (has_result(i.op)) steps_[i.a] = 0;
    }
  }

  // An instruction that took no time could fall on either side of a simultaneous event.
  Flow spend(int pc, Picoseconds time) {
    if (time <= 0 || time > second) return Flow::stop_before;
    pass_.period += time;
    if (pass_.charges.empty() || pass_.charges.back().pc != pc)
      return append(pass_.charges, {pc, time}) ? Flow::go_on : Flow::stop_before;
    pass_.charges.back().time += time;
    return Flow::go_on;
  }

  const World& world_;
  Word* steps_;
  const Loop& loop_;
  const CpuState& cpu_;
  Pass& pass_;
  Word* r_;
  Monitor monitor_;
  CounterTracker tracker_;
  bool constant_steps_ = true;
  int instructions_left_ = longest_pass;
};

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
  if (loop.shape.carried.empty()) return Walk(*this, loop, cpu, pass).run();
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
  const bool completed = Walk(*this, loop, cpu, pass).run();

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

}  // namespace spinlab
