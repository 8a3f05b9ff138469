#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "coherence/request.h"
#include "engine/dice.h"
#include "engine/time.h"
#include "engine/zeroed_array.h"

namespace spinlab {

// The requests bound for each line's home, in order of arrival and then of CPU. A request joins when it is
// sent, which saves an event for its arrival. A core has at most one request per line, and few lines are busy
// at once, so busy lines borrow a ring from a pool.
class RequestQueues {
 public:
  struct Queue {
    Request* ring = nullptr;
    unsigned head = 0;
    unsigned size = 0;
  };

  RequestQueues(int most_busy_lines, int core_count)
      : mask_(std::bit_ceil(static_cast<unsigned>(core_count)) - 1), entries_(most_busy_lines * stride()) {
    for (int ring = most_busy_lines - 1; ring >= 0; --ring) spare_.push_back(&entries_[ring * stride()]);
  }

  void push(Queue& queue, const Request& entry) {
    if (queue.size == 0) {
      queue = {spare_.back(), 0, 0};
      spare_.pop_back();
    }
    insert(queue, queue.size++, entry);
  }

  // The request has not arrived.
  void remove(Queue& queue, CpuId cpu) {
    unsigned place = queue.size - 1;
    while (at(queue, place).cpu != cpu) --place;
    for (; place + 1 < queue.size; ++place) at(queue, place) = at(queue, place + 1);
    if (--queue.size == 0) spare_.push_back(queue.ring);
  }

  // Lets `retime` change each request that has not arrived, to another time after `now`.
  template <class Retime>
  void retime_travelling(Queue& queue, Picoseconds now, Retime retime) const {
    for (unsigned place = count_arrived(queue, now); place < queue.size; ++place)
      insert(queue, place, retime(at(queue, place)));
  }

  [[nodiscard]] const Request& front(const Queue& queue) const { return at(queue, 0); }

  void pop(Queue& queue) {
    ++queue.head;
    if (--queue.size == 0) spare_.push_back(queue.ring);
  }

  // Brings to the front any one of the requests that have arrived. Their order no longer matters.
  void draw_front(Queue& queue, Picoseconds now, Dice& dice) const {
    const unsigned arrived = count_arrived(queue, now);
    if (arrived > 1) std::swap(at(queue, 0), at(queue, dice.below(arrived)));
  }

  // The same among those from `inside` one cluster, or else outside it; false if there is none. An odd stride
  // from a random place visits every place once, and usually finds one long before a count of them all would
  // be done.
  bool draw_front_from(int cluster, bool inside, Queue& queue, Picoseconds now, Dice& dice) const {
    const unsigned arrived = count_arrived(queue, now);
    const unsigned places = std::bit_ceil(arrived);
    const unsigned stride = dice.below(places) | 1;
    for (unsigned place = dice.below(arrived), left = places; left > 0; --left) {
      if (place < arrived && (at(queue, place).cluster == cluster) == inside) {
        std::swap(at(queue, 0), at(queue, place));
        return true;
      }
      place = (place + stride) & (places - 1);
    }
    return false;
  }

  // Brings to the front the first request that has arrived from the cluster, if any.
  void advance_first_from(int cluster, Queue& queue, Picoseconds now) const {
    for (unsigned place = 0; place < queue.size && at(queue, place).arrives <= now; ++place) {
      if (at(queue, place).cluster != cluster) continue;
      for (; place > 0; --place) std::swap(at(queue, place), at(queue, place - 1));
      return;
    }
  }

 private:
  [[nodiscard]] unsigned count_arrived(const Queue& queue, Picoseconds now) const {
    unsigned arrived = queue.size;
    while (arrived > 0 && at(queue, arrived - 1).arrives > now) --arrived;
    return arrived;
  }

  // At `place` or before it.
  void insert(const Queue& queue, unsigned place, const Request& entry) const {
    for (; place > 0; --place) {
      const Request& before = at(queue, place - 1);
      if (before.arrives < entry.arrives || (before.arrives == entry.arrives && before.cpu < entry.cpu))
        break;
      at(queue, place) = before;
    }
    at(queue, place) = entry;
  }

  // The padding keeps the rings' first entries in different sets of the host's cache.
  [[nodiscard]] std::size_t stride() const { return mask_ + 5; }
  [[nodiscard]] Request& at(const Queue& queue, unsigned place) const {
    return queue.ring[(queue.head + place) & mask_];
  }

  unsigned mask_;
  ZeroedArray<Request> entries_;
  std::vector<Request*> spare_;
};

}  // namespace spinlab
