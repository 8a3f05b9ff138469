#pragma once

#include <utility>
#include <vector>

#include "simulation/access.h"
#include "simulation/parking.h"

namespace spinlab {

// Keeps a loop that polls one word parked while its line goes and comes back, with no event of its own.
//
// A snoop tells which poll will miss, so that poll's request joins the home's queue at once. When the home
// serves it and the word is unchanged, the loop just resumes at the line's arrival. In every other case,
// wake() puts the CPU exactly where the plain interpreter would have it.
class Pollers {
 public:
  Pollers(World& world, Parking& parking)
      : world_(world), parking_(parking), last_served_(world.program.line_count()) {}

  // The CPU is at the top of a loop whose next pass is `pass`. False if it cannot be a poller.
  bool try_to_start(CpuState& cpu, const Pass& pass);

  // Wakes the CPU, and those of its siblings that poll the same line.
  void wake(CpuState& cpu);

  // The CPU is about to look at the core's MSHRs, in which its siblings' requests must then stand.
  void show_misses_of_siblings(const CpuState& cpu) {
    for (CpuState* sibling : cpu.core_cpus) {
      if (sibling->mode == CpuMode::polling && (sibling->poll.misses_at != never || is_arriving(*sibling)))
        wake(*sibling);
    }
  }

  // A snoop is on its way to the core of `cpu`, which polls that line.
  void notice_snoop(CpuState& cpu, const Snoop& snoop) {
    const LineId line = cpu.poll.line;
    if (cpu.poll.misses_at != never || world_.caches.is_quiet_hit(snoop.next, cpu.poll.event)) return;
    bool foreseen = true;
    CpuState* first = &cpu;
    for_each_poller(cpu, line, [&](CpuState& poller) {
      foreseen &= foresee_miss(poller, snoop.lands);
      if (poller.poll.misses_at < first->poll.misses_at) first = &poller;
    });
    if (!foreseen || cpu.mshrs->find(line, world_.queue.now()) != nullptr) [[unlikely]]
      return wake(cpu);
    send_ahead(*first);
  }

  // The home has served the request that `cpu` sent ahead. False if that wakes it, and the caller must then
  // pass the answer on as any other.
  bool receive(CpuState& cpu, LineId line, Picoseconds arrives) {
    bool unchanged = true;
    for_each_poller(cpu, line, [&](const CpuState& poller) {
      const Poll& poll = poller.poll;
      unchanged &= world_.memory.read(poll.address, poll.width) == poll.found &&
                   (&poller == &cpu || world_.queue.is_past(poll.misses_at, poller.event));
    });
    if (!unchanged) [[unlikely]] {
      wake(cpu);
      return false;
    }
    ++cpu.poll.requests;
    for_each_poller(cpu, line, [&](CpuState& poller) {
      resume(poller,
             &poller == &cpu ? arrives : Mshrs::Miss{line, cpu.poll.first_use, arrives}.followed_at());
    });
    last_served_[line] = &cpu;
    return true;
  }

  // The old owner can still write while its line is promised to a poller. A home's next turn comes after
  // that, so only the poller that it served last can be affected.
  void notice_write(LineId line) {
    CpuState* cpu = std::exchange(last_served_[line], nullptr);
    if (cpu != nullptr && polls(*cpu, line) && is_arriving(*cpu)) wake(*cpu);
  }

  static bool polls(const CpuState& cpu, LineId line) {
    return cpu.mode == CpuMode::polling && cpu.poll.line == line;
  }

 private:
  // `cpu` is one of them.
  template <class Action>
  static void for_each_poller(CpuState& cpu, LineId line, Action act) {
    if (!cpu.has_siblings) return act(cpu);
    for (CpuState* sibling : cpu.core_cpus) {
      if (polls(*sibling, line)) act(*sibling);
    }
  }

  // Whether the poll's last miss has been served, but is not over.
  [[nodiscard]] bool is_arriving(const CpuState& cpu) const {
    return cpu.poll.last_missed_at != never && !world_.queue.is_past(cpu.poll.resumes_at, cpu.event);
  }

  // False if a counter may end the loop first.
  bool foresee_miss(CpuState& cpu, Picoseconds line_lost_at) {
    Poll& poll = cpu.poll;
    const Picoseconds left = line_lost_at - poll.resumes_at;
    const std::int64_t hits = left > 0 ? (left - 1) / poll.period + 1 : 0;
    poll.misses_at = poll.resumes_at + hits * poll.period;
    poll.passes_at_miss = poll.passes + hits;
    if (!poll.counts) return true;
    world_.queue.cancel(cpu.event);
    return poll.passes_at_miss < poll.most_passes;
  }

  void send_ahead(CpuState& cpu) {
    Poll& poll = cpu.poll;
    poll.asks = true;
    world_.homes.request(cpu.id, poll.line, plain_request_for(poll.event), poll.misses_at);
  }

  void resume(CpuState& cpu, Picoseconds time) {
    Poll& poll = cpu.poll;
    poll.passes = poll.passes_at_miss;
    poll.resumes_at = time;
    poll.last_missed_at = std::exchange(poll.misses_at, never);
    poll.last_asked = std::exchange(poll.asks, false);
    if (poll.counts) wake_at_last_pass(cpu);
  }

  // An owner needs no event for that if the home's next turn, which will snoop it, comes first.
  void wake_at_last_pass(const CpuState& cpu) {
    const Poll& poll = cpu.poll;
    const Picoseconds last = poll.resumes_at + (poll.most_passes - poll.passes) * poll.period;
    if (poll.event == CacheEvent::write && world_.homes.will_snoop_owner_before(poll.line, last)) return;
    world_.queue.schedule(cpu.event, last);
  }

  void wake_one(CpuState& cpu);

  World& world_;
  Parking& parking_;
  std::vector<CpuState*> last_served_;  // by line
};

}  // namespace spinlab
