#pragma once

#include "coherence/protocol.h"
#include "engine/ids.h"
#include "engine/time.h"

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

  // Whether it is invalid from this time on, and so no different from all zeroes.
  [[nodiscard]] bool is_gone_at(Picoseconds time) const {
    return state == LineState::invalid && time >= changes_at;
  }

  void change(LineState next, Picoseconds time) {
    before = state;
    state = next;
    changes_at = time;
  }
};

}  // namespace spinlab
