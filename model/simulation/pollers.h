#pragma once

#include <utility>
#include <vector>

#include "simulation/access.h"
#include "simulation/parking.h"
#include "simulation/poll_duel.h"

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
    cpu.for_each_sibling([&](CpuState& sibling) {
      if (sibling.mode == CpuMode::polling && (sibling.poll.misses_at != never || is_arriving(sibling)))
        wake(sibling);
    });
  }

  // The CPU is about to use the line, so its sibling's last write must stand in the core's SiblingWrites.
  void show_writes_of_sibling(const CpuState& cpu, LineId line) {
    if (duels(*cpu.next_sibling, line)) wake(*cpu.next_sibling);
  }

  // A snoop is on its way to the core of `cpu`, which is the first there that polls the line.
  template <Smt smt>
  void notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop) {
    if (cpu.poll.misses_at != never || (cpu.poll.quiet_states >> static_cast<int>(snoop.next) & 1) != 0)
      return;
    bool foreseen = true;
    if (smt == Smt::on && cpu.poll.duels) {
      foreseen = foresee_duel(cpu, line, snoop.lands);
    } else {
      foreseen = foresee_miss(cpu, snoop.lands);
      for_each_fellow<smt>(cpu, [&](CpuState& fellow) { foreseen &= foresee_miss(fellow, snoop.lands); });
    }
    if (!foreseen || cpu.mshrs->find(line, world_.queue.now()) != nullptr) [[unlikely]]
      return wake(cpu);
    CpuState& first = first_to_miss<smt>(cpu);
    first.poll.asks = true;
    world_.homes.request_served_line(first.id, first.poll.request, first.poll.misses_at);
  }

  // The home has served the request that `cpu` sent ahead. False if that wakes it, and the caller must then
  // pass the answer on as any other.
  template <Smt smt>
  bool receive(CpuState& cpu, LineId line, Picoseconds arrives) {
    bool unchanged = finds_the_same(cpu.poll);
    for_each_fellow<smt>(cpu, [&](const CpuState& fellow) {
      unchanged &= finds_the_same(fellow.poll) && world_.queue.is_past(fellow.poll.misses_at, fellow.event);
    });
    if (!unchanged) [[unlikely]] {
      wake(cpu);
      return false;
    }
    ++cpu.poll.requests;
    resume<smt>(cpu, arrives);
    for_each_fellow<smt>(cpu, [&](CpuState& fellow) {
      resume<smt>(fellow, Mshrs::Miss{line, cpu.poll.first_use, arrives}.followed_at());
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

  static bool polls(const CpuState& cpu, LineId line) { return cpu.poll.line == line; }
  static bool duels(const CpuState& cpu, LineId line) { return polls(cpu, line) && cpu.poll.duels; }

 private:
  // A poller's fellows are its siblings that poll the same line.
  template <Smt smt, class Action>
  static void for_each_fellow(const CpuState& cpu, Action act) {
    if constexpr (smt == Smt::on) {
      cpu.for_each_sibling([&](CpuState& sibling) {
        if (polls(sibling, cpu.poll.line)) act(sibling);
      });
    }
  }

  template <Smt smt>
  static CpuState& first_to_miss(CpuState& cpu) {
    CpuState* first = &cpu;
    for_each_fellow<smt>(cpu, [&](CpuState& fellow) {
      if (std::pair(fellow.poll.misses_at, fellow.event) < std::pair(first->poll.misses_at, first->event))
        first = &fellow;
    });
    return *first;
  }

  [[nodiscard]] PollDuel duel_of(CpuState& cpu, LineId line) const {
    return {cpu, polls(*cpu.next_sibling, line) ? cpu.next_sibling : nullptr,
            world_.machine.coherence.sibling_handoff};
  }

  [[nodiscard]] bool finds_the_same(const Poll& poll) const {
    return (world_.memory.read(poll.word, word_bytes) & poll.mask) == poll.found;
  }

  // Whether the poll's last miss has been served, but is not over.
  [[nodiscard]] bool is_arriving(const CpuState& cpu) const {
    return cpu.poll.last_missed_at != never && !world_.queue.is_past(cpu.poll.resumes_at, cpu.event);
  }

  // False if a counter may end the loop first.
  bool foresee_miss(CpuState& cpu, Picoseconds line_lost_at) {
    Poll& poll = cpu.poll;
    const Picoseconds left = line_lost_at - poll.resumes_at;
    const std::int64_t hits = left <= poll.period ? left > 0 : (left - 1) / poll.period + 1;
    poll.misses_at = poll.resumes_at + hits * poll.period;
    poll.passes_at_miss = poll.passes + hits;
    if (!poll.counts) return true;
    world_.queue.cancel(cpu.event);
    return poll.passes_at_miss < poll.most_passes;
  }

  // The same for both sides of a duel. If it is false, nothing has changed.
  bool foresee_duel(CpuState& cpu, LineId line, Picoseconds line_lost_at) {
    PollDuel duel = duel_of(cpu, line);
    duel.run_to_misses(line_lost_at);
    for (const PollDuel::Side& side : duel.sides()) {
      if (side.cpu->poll.counts && side.passes >= side.cpu->poll.most_passes) return false;
    }
    for (const PollDuel::Side& side : duel.sides()) {
      Poll& poll = side.cpu->poll;
      poll.misses_at = side.due;
      poll.passes_at_miss = side.passes;
      poll.last_write_at_miss = duel.last_write();
      poll.line_lost_at = line_lost_at;
      if (poll.counts) world_.queue.cancel(side.cpu->event);
    }
    return true;
  }

  template <Smt smt>
  void resume(CpuState& cpu, Picoseconds time) {
    Poll& poll = cpu.poll;
    if constexpr (smt == Smt::on) poll.last_write = poll.last_write_at_miss;
    poll.passes = poll.passes_at_miss;
    poll.resumes_at = time;
    poll.last_missed_at = std::exchange(poll.misses_at, never);
    poll.last_asked = std::exchange(poll.asks, false);
    // An owner needs no event for its last pass if the home's next turn, which will snoop it, comes first.
    if (poll.counts &&
        (poll.request != RequestKind::own || !world_.homes.will_snoop_owner_before(last_pass_of(poll))))
      world_.queue.schedule(cpu.event, last_pass_of(poll));
  }

  // When a counter may end the loop, unless a miss comes first. A duel can only put that off.
  static Picoseconds last_pass_of(const Poll& poll) {
    return poll.resumes_at + (poll.most_passes - poll.passes) * poll.period;
  }

  void settle_duel(CpuState& cpu);
  void wake_one(CpuState& cpu);

  World& world_;
  Parking& parking_;
  std::vector<CpuState*> last_served_;  // by line
};

}  // namespace spinlab
