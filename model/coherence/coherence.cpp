#include "coherence/coherence.h"

#include <numeric>

namespace spinlab {

Coherence::Coherence(const Machine& machine, const Protocol& protocol, std::span<const HomeId> home_of_line,
                     EventQueue& queue, Random random)
    : machine_(machine),
      protocol_(protocol),
      core_to_core_(machine.core_to_core, machine.core_count),
      site_to_core_(machine.site_to_core, machine.core_count),
      queue_(queue),
      core_count_(machine.core_count),
      first_event_(queue.reserve(static_cast<int>(home_of_line.size()))),
      random_(random),
      noise_(static_cast<Picoseconds>(machine.coherence.noise * even_pace)),
      copies_(home_of_line.size() * core_count_),
      core_starts_(core_count_ + 1),
      queues_(
          static_cast<int>(std::min(home_of_line.size(), machine.cpus.size() * (most_misses_in_flight + 2))),
          machine.core_count),
      snoops_(core_count_) {
  lines_.reserve(home_of_line.size());
  for (const HomeId home : home_of_line) lines_.push_back({.home = home});
  for (const Cpu& cpu : machine.cpus) {
    ++core_starts_[cpu.core + 1];
    cpus_by_core_.push_back(static_cast<CpuId>(requesters_.size()));
    requesters_.push_back({.core = cpu.core, .cluster = cpu.cluster, .socket = cpu.socket});
  }
  std::partial_sum(core_starts_.begin(), core_starts_.end(), core_starts_.begin());
  std::stable_sort(cpus_by_core_.begin(), cpus_by_core_.end(),
                   [&](CpuId a, CpuId b) { return machine.cpus[a].core < machine.cpus[b].core; });
}

void Coherence::request(CpuId cpu, LineId line, RequestKind kind, RequestId id) {
  const Requester& requester = requesters_[cpu];
  Line& entry = lines_[line];
  const Picoseconds distance = site_to_core_.at(site_for(requester, entry), requester.core);
  Dice dice(random_);
  const Picoseconds arrives =
      queue_.now() + paced(machine_.coherence.request_delay + distance, draw_pace(dice));
  const Picoseconds departs = arrives - distance;
  queues_.push(entry.waiting, {departs, arrives, cpu, id, kind});

  const Picoseconds turn = std::max(arrives, entry.next_choice_at);
  if (turn < queue_.time_of(first_event_ + line)) queue_.schedule(first_event_ + line, turn);

  if (observer_ != nullptr) [[unlikely]] {
    observer_->on_request(cpu, line, kind, queue_.now(), arrives);
    observer_->on_message(
        {Message::Kind::request, line, cpu, requester.core, none, std::max(departs, queue_.now()), arrives});
  }
}

void Coherence::postpone_tenure(CoreId core, LineId line, Picoseconds time) {
  Line& entry = lines_[line];
  if (machine_.coherence.tenure == 0 || entry.leader != core || entry.owned_from != queue_.now()) return;
  entry.owned_from += time;
  entry.owner_keeps_until = std::max(entry.owner_keeps_until, entry.owned_from + 1);
  entry.home_free_at += time;
}

void Coherence::note_write_for_siblings(CpuId writer, LineId line) {
  lines_[line].writer = writer;
  lines_[line].write_visible_at = queue_.now() + machine_.coherence.sibling_handoff;
  lose_monitors(requesters_[writer].core, line, writer);
}

void Coherence::change_silently(CoreId core, LineId line, LineState next) {
  Copy& copy = copy_of(core, line);
  (queue_.now() < copy.changes_at ? copy.before : copy.state) = next;
  if (observer_ != nullptr) observer_->on_state(core, line, next, queue_.now());
}

}  // namespace spinlab
