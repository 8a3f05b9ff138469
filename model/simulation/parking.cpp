#include "simulation/parking.h"

#include "program/interpreter.h"
#include "simulation/access.h"

namespace spinlab {
namespace {

// The interpreter's host for the part of a pass that already lies in the past. Memory may have changed
// since, so accesses give what the rehearsal saw.
class Replay : public WaitingHost {
 public:
  Replay(World& world, CpuState& cpu, const Pass& pass)
      : world_(world), cpu_(cpu), next_access_(pass.accesses.data()), last_(pass.last) {}

  [[nodiscard]] Picoseconds due() const { return cpu_.clock + work_under_way_; }

  [[nodiscard]] bool repeat(const Instruction&, int pc) const { return pc != last_; }

  template <Op op>
  Flow access(const Instruction& instruction, int pc) {
    if (!begin(pc)) return Flow::stop_before;
    perform_access(op, instruction, next_access_++->found, cpu_.registers, cpu_.monitor);
    cpu_.clock += cpu_.cost_at[pc].time;
    return Flow::go_on;
  }

  Flow delay(const Instruction&, int pc) {
    if (cpu_.cost_at[pc].is_nothing()) return Flow::go_on;
    if (!begin(pc)) return Flow::stop_before;
    cpu_.clock += cpu_.cost_at[pc].time;
    return Flow::go_on;
  }

  Flow work(const Instruction& instruction, int pc) {
    if (!begin(pc)) return Flow::stop_before;
    const Picoseconds time = cpu_.registers[instruction.b];
    world_.progress.note_delay(time);
    if (world_.queue.is_past(cpu_.clock + time, cpu_.event)) {
      cpu_.clock += time;
      return Flow::go_on;
    }
    cpu_.enter(CpuMode::working);
    work_under_way_ = time;
    return Flow::stop_after;
  }

 private:
  bool begin(int pc) {
    if (!world_.queue.is_past(cpu_.clock, cpu_.event)) return false;
    world_.time.charge(cpu_.id, pc, cpu_.clock);
    return true;
  }

  World& world_;
  CpuState& cpu_;
  const Pass::Access* next_access_;
  int last_;
  Picoseconds work_under_way_ = 0;
};

// The interpreter's host for the arithmetic before a pass's first timed instruction.
struct UpToPoll : WaitingHost {
  template <Op>
  static Flow access(const Instruction&, int) {
    return Flow::stop_before;
  }
  static Flow delay(const Instruction&, int) { return Flow::go_on; }  // such a fence costs nothing
  static Flow work(const Instruction&, int) { return Flow::stop_before; }
};

// With one access in the loop, nothing differs until it next comes round: waking only then saves an event.
Picoseconds first_difference(const CpuState& cpu, const Pass& pass, Picoseconds disturbed_at) {
  if (pass.accesses.size() != 1 || disturbed_at == never) return disturbed_at;
  const Picoseconds first = cpu.clock + pass.accesses.front().offset;
  return first +
         (std::max<Picoseconds>(0, disturbed_at - first) + pass.period - 1) / pass.period * pass.period;
}

}  // namespace

bool Parking::try_to_park(CpuState& cpu) {
  const Pass& pass = pass_of(cpu);
  if (pass.disturbed_at < cpu.clock + pass.period) return false;
  Picoseconds wakes = first_difference(cpu, pass, pass.disturbed_at);
  if (!pass.strides.empty()) wakes = std::min(wakes, cpu.clock + pass.skippable_passes() * pass.period);
  if (wakes != never) world_.queue.schedule(cpu.event, wakes);
  cpu.enter(CpuMode::parked);
  return true;
}

void Parking::notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop) {
  const Pass& pass = pass_of(cpu);
  for (const Pass::Access& access : pass.accesses) {
    if (access.line != line || world_.caches.is_quiet_hit(snoop.next, access.event)) continue;
    const Picoseconds wakes = first_difference(cpu, pass, snoop.lands);
    if (wakes < world_.queue.time_of(cpu.event)) world_.queue.schedule(cpu.event, wakes);
    return;
  }
}

Picoseconds Parking::catch_up(CpuState& cpu) {
  const Pass& pass = pass_of(cpu);
  const Picoseconds behind = world_.queue.now() - cpu.clock;
  if (behind >= pass.period) skip(cpu, behind / pass.period);
  cpu.enter(CpuMode::running);
  if (!world_.queue.is_past(cpu.clock, cpu.event)) return cpu.clock;
  Replay host(world_, cpu, pass);
  cpu.pc = interpret(world_.program.code.data(), cpu.pc, cpu.registers, host);
  return host.due();
}

void Parking::skip(CpuState& cpu, std::int64_t count) {
  const Pass& pass = pass_of(cpu);
  const int last_pc = pass.charges.back().pc;
  world_.time.charge(cpu.id, last_pc, cpu.clock);
  for (const Pass::Charge& charge : pass.charges)
    world_.time.add_skipped_time(charge.pc, count * charge.time);
  for (const Pass::Stride& stride : pass.strides) {
    Word& counter = cpu.registers[stride.counter];
    counter = evaluate(Op::add, counter, evaluate(Op::multiply, stride.step, count));
  }
  cpu.clock += count * pass.period;
  world_.time.start_charging(cpu.id, last_pc, cpu.clock);
  world_.progress.note_delay(pass.longest_work);
  skipped_passes_ += count;
}

void Parking::run_to_poll(CpuState& cpu) {
  UpToPoll host;
  if (cpu.pc != pass_of(cpu).poll)
    cpu.pc = interpret(world_.program.code.data(), cpu.pc, cpu.registers, host);
}

}  // namespace spinlab
