#pragma once

#include "coherence/coherence_observer.h"
#include "coherence/protocol.h"
#include "engine/event_queue.h"
#include "engine/zeroed_array.h"

namespace spinlab {

// One core's copy of a line. Its next state is written down as soon as the home decides it, with the time at
// which it begins. All zeroes is an invalid copy.
struct Copy {
  enum class Transient {
    stable,
    awaiting_data,  // a textbook's IS and IM
    changing,       // a grant (SM) or a snoop (MI, MS, SI) is on its way, and the old state still holds
  };

  Picoseconds valid_from;
  Picoseconds changes_at;  // from `before` to `state`; never earlier than valid_from
  CoreId next_holder;      // in the directory's list of sharers
  LineState before;
  LineState state;

  [[nodiscard]] Transient transient_at(Picoseconds time) const {
    if (time >= changes_at) return Transient::stable;
    return time < valid_from ? Transient::awaiting_data : Transient::changing;
  }

  [[nodiscard]] LineState state_at(Picoseconds time) const {
    const Transient transient = transient_at(time);
    if (transient == Transient::stable) return state;
    return transient == Transient::changing ? before : LineState::invalid;
  }

  void change(LineState next, Picoseconds time) {
    before = state;
    state = next;
    changes_at = time;
  }
};

// The cores' private caches: who may read and write each line now. They hold no data, since with one writer
// or many readers at any moment a single copy of memory is enough.
class Caches {
 public:
  Caches(const Protocol& protocol, std::size_t line_count, std::size_t core_count, const EventQueue& clock)
      : protocol_(protocol), clock_(clock), core_count_(core_count), copies_(line_count * core_count) {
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
  // By core.
  [[nodiscard]] Copy* copies_of(LineId line) const { return &copies_[line * core_count_]; }

  [[nodiscard]] LineState state(CoreId core, LineId line) const {
    return copies_of(line)[core].state_at(clock_.now());
  }

  // Carries out the cache's row for a core's own read or write: a hit, or the need to ask the home.
  CacheAction access(CoreId core, LineId line, CacheEvent event) {
    Copy& copy = copies_of(line)[core];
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
    const Copy& copy = copies_of(line)[core];
    if (!is_quiet_hit(copy.state_at(clock_.now()), access)) return 0;
    return is_quiet_hit(copy.state, access) ? never : copy.changes_at;
  }

 private:
  Protocol protocol_;
  std::array<std::uint8_t, cache_event_count> quiet_states_{};
  const EventQueue& clock_;
  CoherenceObserver* observer_ = nullptr;
  std::size_t core_count_;
  ZeroedArray<Copy> copies_;
};

}  // namespace spinlab
