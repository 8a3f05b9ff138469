#include "simulation/fast_forward.h"

#include "program/interpreter.h"
#include "simulation/access.h"

namespace spinlab {
namespace {

// The interpreter's host for the part of a pass that already lies in the past. Memory may have changed
// since, so accesses give what the rehearsal saw.
class Replay : public WaitingHost {
 public:
  Replay(World& world, CpuState& cpu, const Pass& pass)
      : world_(world), cpu_(cpu), next_access_(pass.accesses.data()) {}

  [[nodiscard]] Picoseconds due() const { return cpu_.clock + work_under_way_; }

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
  Picoseconds work_under_way_ = 0;
};

}  // namespace

bool FastForward::try_to_park(CpuState& cpu, int pc) {
  Pass& pass = passes_[cpu.id];
  if (cpu.owes_interrupt() || !cpu.stores.empty() || world_.queue.is_past(cpu.clock, cpu.event)) return false;
  if (!rehearsal_.finds_waiting(cpu, pc, pass) || pass.repeats < fewest_passes) return false;
  if (pass.disturbed_at < cpu.clock + pass.period) return false;
  park(cpu, pass);
  return true;
}

Picoseconds FastForward::replay(CpuState& cpu) {
  Replay host(world_, cpu, passes_[cpu.id]);
  cpu.pc = interpret(world_.program.code.data(), cpu.pc, cpu.registers, host);
  return host.due();
}

bool FastForward::watches(const CpuState& cpu, LineId line) const {
  const Pass& pass = passes_[cpu.id];
  return cpu.mode == CpuMode::parked &&
         std::any_of(pass.accesses.begin(), pass.accesses.end(),
                     [line](const Pass::Access& access) { return access.line == line; });
}

}  // namespace spinlab
