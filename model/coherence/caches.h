#pragma once

#include "coherence/coherence_observer.h"
#include "coherence/copy_table.h"

namespace spinlab {

// The cores' private caches: who may read and write each line now. They hold no data, since with one writer
// or many readers at any moment a single copy of memory is enough.
class Caches {
 public:
  // `packs_lines` changes the host's memory alone.
  Caches(const Protocol& protocol, std::size_t line_count, std::size_t core_count, const EventQueue& clock,
         bool packs_lines)
      : protocol_(protocol),
        clock_(clock),
        copies_(line_count, core_count, packs_lines ? most_unpacked_copies / core_count : line_count, clock) {
    for (const CacheEvent access : {CacheEvent::read, CacheEvent::write}) {
      for (int state = 0; state < line_state_count; ++state) {
        const CacheRule rule = protocol.in_cache(static_cast<LineState>(state), access);
        if (rule.action == CacheAction::hit && rule.next == static_cast<LineState>(state))
          quiet_states_[static_cast<int>(access)] |= 1 << state;
      }
    }
  }

  void set_observer(CoherenceObserver* observer) { observer_ = observer; }

  [[nodiscard]] const Protocol& protocol() const { return protocol_; }
  // By core, for a home that serves the line. They last until the next call.
  [[nodiscard]] Copy* copies_to_serve(LineId line) { return copies_.pin(line); }

  [[nodiscard]] LineState state(CoreId core, LineId line) const {
    return copies_.row(line)[core].state_at(clock_.now());
  }

  // Carries out the cache's row for a core's own read or write: a hit, or the need to ask the home.
  CacheAction access(CoreId core, LineId line, CacheEvent event) {
    Copy& copy = copies_.row(line)[core];
    const LineState present = copy.state_at(clock_.now());
    const CacheRule rule = protocol_.in_cache(present, event);
    if (rule.next != present) [[unlikely]] {
      (copy.transient_at(clock_.now()) == Copy::Transient::stable ? copy.state : copy.before) = rule.next;
      if (observer_ != nullptr) observer_->on_state(core, line, rule.next, clock_.now());
    }
    return rule.action;
  }

  [[nodiscard]] bool would_hit(CoreId core, LineId line, CacheEvent access) const {
    return protocol_.in_cache(state(core, line), access).action == CacheAction::hit;
  }

  // A quiet hit is one that changes no state. These have a bit for each state in which the access is one.
  [[nodiscard]] std::uint8_t quiet_states(CacheEvent access) const {
    return quiet_states_[static_cast<int>(access)];
  }
  [[nodiscard]] bool is_quiet_hit(LineState state, CacheEvent access) const {
    return (quiet_states(access) >> static_cast<int>(state) & 1) != 0;
  }

  // Until when this access will be a quiet hit, as far as is decided; 0 if it is not one now.
  [[nodiscard]] Picoseconds quiet_until(CoreId core, LineId line, CacheEvent access) const {
    const Copy& copy = copies_.row(line)[core];
    if (!is_quiet_hit(copy.state_at(clock_.now()), access)) return 0;
    return is_quiet_hit(copy.state, access) ? never : copy.changes_at;
  }

 private:
  static constexpr std::size_t most_unpacked_copies = 1 << 18;

  Protocol protocol_;
  std::array<std::uint8_t, cache_event_count> quiet_states_{};
  const EventQueue& clock_;
  CoherenceObserver* observer_ = nullptr;
  mutable CopyTable copies_;  // reading a line unpacks it
};

}  // namespace spinlab
