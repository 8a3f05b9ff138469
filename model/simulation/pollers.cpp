#include "simulation/pollers.h"

namespace spinlab {

bool Pollers::try_to_start(CpuState& cpu, const Pass& pass) {
  const Pass::Access& access = pass.accesses.front();
  Picoseconds lost_at = pass.disturbed_at;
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
  const Picoseconds asked_at = asker != nullptr ? asker->poll.misses_at : never;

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
          .duels = request == RequestKind::own && cpu.has_siblings(),
          .most_passes = pass.strides.empty() ? 0 : pass.skippable_passes(),
          .resumes_at = cpu.clock};
  if (poll.duels) {
    const Poll& rival = cpu.next_sibling->poll;
    poll.last_write = rival.line == access.line ? rival.last_write : cpu.sibling_writes->latest(access.line);
    if (asker != nullptr) lost_at = rival.line_lost_at;
  }
  if (lost_at != never &&
      !(poll.duels ? foresee_duel(cpu, access.line, lost_at) : foresee_miss(cpu, lost_at)))
    return false;
  poll.line = access.line;
  cpu.enter(CpuMode::polling);
  if (lost_at == never) {
    if (poll.counts) world_.queue.schedule(cpu.event, last_pass_of(poll));
    return true;
  }
  CpuState& first = first_to_miss<Smt::on>(cpu);
  if (asker != nullptr) {
    if (asker == &first && first.poll.misses_at == asked_at) return true;
    world_.homes.withdraw(asker->id, access.line);
    asker->poll.asks = false;
  }
  first.poll.asks = true;
  world_.homes.request(first.id, access.line, request, first.poll.misses_at);
  return true;
}

void Pollers::wake(CpuState& cpu) {
  const LineId line = cpu.poll.line;
  if (cpu.poll.duels) settle_duel(cpu);
  CpuState* poller = &cpu;
  do {
    if (polls(*poller, line)) wake_one(*poller);
    poller = poller->next_sibling;
  } while (poller != &cpu);
}

// Moves each side's Poll on to the poll that is under way, after which it is like any other poller.
void Pollers::settle_duel(CpuState& cpu) {
  PollDuel duel = duel_of(cpu, cpu.poll.line);
  duel.run_to_present(cpu.poll.misses_at == never ? never : cpu.poll.line_lost_at, world_.queue);
  cpu.sibling_writes->add(cpu.poll.line, duel.last_write(), world_.queue.now());
  for (const PollDuel::Side& side : duel.sides()) {
    Poll& poll = side.cpu->poll;
    if (side.due == poll.resumes_at) continue;
    const int passes_under_way = side.stalled_since == never ? 1 : 0;
    poll.passes = side.passes - passes_under_way;
    poll.resumes_at = side.due - passes_under_way * poll.period;
    poll.last_missed_at = side.stalled_since;
    poll.last_asked = false;
  }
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
  if (!arriving && !missed) {
    const int top = cpu.pc;
    queue.schedule(cpu.event, parking_.catch_up(cpu));
    // It jumps back again, and so can park before it polls. Otherwise siblings would wake each other in turn.
    if (poll.duels && cpu.pc == top) cpu.pc = parking_.pass_of(cpu).last;
    return;
  }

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
