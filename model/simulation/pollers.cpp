#include "simulation/pollers.h"

namespace spinlab {

bool Pollers::try_to_start(CpuState& cpu, const Pass& pass) {
  const Pass::Access& access = pass.accesses.front();
  const Picoseconds lost_at = pass.disturbed_at;
  // A hit that changes the copy's state is no miss, and a line that is on its way needs no request.
  if (lost_at == 0 && world_.caches.would_hit(cpu.core, access.line, access.event)) return false;
  if (lost_at != never && cpu.mshrs->find(access.line, world_.queue.now()) != nullptr) return false;
  const RequestKind request = plain_request_for(access.event);
  CpuState* asker = nullptr;
  for (CpuState* sibling = cpu.next_sibling; sibling != &cpu; sibling = sibling->next_sibling) {
    if (!polls(*sibling, access.line)) continue;
    if (sibling->poll.request != request || is_arriving(*sibling)) return false;
    if (sibling->poll.asks) asker = sibling;
  }

  const int shift = 8 * (access.address % word_bytes);
  Poll& poll = cpu.poll;
  poll = {.word = access.address & -word_bytes,
          .mask = evaluate(Op::shift_left, SharedMemory::truncate(-1, access.width), shift),
          .found = evaluate(Op::shift_left, access.found, shift),
          .period = pass.period,
          .first_use = cpu.cost_at[pass.poll].time,
          .request = request,
          .quiet_states = world_.caches.quiet_states(access.event),
          .counts = !pass.strides.empty(),
          .most_passes = pass.strides.empty() ? 0 : pass.skippable_passes(),
          .resumes_at = cpu.clock};
  if (lost_at != never && !foresee_miss(cpu, lost_at)) return false;
  poll.line = access.line;
  cpu.enter(CpuMode::polling);
  if (lost_at == never) {
    if (poll.counts) world_.queue.schedule(cpu.event, last_pass_of(poll));
    return true;
  }
  if (asker != nullptr) {
    if (std::pair(asker->poll.misses_at, asker->event) < std::pair(poll.misses_at, cpu.event)) return true;
    world_.homes.withdraw(asker->id, access.line);
    asker->poll.asks = false;
  }
  poll.asks = true;
  world_.homes.request(cpu.id, poll.line, request, poll.misses_at);
  return true;
}

void Pollers::wake(CpuState& cpu) {
  const LineId line = cpu.poll.line;
  CpuState* poller = &cpu;
  do {
    if (polls(*poller, line)) wake_one(*poller);
    poller = poller->next_sibling;
  } while (poller != &cpu);
}

void Pollers::wake_one(CpuState& cpu) {
  EventQueue& queue = world_.queue;
  const Poll& poll = cpu.poll;
  const LineId line = std::exchange(cpu.poll.line, none);
  const int poll_pc = parking_.pass_of(cpu).poll;
  const bool arriving = is_arriving(cpu);
  const bool missed = !arriving && queue.is_past(poll.misses_at, cpu.event);
  if (poll.asks && !missed) world_.homes.withdraw(cpu.id, line);

  // No window's edge has passed since it parked, so the accounts come out the same with all stalls first.
  const std::int64_t passes = missed ? poll.passes_at_miss : poll.passes;
  const Picoseconds reached = arriving ? poll.last_missed_at : missed ? poll.misses_at : poll.resumes_at;
  world_.meter.count_requests(line, cpu.clock, poll.requests + (missed && poll.asks ? 1 : 0));
  if (const Picoseconds stalled = reached - cpu.clock - passes * poll.period; stalled > 0) {
    world_.time.charge(cpu.id, poll_pc, cpu.clock);
    world_.begin_stall(cpu, line, poll_pc);
    cpu.clock += stalled;
    world_.end_stall(cpu, cpu.clock);
  }
  if (passes > 0) parking_.skip(cpu, passes);
  if (!arriving && !missed) return queue.schedule(cpu.event, parking_.catch_up(cpu));

  parking_.run_to_poll(cpu);
  world_.time.charge(cpu.id, poll_pc, cpu.clock);
  world_.begin_stall(cpu, line, poll_pc);
  const bool asked = arriving ? poll.last_asked : poll.asks;
  cpu.enter(asked ? CpuMode::missed : CpuMode::following);
  if (asked && cpu.mshrs->find(line, queue.now()) == nullptr)
    cpu.mshrs->open({line, poll.first_use, arriving ? poll.resumes_at : never});
  if (arriving) queue.schedule(cpu.event, poll.resumes_at);
}

}  // namespace spinlab
