#include "simulation/fast_forward.h"

#include "program/interpreter.h"
#include "simulation/access.h"

namespace spinlab {
namespace {

// Parking for fewer passes costs more than it saves.
constexpr int fewest_passes = 3;

// The interpreter's host for the part of a pass that already lies in the past. Memory may have changed
// since, so accesses give what the rehearsal saw.
class Replay {
 public:
  Replay(World& world, CpuState& cpu, const Pass& pass)
      : world_(world), cpu_(cpu), next_access_(pass.accesses.data()) {}

  [[nodiscard]] Picoseconds due() const { return cpu_.clock + work_under_way_; }

  template <Op op>
  Flow access(const Instruction& instruction, int pc) {
    if (!begin(pc)) return Flow::stop_before;
    perform_access(op, instruction, next_access_++->found, cpu_.registers, world_.coherence.monitor(cpu_.id));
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
    cpu_.mode = CpuMode::working;
    work_under_way_ = time;
    return Flow::stop_after;
  }

  static bool repeat(const Instruction&, int) { return true; }

  // The rehearsal has shown that a pass has none of these.
  template <Op>
  static Flow bracket(const Instruction&, int) {
    return Flow::stop_before;
  }
  static Flow other(const Instruction&, int) { return Flow::stop_before; }
  static bool finish_operation(int) { return false; }
  [[noreturn]] static void fail(int) { throw std::logic_error("a replayed pass left its rehearsed path"); }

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
  if (cpu.interrupt_wanted || !cpu.stores.empty() || world_.queue.is_past(cpu.clock, cpu.event)) return false;
  if (!rehearsal_.finds_waiting(cpu, pc, pass) || pass.repeats < fewest_passes) return false;
  if (pass.disturbed_at < cpu.clock + pass.period) return false;

  // The last like pass runs for real, since the code after its last timed instruction may leave the loop.
  const __int128_t skippable = static_cast<__int128_t>(pass.repeats - 1) * pass.period;
  const bool ends = !pass.strides.empty() && skippable < never - cpu.clock;
  const Picoseconds wakes = std::min(pass.disturbed_at, ends ? cpu.clock + Picoseconds(skippable) : never);
  if (wakes != never) world_.queue.schedule(cpu.event, wakes);
  cpu.mode = CpuMode::parked;
  return true;
}

Picoseconds FastForward::catch_up(CpuState& cpu) {
  const Pass& pass = passes_[cpu.id];
  const Picoseconds behind = world_.queue.now() - cpu.clock;
  if (behind >= pass.period) skip(cpu, pass, behind / pass.period);
  cpu.mode = CpuMode::running;
  if (!world_.queue.is_past(cpu.clock, cpu.event)) return cpu.clock;
  Replay replay(world_, cpu, pass);
  cpu.pc = interpret(world_.program.code.data(), cpu.pc, cpu.registers, replay);
  return replay.due();
}

void FastForward::skip(CpuState& cpu, const Pass& pass, std::int64_t count) {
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

void FastForward::notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop) {
  const Pass& pass = passes_[cpu.id];
  for (const Pass::Access& access : pass.accesses) {
    if (access.line != line || world_.coherence.is_quiet_hit(snoop.next, access.event)) continue;
    Picoseconds wakes = snoop.lands;
    // With one access in the loop, nothing differs until it next comes round: waking then saves an event.
    if (pass.accesses.size() == 1) {
      const Picoseconds first = cpu.clock + access.offset;
      wakes = first + (std::max<Picoseconds>(0, wakes - first) + pass.period - 1) / pass.period * pass.period;
    }
    if (wakes < world_.queue.time_of(cpu.event)) world_.queue.schedule(cpu.event, wakes);
    return;
  }
}

bool FastForward::watches(const CpuState& cpu, LineId line) const {
  const Pass& pass = passes_[cpu.id];
  return cpu.mode == CpuMode::parked &&
         std::any_of(pass.accesses.begin(), pass.accesses.end(),
                     [line](const Pass::Access& access) { return access.line == line; });
}

}  // namespace spinlab
