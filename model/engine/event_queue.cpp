#include "engine/event_queue.h"

#include <utility>

namespace spinlab {

EventId EventQueue::reserve(int count) {
  const auto first = static_cast<EventId>(slots_.size() - 1);
  slots_.resize(slots_.size() + count);
  heap_.reserve(slots_.capacity());
  return first;
}

inline void EventQueue::link(EventId* from, Event event) {
  while (event_of(*from).precedes(event)) from = &slot(*from).next;
  slot(event.id).next = *from;
  *from = static_cast<EventId>(event.id);
}

inline void EventQueue::unlink(EventId* from, EventId id) {
  while (*from != id) from = &slot(*from).next;
  *from = slot(id).next;
}

void EventQueue::remove(EventId id) {
  if (slot(id).place == in_list) {
    Event* gap = list_front_--;
    for (Event carried = *gap; carried.id != id;) std::swap(carried, *--gap);
  } else {
    remove_beyond_list(id);
  }
  slot(id).time = never;
  find_first();
}

void EventQueue::add_beyond_list(Event event) {
  if (event.precedes(first_beyond_list_)) first_beyond_list_ = event;
  if (!fine_.reaches(now_, event.time)) return add_far(event);
  slot(event.id).place = in_fine_wheel;
  link(&fine_.head_at(event.time), event);
  fine_.note_added(event.time);
}

void EventQueue::remove_beyond_list(EventId id) {
  Slot& removed = slot(id);
  if (removed.place == in_fine_wheel) {
    unlink(&fine_.head_at(removed.time), id);
    fine_.note_removed(removed.time);
  } else {
    remove_far(id);
  }
  removed.place = in_list;
  first_beyond_list_ = earlier(event_of(fine_.first(now_)), first_far_);
}

// A crowd in one bucket, such as every CPU's tick, is cheaper in the heap.
inline bool EventQueue::has_room_in_coarse_wheel(Picoseconds time) {
  if (!coarse_.reaches(now_, time)) return false;
  int room = 12;
  for (EventId id = coarse_.head_at(time); slot(id).time <= time && room > 0; id = slot(id).next) --room;
  return room > 0;
}

[[gnu::noinline]] void EventQueue::add_far(Event event) {
  if (event.precedes(first_far_)) first_far_ = event;
  if (has_room_in_coarse_wheel(event.time)) {
    slot(event.id).place = in_coarse_wheel;
    link(&coarse_.head_at(event.time), event);
    coarse_.note_added(event.time);
  } else {
    heap_.push_back(event);
    settle_in_heap(event, heap_.size() - 1);
  }
}

[[gnu::noinline]] void EventQueue::remove_far(EventId id) {
  const Slot& removed = slot(id);
  if (removed.place == in_coarse_wheel) {
    unlink(&coarse_.head_at(removed.time), id);
    coarse_.note_removed(removed.time);
  } else {
    const Event last = heap_.back();
    heap_.pop_back();
    if (last.id != id) settle_in_heap(last, removed.place);
  }
  if (id == first_far_.id)
    first_far_ = earlier(event_of(coarse_.first(now_)), heap_.empty() ? Event{} : heap_[0]);
}

// Moves the hole up or down the heap until the event belongs in it.
void EventQueue::settle_in_heap(Event event, std::size_t hole) {
  const auto fill = [&](Event with, std::size_t next_hole) {
    heap_[hole] = with;
    slot(with.id).place = static_cast<std::int32_t>(hole);
    hole = next_hole;
  };
  while (hole > 0 && event.precedes(heap_[(hole - 1) / 2])) fill(heap_[(hole - 1) / 2], (hole - 1) / 2);
  for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
    if (child + 1 < heap_.size() && heap_[child + 1].precedes(heap_[child])) ++child;
    if (!heap_[child].precedes(event)) break;
    fill(heap_[child], child);
  }
  fill(event, hole);
}

}  // namespace spinlab
