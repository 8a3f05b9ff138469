#pragma once

#include <cstdint>
#include <vector>

#include "engine/timing_wheel.h"

namespace spinlab {

// Pending events in order of (time, id), so ties never depend on who scheduled first. The next 4 us are in a
// fine timing wheel. *Later* events are in a coarse one that reaches 4 ms, or else in a heap. An event stays
// where it was put. Nothing allocates after the last reserve().
class EventQueue {
 public:
  // The first of `count` consecutive new ids.
  EventId reserve(int count);

  [[nodiscard]] Picoseconds now() const { return now_; }
  [[nodiscard]] bool empty() const { return first_time_ == never; }
  [[nodiscard]] Picoseconds next_time() const { return first_time_; }
  // `never` when the source has nothing pending.
  [[nodiscard]] Picoseconds time_of(EventId id) const { return slots_[id].time; }
  [[nodiscard]] std::uint64_t popped() const { return popped_; }

  // Replaces the source's pending event, if any. `time` is at least now() and less than `never`.
  void schedule(EventId id, Picoseconds time) {
    cancel(id);
    slots_[id].time = time;
    if (fine_.reaches(now_, time)) [[likely]] {
      EventId* link = &fine_.head_at(time);
      while (*link != no_event && precedes(*link, id)) link = &slots_[*link].next;
      slots_[id].next = *link;
      *link = id;
      fine_.note_added(time);
    } else {
      add_later(id);
    }
    if (is_next(time, id)) {
      first_time_ = time;
      first_ = id;
    }
  }

  void cancel(EventId id) {
    if (slots_[id].time != never) [[unlikely]]
      remove(id);
  }

  // Takes the earliest event and moves the clock to it.
  EventId pop() {
    const EventId id = first_;
    const Picoseconds time = first_time_;
    advance(time, id);
    ++popped_;
    Slot& slot = slots_[id];
    if (slot.place == in_fine_wheel) [[likely]] {
      fine_.head_at(time) = slot.next;
      fine_.note_removed(time);
    } else {
      remove_later(id);
    }
    slot.time = never;
    find_first();
    return id;
  }

  // Whether an event would be popped before all that are pending. Its source may then skip the queue,
  // and call advance().
  [[nodiscard]] bool is_next(Picoseconds time, EventId id) const {
    return time < first_time_ || (time == first_time_ && id < first_);
  }

  void advance(Picoseconds time, EventId id) {
    latest_id_ = time > now_ || id > latest_id_ ? id : latest_id_;
    now_ = time;
  }

  // Whether an event, had it been scheduled long ago, would have been popped by now.
  [[nodiscard]] bool is_past(Picoseconds time, EventId id) const {
    return time < now_ || (time == now_ && id < latest_id_);
  }

 private:
  static constexpr std::int32_t in_fine_wheel = -1;
  static constexpr std::int32_t in_coarse_wheel = -2;

  struct Slot {
    Picoseconds time = never;
    EventId next = no_event;             // in its bucket
    std::int32_t place = in_fine_wheel;  // or its index in the heap
  };

  [[nodiscard]] bool precedes(EventId a, EventId b) const {
    return slots_[a].time < slots_[b].time || (slots_[a].time == slots_[b].time && a < b);
  }

  void find_first() {
    if (!fine_.empty()) [[likely]] {
      first_ = fine_.first(now_);
      first_time_ = slots_[first_].time;
      if (!is_next(first_later_time_, first_later_)) [[likely]]
        return;
    }
    first_ = first_later_;
    first_time_ = first_later_time_;
  }

  void remove(EventId id);
  void unlink(EventId* link, EventId id);
  void add_later(EventId id);
  bool add_to_coarse_wheel(EventId id);
  void remove_later(EventId id);
  void settle_in_heap(EventId id, std::size_t hole);

  Picoseconds now_ = 0;
  Picoseconds first_time_ = never;
  Picoseconds first_later_time_ = never;
  EventId first_ = no_event;
  EventId first_later_ = no_event;
  EventId latest_id_ = no_event;  // the highest that has run at now_
  std::uint64_t popped_ = 0;
  std::vector<Slot> slots_;
  std::vector<EventId> heap_;
  TimingWheel<10> fine_;
  TimingWheel<20> coarse_;
};

}  // namespace spinlab
