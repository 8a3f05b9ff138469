#include "simulation/pollers.h"

namespace spinlab {

bool Pollers::try_to_start(CpuState& cpu, const Pass& pass) {
  const Pass::Access& access = pass.accesses.front();
  const Picoseconds lost_at = pass.disturbed_at;
  // A hit that changes the copy's state is no miss, and a line that is on its way needs no request.
  if (lost_at == 0 && world_.caches.would_hit(cpu.core, access.line, access.event)) return false;
  if (lost_at != never && cpu.mshrs->find(access.line, world_.queue.now()) != nullptr) return false;
  CpuState* asker = nullptr;
  if (cpu.has_siblings) {
    for (CpuState* sibling : cpu.core_cpus) {
      if (!polls(*sibling, access.line)) continue;
      if (sibling->poll.event != access.event || is_arriving(*sibling)) return false;
      if (sibling->poll.asks) asker = sibling;
    }
  }

  const bool counts = !pass.strides.empty();
  cpu.poll = {.line = access.line,
              .address = access.address,
              .found = access.found,
              .period = pass.period,
              .first_use = cpu.cost_at[pass.poll].time,
              .width = access.width,
              .event = access.event,
              .counts = counts,
              .most_passes = counts ? pass.skippable_passes() : 0,
              .resumes_at = cpu.clock};
  if (lost_at != never && !foresee_miss(cpu, lost_at)) return false;
  cpu.enter(CpuMode::polling);
  if (lost_at == never) {
    if (counts) wake_at_last_pass(cpu);
    return true;
  }
  if (asker != nullptr) {
    if (std::pair(asker->poll.misses_at, asker->event) < std::pair(cpu.poll.misses_at, cpu.event)) return true;
    world_.homes.withdraw(asker->id, access.line);
    asker->poll.asks = false;
  }
  send_ahead(cpu);
  return true;
}

void Pollers::wake(CpuState& cpu) {
  for_each_poller(cpu, cpu.poll.line, [&](CpuState& poller) { wake_one(poller); });
}

void Pollers::wake_one(CpuState& cpu) {
  EventQueue& queue = world_.queue;
  const Poll& poll = cpu.poll;
  const int poll_pc = parking_.pass_of(cpu).poll;
  const bool arriving = is_arriving(cpu);
  const bool missed = !arriving && queue.is_past(poll.misses_at, cpu.event);
  if (poll.asks && !missed) world_.homes.withdraw(cpu.id, poll.line);

  // No window's edge has passed since it parked, so the accounts come out the same with all stalls first.
  const std::int64_t passes = missed ? poll.passes_at_miss : poll.passes;
  const Picoseconds reached = arriving ? poll.last_missed_at : missed ? poll.misses_at : poll.resumes_at;
  world_.meter.count_requests(poll.line, cpu.clock, poll.requests + (missed && poll.asks ? 1 : 0));
  if (const Picoseconds stalled = reached - cpu.clock - passes * poll.period; stalled > 0) {
    world_.time.charge(cpu.id, poll_pc, cpu.clock);
    world_.begin_stall(cpu, poll.line, poll_pc);
    cpu.clock += stalled;
    world_.end_stall(cpu, cpu.clock);
  }
  if (passes > 0) parking_.skip(cpu, passes);
  if (!arriving && !missed) return queue.schedule(cpu.event, parking_.catch_up(cpu));

  parking_.run_to_poll(cpu);
  world_.time.charge(cpu.id, poll_pc, cpu.clock);
  world_.begin_stall(cpu, poll.line, poll_pc);
  const bool asked = arriving ? poll.last_asked : poll.asks;
  cpu.enter(asked ? CpuMode::missed : CpuMode::following);
  if (asked && cpu.mshrs->find(poll.line, queue.now()) == nullptr)
    cpu.mshrs->open({poll.line, poll.first_use, arriving ? poll.resumes_at : never});
  if (arriving) queue.schedule(cpu.event, poll.resumes_at);
}

}  // namespace spinlab
