#include "engine/event_queue.h"

namespace spinlab {

EventId EventQueue::reserve(int count) {
  const auto first = static_cast<EventId>(slots_.size());
  slots_.resize(slots_.size() + count);
  heap_.reserve(slots_.capacity());
  return first;
}

void EventQueue::remove(EventId id) {
  Slot& slot = slots_[id];
  if (slot.place == in_fine_wheel) {
    unlink(&fine_.head_at(slot.time), id);
    fine_.note_removed(slot.time);
  } else {
    remove_later(id);
  }
  slot.time = never;
  if (id == first_) find_first();
}

inline void EventQueue::unlink(EventId* link, EventId id) {
  while (*link != id) link = &slots_[*link].next;
  *link = slots_[id].next;
}

void EventQueue::add_later(EventId id) {
  if (!add_to_coarse_wheel(id)) {
    heap_.push_back(id);
    settle_in_heap(id, heap_.size() - 1);
  }
  if (first_later_ == no_event || precedes(id, first_later_)) {
    first_later_ = id;
    first_later_time_ = slots_[id].time;
  }
}

// A crowd in one bucket, such as every CPU's tick, is cheaper in the heap.
inline bool EventQueue::add_to_coarse_wheel(EventId id) {
  constexpr int longest_search = 12;
  Slot& slot = slots_[id];
  if (!coarse_.reaches(now_, slot.time)) return false;
  EventId* link = &coarse_.head_at(slot.time);
  for (int passed = 0; *link != no_event && precedes(*link, id); link = &slots_[*link].next) {
    if (++passed == longest_search) return false;
  }
  slot.next = *link;
  slot.place = in_coarse_wheel;
  *link = id;
  coarse_.note_added(slot.time);
  return true;
}

void EventQueue::remove_later(EventId id) {
  Slot& slot = slots_[id];
  if (slot.place == in_coarse_wheel) {
    unlink(&coarse_.head_at(slot.time), id);
    coarse_.note_removed(slot.time);
  } else {
    const EventId last = heap_.back();
    heap_.pop_back();
    if (last != id) settle_in_heap(last, slot.place);
  }
  slot.place = in_fine_wheel;
  if (id != first_later_) return;
  first_later_ = coarse_.empty() ? no_event : coarse_.first(now_);
  if (!heap_.empty() && (first_later_ == no_event || precedes(heap_[0], first_later_)))
    first_later_ = heap_[0];
  first_later_time_ = first_later_ == no_event ? never : slots_[first_later_].time;
}

// Moves the hole up or down the heap until `id` belongs in it.
void EventQueue::settle_in_heap(EventId id, std::size_t hole) {
  const auto fill = [&](EventId with, std::size_t next_hole) {
    heap_[hole] = with;
    slots_[with].place = static_cast<std::int32_t>(hole);
    hole = next_hole;
  };
  while (hole > 0 && precedes(id, heap_[(hole - 1) / 2])) fill(heap_[(hole - 1) / 2], (hole - 1) / 2);
  for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
    if (child + 1 < heap_.size() && precedes(heap_[child + 1], heap_[child])) ++child;
    if (!precedes(heap_[child], id)) break;
    fill(heap_[child], child);
  }
  fill(id, hole);
}

}  // namespace spinlab
