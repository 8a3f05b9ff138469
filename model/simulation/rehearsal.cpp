#include "simulation/rehearsal.h"

#include <algorithm>
#include <optional>

#include "program/interpreter.h"
#include "simulation/access.h"

namespace spinlab {
namespace {

// A longer pass has an inner loop, which can park on its own.
constexpr int longest_pass = 8192;
// A poll that will miss is seldom worth a long rehearsal.
constexpr int longest_pass_after_a_miss = 64;

template <class List>
bool append(List& list, const typename List::value_type& item) {
  if (list.size() == list.capacity()) return false;
  list.push_back(item);
  return true;
}

// The registers from outside a loop that it reads, apart from constants. Nothing if it uses private arrays.
std::optional<std::vector<Register>> inputs_of(const Program& program, const LoopShape& loop,
                                               const std::vector<bool>& is_variable) {
  std::vector<Register> inputs;
  for (int pc = loop.first; pc < loop.last; ++pc) {
    const Instruction& i = program.code[pc];
    if (i.op == Op::load_private || i.op == Op::store_private) return std::nullopt;
    for (const Register which : {i.b, i.c, i.d}) {
      if (is_variable[which] && !std::ranges::binary_search(loop.written, which) &&
          std::ranges::count(inputs, which) == 0)
        inputs.push_back(which);
    }
    if (inputs.size() > std::tuple_size_v<decltype(Pass::inputs)>) return std::nullopt;
  }
  return inputs;
}

}  // namespace

// The interpreter's host for one pass on the side. It stops at anything that would change the world.
class Rehearsal::Walk : public WaitingHost {
 public:
  Walk(Rehearsal& rehearsal, const Loop& loop, const CpuState& cpu, Pass& pass)
      : rehearsal_(rehearsal),
        world_(rehearsal.world_),
        steps_(rehearsal.steps_.data()),
        loop_(loop),
        cpu_(cpu),
        pass_(pass),
        r_(cpu.registers),
        monitor_(cpu.monitor) {}

  // Whether the pass comes round to the top.
  bool run() {
    pass_.last = loop_.shape.last;
    pass_.period = pass_.longest_work = 0;
    pass_.disturbed_at = never;
    pass_.poll = pass_.loop = none;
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
    const auto address = static_cast<int>(r_[instruction.b]);
    const LineId line = line_of(address);
    if (!cpu_.stores.empty()) {
      const auto [must_leave, source] =
          cpu_.stores.bypass(address, instruction.width, cpu_.cost_at[pc].stores);
      if (op != Op::load || must_leave > 0) return Flow::stop_before;
      if (source != nullptr)
        return perform(op, instruction, pc, StoreQueue::forward(*source, address, instruction.width));
    }
    const Picoseconds quiet_until = world_.caches.quiet_until(cpu_.core, line, cache_event_of(op));
    const AtomicsPlace place = is_atomic(op) ? world_.machine.coherence.atomics_place : AtomicsPlace::near;
    const bool polls = (op == Op::load || is_atomic(op)) && pass_.period == 0 &&
                       place == AtomicsPlace::near && !cpu_.cost_at[pc].looks_ahead && cpu_.stores.empty();
    pass_.poll = polls ? pc : none;
    pass_.disturbed_at = std::min(pass_.disturbed_at, quiet_until);
    if (pass_.disturbed_at <= cpu_.clock) {
      if (!polls) return Flow::stop_before;
      instructions_left_ = longest_pass_after_a_miss;
    }
    if (place == AtomicsPlace::far) return Flow::stop_before;
    if (op == Op::store_exclusive && monitor_ != Monitor{line, false}) return Flow::stop_before;
    return perform(op, instruction, pc, world_.memory.read(address, instruction.width));
  }

  Flow delay(const Instruction&, int pc) {
    const InstructionCost cost = cpu_.cost_at[pc];
    if (cost.stores == StoreWait::waits && !cpu_.stores.empty()) return Flow::stop_before;
    return cost.is_nothing() ? Flow::go_on : spend(pc, cost.time);
  }

  Flow work(const Instruction& instruction, int pc) {
    pass_.longest_work = std::max(pass_.longest_work, r_[instruction.b]);
    return spend(pc, r_[instruction.b]);
  }

  // An inner loop that carries nothing from pass to pass would go round for ever.
  [[nodiscard]] bool repeat(const Instruction&, int pc) const {
    return !rehearsal_.may_wait(pc) || !rehearsal_.loops_[rehearsal_.loop_at_[pc]].shape.carried.empty();
  }

 private:
  Flow perform(Op op, const Instruction& access, int pc, Word found) {
    const auto address = static_cast<int>(r_[access.b]);
    const bool only_waits = perform_access(op, access, found, r_, monitor_) == found &&
                            append(pass_.accesses, {line_of(address), address, access.width,
                                                    cache_event_of(op), pass_.period, found});
    return only_waits ? spend(pc, cpu_.cost_at[pc].time) : Flow::stop_before;
  }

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

  const Rehearsal& rehearsal_;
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
      passes_(world.spec.cpus.size() + 1),
      pass_of_(world.cpus.size()),
      spare_(&passes_.back()),
      saved_(world.program.registers.size()),
      steps_(world.program.registers.size()) {
  for (std::size_t n = 0; n < world.spec.cpus.size(); ++n) pass_of_[world.spec.cpus[n]] = &passes_[n];
  std::vector<bool> is_variable(world.program.registers.size());
  is_variable[Program::thread_id_register] = true;
  for (const Instruction& instruction : world.program.code) {
    if (has_result(instruction.op)) is_variable[instruction.a] = true;
  }
  std::vector<int> innermost_from(world.program.code.size(), none);
  for (const LoopShape& shape : find_loops(world.program)) {
    if (!shape.takes_time) continue;
    loop_at_[shape.last] = static_cast<int>(loops_.size());
    const auto inputs = shape.carried.empty() ? inputs_of(world.program, shape, is_variable) : std::nullopt;
    loops_.push_back({.shape = shape,
                      .steps = std::vector<Word>(shape.carried.size()),
                      .inner = innermost_from[shape.first],
                      .is_repeatable = inputs.has_value(),
                      .inputs = inputs.value_or(std::vector<Register>())});
    if (innermost_from[shape.first] == none) innermost_from[shape.first] = loop_at_[shape.last];
  }
}

const Pass* Rehearsal::find_waiting(CpuState& cpu, int pc) {
  const int inner = loops_[loop_at_[pc]].inner;
  return (inner != none && waits_in(inner, cpu)) || waits_in(loop_at_[pc], cpu) ? pass_of_[cpu.id] : nullptr;
}

bool Rehearsal::waits_in(int index, CpuState& cpu) {
  if (is_as_before(index, cpu)) return true;
  Loop& loop = loops_[index];
  Outcome outcome = try_steps(loop, cpu, *spare_);
  if (outcome == Outcome::other_steps) outcome = try_steps(loop, cpu, *spare_);
  if (outcome != Outcome::waits) return false;
  if (loop.is_repeatable && spare_->poll != none) {
    spare_->loop = index;
    for (std::size_t n = 0; n < loop.inputs.size(); ++n) spare_->inputs[n] = cpu.registers[loop.inputs[n]];
  }
  std::swap(spare_, pass_of_[cpu.id]);
  return true;
}

inline bool Rehearsal::is_as_before(int loop, const CpuState& cpu) {
  Pass& pass = *pass_of_[cpu.id];
  if (pass.loop != loop || !cpu.stores.empty()) return false;
  const Word* input = pass.inputs.data();
  for (const Register which : loops_[loop].inputs) {
    if (*input++ != cpu.registers[which]) return false;
  }
  const Pass::Access& poll = pass.accesses.front();
  pass.disturbed_at = world_.caches.quiet_until(cpu.core, poll.line, poll.event);
  return world_.memory.read(poll.address, poll.width) == poll.found;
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
  if (!carried.empty()) {
    for (const Register which : loop.shape.written) steps_[which] = 0;
  }
  if (!completed) return Outcome::does_more;
  return as_guessed ? Outcome::waits : Outcome::other_steps;
}

}  // namespace spinlab
