#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/time.h"

namespace spinlab {

// A source of events, such as one CPU's tick. It has at most one event pending.
using EventId = std::int32_t;

// Pending events in order of (time, id), so ties never depend on who scheduled first.
// The next few microseconds live in a timing wheel, whose cost does not grow with the number of cores;
// later events wait in a heap. Nothing allocates after the last reserve().
class EventQueue {
 public:
  EventQueue();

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
    if (bucket_number(time) - bucket_number(now_) < bucket_count) {
      link(id, time);
    } else {
      push_far(id);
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
    advance(first_time_, id);
    ++popped_;
    Slot& slot = slots_[id];
    if (slot.heap_index < 0) [[likely]] {
      const unsigned bucket = bucket_of(slot.time);
      buckets_[bucket] = slot.next;
      mark_if_empty(bucket);
    } else {
      remove_far(id);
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
  static constexpr int bucket_shift = 10;  // about a nanosecond each
  static constexpr int bucket_count = 64 * 64;
  static constexpr EventId no_event = -1;

  struct Slot {
    Picoseconds time = never;
    EventId next = no_event;
    std::int32_t heap_index = -1;
  };

  static Picoseconds bucket_number(Picoseconds time) { return time >> bucket_shift; }
  static unsigned bucket_of(Picoseconds time) { return bucket_number(time) & (bucket_count - 1); }

  [[nodiscard]] bool precedes(EventId a, EventId b) const {
    return slots_[a].time < slots_[b].time || (slots_[a].time == slots_[b].time && a < b);
  }

  void link(EventId id, Picoseconds time) {
    const unsigned bucket = bucket_of(time);
    EventId* place = &buckets_[bucket];
    while (*place != no_event && precedes(*place, id)) place = &slots_[*place].next;
    slots_[id].next = *place;
    *place = id;
    used_buckets_[bucket / 64] |= std::uint64_t{1} << (bucket % 64);
    used_words_ |= std::uint64_t{1} << (bucket / 64);
  }

  void mark_if_empty(unsigned bucket) {
    std::uint64_t& word = used_buckets_[bucket / 64];
    word &= ~(static_cast<std::uint64_t>(buckets_[bucket] == no_event) << (bucket % 64));
    used_words_ &= ~(static_cast<std::uint64_t>(word == 0) << (bucket / 64));
  }

  // The wheel is circular, so the search starts at the present and wraps.
  [[nodiscard]] unsigned first_used_bucket() const {
    const unsigned present = bucket_of(now_);
    const std::uint64_t soon = used_buckets_[present / 64] >> (present % 64);
    if (soon != 0) return present + std::countr_zero(soon);
    const unsigned after = present / 64 + 1;
    const unsigned word = (after + std::countr_zero(std::rotr(used_words_, static_cast<int>(after)))) % 64;
    return word * 64 + std::countr_zero(used_buckets_[word]);
  }

  void find_first() {
    first_time_ = never;
    if (used_words_ != 0) [[likely]] {
      first_ = buckets_[first_used_bucket()];
      first_time_ = slots_[first_].time;
    }
    if (far_time_ <= first_time_ && !far_.empty() && is_next(far_time_, far_[0])) [[unlikely]] {
      first_ = far_[0];
      first_time_ = far_time_;
    }
  }

  void remove(EventId id);
  void push_far(EventId id);
  void remove_far(EventId id);
  void settle_far(EventId id, std::size_t hole);

  Picoseconds now_ = 0;
  Picoseconds first_time_ = never;
  Picoseconds far_time_ = never;
  EventId first_ = no_event;
  EventId latest_id_ = no_event;  // the highest that has run at now_
  std::uint64_t popped_ = 0;
  std::uint64_t used_words_ = 0;
  std::vector<Slot> slots_;
  std::vector<EventId> far_;
  std::array<std::uint64_t, 64> used_buckets_{};
  std::array<EventId, bucket_count> buckets_;
};

}  // namespace spinlab
