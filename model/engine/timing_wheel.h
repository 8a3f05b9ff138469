#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/time.h"

namespace spinlab {

// A source of events, such as one CPU's tick. It has at most one event pending.
using EventId = std::int32_t;
inline constexpr EventId no_event = -1;

// A circle of buckets, each 2^shift ps wide and the head of a list of events. Two levels of bits find the
// first bucket in use, at a cost that does not grow with the number of events.
template <int shift>
class TimingWheel {
 public:
  TimingWheel() { heads_.fill(no_event); }

  [[nodiscard]] static bool reaches(Picoseconds now, Picoseconds time) {
    return (time >> shift) - (now >> shift) < bucket_count;
  }

  // After a change to the list, call one of the next two.
  EventId& head_at(Picoseconds time) { return heads_[bucket_of(time)]; }

  void note_added(Picoseconds time) {
    const unsigned bucket = bucket_of(time);
    used_buckets_[bucket / 64] |= std::uint64_t{1} << (bucket % 64);
    used_words_ |= std::uint64_t{1} << (bucket / 64);
  }

  void note_removed(Picoseconds time) {
    const unsigned bucket = bucket_of(time);
    if (heads_[bucket] != no_event) return;
    used_buckets_[bucket / 64] ^= std::uint64_t{1} << (bucket % 64);
    if (used_buckets_[bucket / 64] == 0) used_words_ ^= std::uint64_t{1} << (bucket / 64);
  }

  // `no_event` if it is empty. The search starts at the present, and wraps.
  [[nodiscard]] EventId first(Picoseconds now) const {
    if (used_words_ == 0) return no_event;
    const unsigned present = bucket_of(now);
    const std::uint64_t soon = used_buckets_[present / 64] >> (present % 64);
    if (soon != 0) return heads_[present + std::countr_zero(soon)];
    const unsigned after = present / 64 + 1;
    const unsigned word = (after + std::countr_zero(std::rotr(used_words_, static_cast<int>(after)))) % 64;
    return heads_[word * 64 + std::countr_zero(used_buckets_[word])];
  }

 private:
  static constexpr int bucket_count = 64 * 64;

  static unsigned bucket_of(Picoseconds time) { return (time >> shift) & (bucket_count - 1); }

  std::uint64_t used_words_ = 0;
  std::array<std::uint64_t, 64> used_buckets_{};
  std::array<EventId, bucket_count> heads_;
};

}  // namespace spinlab
