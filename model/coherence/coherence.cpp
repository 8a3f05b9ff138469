#include "coherence/coherence.h"

namespace spinlab {

Coherence::Coherence(const Machine& machine, std::span<const HomeId> home_of_line, EventQueue& queue,
                     Random random)
    : machine_(machine),
      queue_(queue),
      core_count_(machine.core_count),
      first_event_(queue.reserve(static_cast<int>(home_of_line.size()))),
      random_(random),
      copies_(home_of_line.size() * core_count_),
      cpus_of_core_(core_count_),
      queues_(static_cast<int>(std::min(home_of_line.size(), machine.cpus.size())), machine.core_count),
      snoops_(core_count_) {
  lines_.reserve(home_of_line.size());
  for (const HomeId home : home_of_line) lines_.push_back({.home = home});
  for (const Cpu& cpu : machine.cpus) {
    cpus_of_core_[cpu.core].push_back(static_cast<CpuId>(requesters_.size()));
    requesters_.push_back({.core = cpu.core, .cluster = cpu.cluster});
  }
}

void Coherence::request(CpuId cpu, LineId line, RequestKind kind) {
  Requester& requester = requesters_[cpu];
  Line& entry = lines_[line];
  requester.kind = kind;
  requester.issued = queue_.now();
  const Picoseconds arrives = queue_.now() + machine_.from_site(site_for(requester, entry), requester.core);
  queues_.push(entry.waiting, {arrives, cpu});

  const Picoseconds turn = std::max(arrives, entry.home_free_at);
  if (turn < queue_.time_of(first_event_ + line)) queue_.schedule(first_event_ + line, turn);

  if (observer_ != nullptr) [[unlikely]] {
    observer_->on_request(cpu, line, kind, queue_.now(), arrives);
    observer_->on_message({Message::Kind::request, line, cpu, requester.core, none, queue_.now(), arrives});
  }
}

void Coherence::note_write_for_siblings(CpuId writer, LineId line) {
  lines_[line].writer = writer;
  lines_[line].write_visible_at = queue_.now() + machine_.coherence.sibling_handoff;
  lose_monitors(requesters_[writer].core, line, writer);
}

void Coherence::change_silently(CoreId core, LineId line, Mesi next) {
  Copy& copy = copy_of(core, line);
  (queue_.now() < copy.changes_at ? copy.before : copy.state) = next;
  if (observer_ != nullptr) observer_->on_state(core, line, next, queue_.now());
}

void Coherence::lose_monitors(CoreId core, LineId line, CpuId except) {
  for (const CpuId cpu : cpus_of_core_[core]) {
    if (cpu != except && monitor(cpu).line == line) monitor(cpu).lost = true;
  }
}

}  // namespace spinlab
