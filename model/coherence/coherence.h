#pragma once

#include <span>
#include <vector>

#include "coherence/coherence_observer.h"
#include "coherence/packed_table.h"
#include "coherence/protocol.h"
#include "coherence/request_queues.h"
#include "engine/event_queue.h"
#include "machine/machine.h"

namespace spinlab {

// A CPU's exclusive monitor.
struct Monitor {
  LineId line = none;
  bool lost = false;

  bool operator==(const Monitor&) const = default;
};

struct Snoop {
  CoreId core = 0;
  LineState next = LineState::invalid;
  Picoseconds lands = 0;
};

// What one turn at a home decided. A far atomic takes effect during its turn.
struct Service {
  Request request;
  Picoseconds answer_arrives = 0;  // `never` while a far atomic waits for the cached copies to go
  std::span<const Snoop> snoops;
};

// Who may read and write each line, and when. It holds no data: with one writer or many readers at any
// moment, a single copy of memory is enough.
//
// Once a home starts on a request, the time of every message that follows is known. So the changes of state
// are written down with their times, and a whole transaction costs one event.
class Coherence {
 public:
  Coherence(const Machine& machine, const Protocol& protocol, std::span<const HomeId> home_of_line,
            EventQueue& queue, Random random);

  void set_observer(CoherenceObserver* observer) { observer_ = observer; }

  // Line n's home has event first_event() + n; pass it to serve().
  [[nodiscard]] EventId first_event() const { return first_event_; }

  [[nodiscard]] LineState state(CoreId core, LineId line) const { return state_of(copy_of(core, line)); }

  // Carries out the cache's row for a core's own read or write: a hit, or the need to ask the home.
  CacheAction access(CoreId core, LineId line, CacheEvent event) {
    const LineState present = state(core, line);
    const CacheRule rule = protocol_.in_cache(present, event);
    if (rule.next != present) [[unlikely]]
      change_silently(core, line, rule.next);
    return rule.action;
  }

  [[nodiscard]] bool would_hit(CoreId core, LineId line, CacheEvent access) const {
    return protocol_.in_cache(state(core, line), access).action == CacheAction::hit;
  }

  // Until when this access will hit and change no state, as far as is decided; 0 if it would not now.
  [[nodiscard]] Picoseconds quiet_until(CoreId core, LineId line, CacheEvent access) const {
    const Copy& copy = copy_of(core, line);
    if (!is_quiet_hit(state_of(copy), access)) return 0;
    return is_quiet_hit(copy.state, access) ? never : copy.changes_at;
  }

  [[nodiscard]] bool is_quiet_hit(LineState state, CacheEvent access) const {
    const CacheRule rule = protocol_.in_cache(state, access);
    return rule.action == CacheAction::hit && rule.next == state;
  }

  // A core may have one request in flight for each line.
  void request(CpuId cpu, LineId line, RequestKind kind, RequestId id);
  Service serve(LineId line);
  // A core that has just received a line needs it this much longer, for a second instruction that waited for
  // it.
  void postpone_tenure(CoreId core, LineId line, Picoseconds time);

  [[nodiscard]] std::span<const CpuId> cpus_of(CoreId core) const {
    return {&cpus_by_core_[core_starts_[core]], cpus_by_core_.data() + core_starts_[core + 1]};
  }

  Monitor& monitor(CpuId cpu) { return requesters_[cpu].monitor; }
  [[nodiscard]] bool monitor_holds(CpuId cpu, LineId line) const {
    const Requester& owner = requesters_[cpu];
    return owner.monitor == Monitor{line, false} && state(owner.core, line) != LineState::invalid;
  }

  // SMT siblings share a cache, so a write passes between them with no snoop, though not at once.
  void note_write_for_siblings(CpuId writer, LineId line);
  [[nodiscard]] Picoseconds sibling_write_visible_at(CpuId cpu, LineId line) const {
    const Line& entry = lines_[line];
    const bool by_sibling = entry.writer != cpu && requesters_[entry.writer].core == requesters_[cpu].core;
    return by_sibling ? entry.write_visible_at : 0;
  }

 private:
  // All zeroes is an invalid copy.
  struct Copy {
    Picoseconds valid_from;
    Picoseconds changes_at;  // from `before` to `state`
    CoreId next_holder;
    LineState before;
    LineState state;
  };

  struct Line {
    RequestQueues::Queue waiting;
    Picoseconds home_free_at = 0;
    Picoseconds next_choice_at = 0;  // earlier than home_free_at if the next snoop does not wait for that
    Picoseconds owned_from = never;  // while the home's last act was to give the line an owner
    Picoseconds owner_keeps_until = 0;
    Picoseconds in_cluster_since = 0;
    Picoseconds write_visible_at = 0;
    HomeId home = 0;
    CoreId leader = none;  // the first in the list of holders
    int cluster = none;    // the one that has the line to itself
    int socket = none;     // likewise
    CpuId writer = 0;
    bool front_keeps_turn = false;
  };

  struct Requester {
    CoreId core = 0;
    int cluster = 0;
    int socket = 0;
    Monitor monitor;
  };

  class Transaction;

  Copy& copy_of(CoreId core, LineId line) { return copies_[line * core_count_ + core]; }
  [[nodiscard]] const Copy& copy_of(CoreId core, LineId line) const {
    return copies_[line * core_count_ + core];
  }

  [[nodiscard]] LineState state_of(const Copy& copy) const {
    const LineState settled = queue_.now() < copy.changes_at ? copy.before : copy.state;
    return queue_.now() < copy.valid_from ? LineState::invalid : settled;
  }

  [[nodiscard]] HomeId site_for(const Requester& requester, const Line& line) const {
    if (machine_.cluster_site.empty()) return line.home;
    if (line.cluster == requester.cluster)
      return machine_.cluster_site[line.cluster * machine_.home_count + line.home];
    if (machine_.socket_site.empty() || line.socket != requester.socket) return line.home;
    return machine_.socket_site[line.socket * machine_.home_count + line.home];
  }

  // Noise makes messages faster or slower, by a factor in units of 1 / even_pace.
  static constexpr Picoseconds even_pace = 1 << 16;
  [[nodiscard]] Picoseconds draw_pace(Dice& dice) const {
    return even_pace - noise_ + static_cast<Picoseconds>(dice.below(2 * noise_ + 1));
  }
  static Picoseconds paced(Picoseconds time, Picoseconds pace) { return time * pace / even_pace; }

  void choose_next(Line& line, Dice& dice);
  void change_silently(CoreId core, LineId line, LineState next);

  void lose_monitors(CoreId core, LineId line, CpuId except) {
    for (const CpuId cpu : cpus_of(core)) {
      if (monitor(cpu).line == line && cpu != except) monitor(cpu).lost = true;
    }
  }

  const Machine& machine_;
  Protocol protocol_;
  PackedTable core_to_core_;
  PackedTable site_to_core_;
  EventQueue& queue_;
  CoherenceObserver* observer_ = nullptr;
  std::size_t core_count_;
  EventId first_event_;
  Random random_;
  Picoseconds noise_;
  ZeroedArray<Copy> copies_;
  std::vector<Line> lines_;
  std::vector<Requester> requesters_;
  std::vector<CpuId> cpus_by_core_;
  std::vector<int> core_starts_;  // in cpus_by_core_
  RequestQueues queues_;
  std::vector<Snoop> snoops_;
};

}  // namespace spinlab
