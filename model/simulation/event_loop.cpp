// The hot path: taking events, and running the CPUs and homes that they belong to.
#include <utility>

#include "simulation/execution.h"
#include "simulation/processors.h"

namespace spinlab {

inline void Processors::step(CpuState& cpu) {
  EventQueue& queue = world_.queue;
  bool polls = false;
  if (cpu.mode == CpuMode::parked) {
    const Picoseconds due = fast_forward_.catch_up(cpu);
    if (due > queue.now()) return queue.schedule(cpu.event, due);
    polls = fast_forward_.is_at_poll(cpu);
  }
  cpu.clock = queue.now();
  if (std::exchange(cpu.poll_missed, false) && fast_forward_.try_to_park_again(cpu))
    return memory_of(cpu).end_wait();
  if (cpu.awaits_stores) [[unlikely]] {
    cpu.awaits_stores = false;
    memory_of(cpu).end_wait();
  }
  switch (cpu.mode) {
    case CpuMode::away: return kernel_->line_arrived(cpu.id);
    case CpuMode::trapping: return enter_kernel(cpu);
    case CpuMode::running:
      if (cpu.interrupt_wanted) return enter_kernel(cpu);
      break;
    case CpuMode::working: cpu.mode = CpuMode::running; break;
    case CpuMode::in_wfe:
      // The wake-up uses the event up, so a second WFE waits.
      if (Monitor& monitor = world_.coherence.monitor(cpu.id);
          monitor.line != none && !world_.coherence.monitor_holds(cpu.id, monitor.line)) {
        monitor = {};
      }
      cpu.mode = CpuMode::running;
      break;
    case CpuMode::far_atomic:
      cpu.clock += cpu.costs->load;
      memory_of(cpu).end_miss(0);
      ++cpu.pc;
      break;
    default: break;
  }
  Execution execution(world_, fast_forward_, look_ahead_, script_, *kernel_, cpu);
  const Picoseconds began = cpu.clock;
  cpu.pc = interpret(world_.program.code.data(), cpu.pc, cpu.registers, execution);
  cpu.poll_missed = polls && cpu.mode == CpuMode::missed && cpu.clock == began;
}

inline void Processors::serve(LineId line) {
  const Service service = world_.coherence.serve(line);
  for (const Snoop& snoop : service.snoops) {
    for (const CpuId id : world_.coherence.cpus_of(snoop.core)) {
      CpuState& cpu = world_.cpus[id];
      if (cpu.mode == CpuMode::parked) {
        fast_forward_.notice_snoop(cpu, line, snoop);
      } else if (cpu.mode == CpuMode::in_wfe && snoop.next == LineState::invalid &&
                 world_.coherence.monitor(id).line == line) {
        end_wfe(cpu, world_.queue, snoop.lands);
      }
    }
  }
  if (service.answer_arrives == never) return;
  memory_of(world_.cpus[service.request.cpu]).receive(service);
}

[[gnu::flatten]] EventId Processors::run_until_control_event() {
  EventQueue& queue = world_.queue;
  const EventId first_home = world_.coherence.first_event();
  const EventId first_store_buffer = world_.cpus.front().store_event;
  const EventId first_cpu = world_.cpus.front().event;
  const EventId last_cpu = world_.cpus.back().event;
  const int thread_count = world_.thread_count();
  // A control event is always pending, so the queue never runs dry.
  while (finished_threads_ < thread_count) {
    if (world_.observer() != nullptr && world_.observer()->has_seen_enough(queue.now())) [[unlikely]]
      break;
    const EventId event = queue.pop();
    if (event > last_cpu) {
      kernel_->handle(event);
    } else if (event >= first_cpu) {
      step(world_.cpus[event - first_cpu]);
    } else if (event >= first_store_buffer) {
      memory_of(world_.cpus[event - first_store_buffer]).drain();
    } else if (event >= first_home) {
      serve(event - first_home);
    } else {
      return event;
    }
  }
  return none;
}

}  // namespace spinlab
