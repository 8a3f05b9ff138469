#include "engine/event_queue.h"

namespace spinlab {

EventQueue::EventQueue() {
  buckets_.fill(no_event);
}

EventId EventQueue::reserve(int count) {
  const auto first = static_cast<EventId>(slots_.size());
  slots_.resize(slots_.size() + count);
  far_.reserve(slots_.size());
  return first;
}

void EventQueue::remove(EventId id) {
  Slot& slot = slots_[id];
  if (slot.heap_index >= 0) {
    remove_far(id);
  } else {
    const unsigned bucket = bucket_of(slot.time);
    EventId* place = &buckets_[bucket];
    while (*place != id) place = &slots_[*place].next;
    *place = slot.next;
    mark_if_empty(bucket);
  }
  slot.time = never;
  if (id == first_) find_first();
}

void EventQueue::push_far(EventId id) {
  far_.push_back(id);
  settle_far(id, far_.size() - 1);
}

void EventQueue::remove_far(EventId id) {
  const std::size_t hole = slots_[id].heap_index;
  slots_[id].heap_index = -1;
  const EventId last = far_.back();
  far_.pop_back();
  if (last != id) settle_far(last, hole);
  if (far_.empty()) far_time_ = never;
}

// Moves the hole up or down the heap until `id` belongs in it.
void EventQueue::settle_far(EventId id, std::size_t hole) {
  const auto fill = [&](EventId with, std::size_t next_hole) {
    far_[hole] = with;
    slots_[with].heap_index = static_cast<std::int32_t>(hole);
    hole = next_hole;
  };
  while (hole > 0 && precedes(id, far_[(hole - 1) / 2])) fill(far_[(hole - 1) / 2], (hole - 1) / 2);
  for (std::size_t child = 2 * hole + 1; child < far_.size(); child = 2 * hole + 1) {
    if (child + 1 < far_.size() && precedes(far_[child + 1], far_[child])) ++child;
    if (!precedes(far_[child], id)) break;
    fill(far_[child], child);
  }
  fill(id, hole);
  far_time_ = slots_[far_[0]].time;
}

}  // namespace spinlab
