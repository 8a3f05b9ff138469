#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "machine/machine.h"

namespace spinlab {

enum class LineState : std::uint8_t { invalid, shared, exclusive, modified, owned, forward };
inline constexpr int line_state_count = 6;

constexpr std::string_view state_name(LineState state) {
  constexpr std::array<std::string_view, line_state_count> names{"Invalid",  "Shared", "Exclusive",
                                                                 "Modified", "Owned",  "Forward"};
  return names[static_cast<int>(state)];
}

constexpr char letter_of(LineState state) {
  return state_name(state)[0];
}

// What can happen to one core's copy of a line.
enum class CacheEvent : std::uint8_t {
  read,         // by this core
  write,        // by this core; an atomic counts, even if it changes nothing
  other_read,   // a snoop
  other_write,  // a snoop
  fill_shared,  // the answer to a read, which allows reading only
  fill_alone,   // the answer to a read, when nobody else has a copy
  fill_to_write,
};
inline constexpr int cache_event_count = 7;

enum class CacheAction : std::uint8_t {
  impossible,  // the protocol has no such row
  hit,
  ask_to_share,
  ask_to_own,
  supply_data,
  supply_and_write_back,  // the home gets the data too
  acknowledge,
  take_line,
};

struct CacheRule {
  CacheAction action = CacheAction::impossible;
  LineState next = LineState::invalid;
};

// What a home is asked for.
enum class HomeEvent : std::uint8_t {
  read,
  write,         // from a core with no copy
  upgrade,       // from a core that still has a copy
  lost_upgrade,  // from a store-exclusive whose copy has gone since it asked
  far_atomic,
};
inline constexpr int home_event_count = 5;

enum class Snooping : std::uint8_t {
  nobody,
  share_leader,
  invalidate,  // every copy, except one that the answer upgrades
};

enum class Answer : std::uint8_t {
  impossible,  // the protocol has no such row
  home_data,
  leader_data,
  grant,
  refusal,
  atomic_result,
  next_turn,  // the request stays at the front, and is looked up again
};

// What the home waits for before it starts on the line's next request.
enum class BusyUntil : std::uint8_t { snoops_answered, read_done, atomic_done, requester_acknowledges };

struct HomeRule {
  Snooping snoop = Snooping::nobody;
  Answer answer = Answer::impossible;
  std::optional<CacheEvent> fill;
  BusyUntil busy_until = BusyUntil::snoops_answered;

  bool operator==(const HomeRule&) const = default;
};

struct CacheRow {
  LineState state;
  CacheEvent event;
  CacheRule rule;
};

// The home knows a line by the state of its *leader*: the copy that is more than Shared if there is one, and
// Invalid if no cache has the line.
struct HomeRow {
  LineState leader;
  HomeEvent event;
  HomeRule rule;
};

// A table for the caches and one for the homes. protocol_tables.h has the rows.
class Protocol {
 public:
  [[nodiscard]] constexpr CacheRule in_cache(LineState state, CacheEvent event) const {
    return cache_[static_cast<int>(event)][static_cast<int>(state)];
  }
  [[nodiscard]] constexpr const HomeRule& at_home(LineState leader, HomeEvent event) const {
    return home_[static_cast<int>(event)][static_cast<int>(leader)];
  }

  // These add rows, or replace those for the same state and event.
  constexpr Protocol& with_cache_rows(std::initializer_list<CacheRow> rows) {
    for (const CacheRow& row : rows)
      cache_[static_cast<int>(row.event)][static_cast<int>(row.state)] = row.rule;
    return *this;
  }
  constexpr Protocol& with_home_rows(std::initializer_list<HomeRow> rows) {
    for (const HomeRow& row : rows)
      home_[static_cast<int>(row.event)][static_cast<int>(row.leader)] = row.rule;
    return *this;
  }

  constexpr Protocol& without_cache_rows_for(LineState state) {
    for (auto& rules : cache_) rules[static_cast<int>(state)] = {};
    return *this;
  }
  constexpr Protocol& without_home_rows_for(LineState leader) {
    for (auto& rules : home_) rules[static_cast<int>(leader)] = {};
    return *this;
  }

 private:
  std::array<std::array<CacheRule, line_state_count>, cache_event_count> cache_{};
  std::array<std::array<HomeRule, line_state_count>, home_event_count> home_{};
};

}  // namespace spinlab
