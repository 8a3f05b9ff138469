// The hot path: taking events, and running the CPUs and homes that they belong to.
#include "simulation/processors.h"

namespace spinlab {

[[gnu::flatten, gnu::noinline]] void Processors::step(CpuState& cpu) {
  EventQueue& queue = world_.queue;
  if (cpu.mode == CpuMode::parked) {
    const Picoseconds due = fast_forward_.parking.catch_up(cpu);
    if (due > queue.now()) return queue.schedule(cpu.event, due);
  }
  if (cpu.mode == CpuMode::polling) return fast_forward_.pollers.wake(cpu);
  cpu.clock = queue.now();
  switch (cpu.mode) {
    case CpuMode::away: return kernel_->line_arrived(cpu.id);
    case CpuMode::trap_draining:
      world_.end_stall(cpu, queue.now());
      cpu.enter(CpuMode::trapping);
      [[fallthrough]];
    case CpuMode::trapping: return enter_kernel(cpu);
    case CpuMode::draining:
      world_.end_stall(cpu, queue.now());
      cpu.enter(CpuMode::running);
      [[fallthrough]];
    case CpuMode::running:
      if (cpu.owes_interrupt()) return enter_kernel(cpu);
      break;
    case CpuMode::in_wfe:
      // The wake-up uses the event up, so a second WFE waits.
      if (cpu.monitor.line != none && !world_.monitor_holds(cpu, cpu.monitor.line)) cpu.monitor = {};
      [[fallthrough]];
    case CpuMode::working: cpu.enter(CpuMode::running); break;
    case CpuMode::far_atomic:
      cpu.clock += cpu.costs->load;
      memory_.misses.end_stall(cpu);
      ++cpu.pc;
      break;
    case CpuMode::missed:
    case CpuMode::following:
    case CpuMode::parked:
    case CpuMode::polling: break;
  }
  execution_.run(cpu);
}

// For a CPU that does not poll the line.
inline void Processors::notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop) {
  if (cpu.mode == CpuMode::parked) {
    fast_forward_.parking.notice_snoop(cpu, line, snoop);
  } else if (cpu.mode == CpuMode::in_wfe && snoop.next == LineState::invalid && cpu.monitor.line == line) {
    end_wfe(cpu, world_.queue, snoop.lands);
  }
}

template <Smt smt>
void Processors::deliver(const Snoop& snoop, LineId line) {
  CpuState* const first = world_.first_cpu_of_core[snoop.core];
  CpuState* poller = nullptr;
  CpuState* cpu = first;
  do {
    if (!Pollers::polls(*cpu, line)) {
      notice_snoop(*cpu, line, snoop);
    } else if (poller == nullptr) {
      poller = cpu;
    }
    cpu = cpu->next_sibling;
  } while (smt == Smt::on && cpu != first);
  if (poller != nullptr) fast_forward_.pollers.notice_snoop<smt>(*poller, line, snoop);
}

template <Smt smt>
void Processors::answer(CpuState& requester, LineId line, const Service& service) {
  if (Pollers::polls(requester, line) && requester.poll.asks &&
      fast_forward_.pollers.receive<smt>(requester, line, service.answer_arrives))
    return;
  memory_.misses.receive(requester, line, service.answer_arrives);
  if (service.request.kind != RequestKind::far_atomic) [[likely]]
    return;
  const Instruction& atomic = world_.program.code[requester.pc];
  memory_.perform(requester, atomic.op, atomic, requester.pc, true);
}

// One turn of a line's home, and any more that follow before another event.
template <Smt smt>
void Processors::serve(LineId line) {
  Homes& homes = world_.homes;
  homes.begin_turns(line);
  do {
    const Service& service = homes.serve();
    CpuState& requester = world_.cpus[service.request.cpu];
    // A monitor must not mistake the new copy for the one that it was watching.
    if (has_exclusives_ && !service.had_copy) {
      const auto check_monitor = [line](CpuState& cpu) { cpu.monitor.lost |= cpu.monitor.line == line; };
      check_monitor(requester);
      requester.for_each_sibling(check_monitor);
    }
    for (const Snoop& snoop : service.snoops) deliver<smt>(snoop, line);
    homes.end_snoops();
    if (service.answer_arrives != never) answer<smt>(requester, line, service);
  } while (homes.goes_on());
}

template <Smt smt>
[[gnu::flatten, gnu::noinline]] EventId Processors::take_events() {
  EventQueue& queue = world_.queue;
  const EventId first_home = world_.homes.first_event();
  const EventId first_store_buffer = world_.cpus.front().store_event;
  const EventId first_cpu = world_.cpus.front().event;
  const EventId last_cpu = world_.cpus.back().event;
  const Observer* const observer = world_.observer();
  // A control event is always pending, so the queue never runs dry.
  while (observer == nullptr || !observer->has_seen_enough(queue.now())) {
    const EventId event = queue.pop();
    if (event < first_store_buffer) {
      if (event < first_home) return event;
      serve<smt>(event - first_home);
    } else if (event <= last_cpu) {
      CpuState& cpu = world_.cpus[event - (event < first_cpu ? first_store_buffer : first_cpu)];
      if (event < first_cpu) {
        const Picoseconds goes_on = memory_.store_buffers.drain(cpu);
        if (goes_on == never || !queue.skip_to(goes_on, cpu.event)) continue;
      }
      step(cpu);
      if (unfinished_threads_ == 0) break;
    } else {
      kernel_->handle(event);
    }
  }
  return none;
}

EventId Processors::run_until_control_event() {
  return std::ranges::any_of(world_.cpus, &CpuState::has_siblings) ? take_events<Smt::on>()
                                                                   : take_events<Smt::off>();
}

}  // namespace spinlab
