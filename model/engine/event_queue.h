#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/timing_wheel.h"

namespace spinlab {

// Pending events in order of (time, id), so ties never depend on who scheduled first. An event goes to the
// first of four places that takes it, and stays there:
//   a sorted list    a few events of the next microsecond, which under a contended lock is all of them
//   the fine wheel   the next 4 us
//   the coarse wheel the next 4 ms
//   a heap           the rest
// Nothing allocates after the last reserve().
class EventQueue {
 public:
  EventQueue() = default;
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;

  // The first of `count` consecutive new ids.
  EventId reserve(int count);

  [[nodiscard]] Picoseconds now() const { return now_; }
  [[nodiscard]] bool empty() const { return first_.time == never; }
  [[nodiscard]] Picoseconds next_time() const { return first_.time; }
  // `never` when the source has nothing pending.
  [[nodiscard]] Picoseconds time_of(EventId id) const { return slot(id).time; }
  [[nodiscard]] std::uint64_t popped() const { return popped_; }

  // Replaces the source's pending event, if any. `time` is at least now() and less than `never`.
  void schedule(EventId id, Picoseconds time) {
    cancel(id);
    slot(id).time = time;
    if (list_front_ != &list_.back() && time - now_ < microsecond) {
      Event* gap = ++list_front_;
      for (; gap[-1].precedes({time, id}); --gap) *gap = gap[-1];
      *gap = {time, id};
    } else {
      add_beyond_list({time, id});
    }
    if (is_next(time, id)) first_ = {time, id};
  }

  void cancel(EventId id) {
    if (slot(id).time != never) [[unlikely]]
      remove(id);
  }

  // Takes the earliest event and moves the clock to it.
  EventId pop() {
    const auto id = static_cast<EventId>(first_.id);
    advance(first_.time, id);
    ++popped_;
    if (first_.id == list_front_->id) {
      --list_front_;
    } else {
      remove_beyond_list(id);
    }
    slot(id).time = never;
    find_first();
    return id;
  }

  // Whether an event would be popped before all that are pending. Its source may then skip the queue,
  // and call advance().
  [[nodiscard]] bool is_next(Picoseconds time, EventId id) const { return Event{time, id}.precedes(first_); }

  // Advances to the event if it is next, and otherwise schedules it and gives false.
  bool skip_to(Picoseconds time, EventId id) {
    const bool next = is_next(time, id);
    next ? advance(time, id) : schedule(id, time);
    return next;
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
  static constexpr std::int32_t in_list = -1;
  static constexpr std::int32_t in_fine_wheel = -2;
  static constexpr std::int32_t in_coarse_wheel = -3;

  struct Event {
    Picoseconds time = never;
    std::int64_t id = no_event;  // wide, so that there is no padding to copy round

    [[nodiscard]] bool precedes(const Event& other) const {
      return time < other.time || (time == other.time && id < other.id);
    }
  };

  struct Slot {
    Picoseconds time = never;
    EventId next = no_event;       // in its bucket
    std::int32_t place = in_list;  // or its index in the heap
  };

  // `no_event` has a slot too, whose time is `never`, so a search needs no test for the end of a bucket.
  [[nodiscard]] const Slot& slot(std::ptrdiff_t id) const { return slots_[id + 1]; }
  Slot& slot(std::ptrdiff_t id) { return slots_[id + 1]; }
  [[nodiscard]] Event event_of(EventId id) const { return {slot(id).time, id}; }
  static Event earlier(Event a, Event b) { return a.precedes(b) ? a : b; }

  void find_first() {
    first_ = list_front_->precedes(first_beyond_list_) ? *list_front_ : first_beyond_list_;
  }

  void link(EventId* from, Event event);
  void unlink(EventId* from, EventId id);
  void remove(EventId id);
  void add_beyond_list(Event event);
  void remove_beyond_list(EventId id);
  void add_far(Event event);
  void remove_far(EventId id);
  bool has_room_in_coarse_wheel(Picoseconds time);
  void settle_in_heap(Event event, std::size_t hole);

  Picoseconds now_ = 0;
  Event first_;
  Event first_beyond_list_;
  Event first_far_;               // in the coarse wheel or the heap
  EventId latest_id_ = no_event;  // the highest that has run at now_
  std::array<Event, 8> list_;     // the latest first, after one that never comes
  Event* list_front_ = list_.data();
  std::uint64_t popped_ = 0;
  std::vector<Slot> slots_ = std::vector<Slot>(1);
  std::vector<Event> heap_;
  TimingWheel<10> fine_;
  TimingWheel<20> coarse_;
};

}  // namespace spinlab
