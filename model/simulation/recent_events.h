#pragma once

#include <array>
#include <vector>

#include "engine/time.h"
#include "program/bytecode.h"

namespace spinlab {

// The last things that changed in a run, for the report on a broken lock. Waiting changes nothing, so the
// list is the same with and without fast-forward.
class RecentEvents {
 public:
  enum class Kind : std::uint8_t { wrote, began_waiting, acquired, released };

  struct Event {
    Picoseconds time;
    Word value;
    ThreadId thread;
    std::int32_t subject;  // an address or a lock
    Kind kind;
  };

  void add(Kind kind, Picoseconds time, ThreadId thread, std::int32_t subject, Word value = 0) {
    events_[count_++ % events_.size()] = {time, value, thread, subject, kind};
  }

  [[nodiscard]] std::vector<Event> oldest_first() const {
    std::vector<Event> events;
    for (std::size_t n = count_ > events_.size() ? count_ - events_.size() : 0; n < count_; ++n) {
      events.push_back(events_[n % events_.size()]);
    }
    return events;
  }

 private:
  std::array<Event, 16> events_{};
  std::size_t count_ = 0;
};

}  // namespace spinlab
