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

  void push(Queue& queue, const Request& request) {
    borrow_ring(queue);
    insert(queue, queue.size++, request);
  }

  void push_front(Queue& queue, const Request& request) {
    borrow_ring(queue);
    --queue.head;
    ++queue.size;
    at(queue, 0) = request;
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
    unsigned place = queue.size;
    while (place > 0 && at(queue, place - 1).arrives > now) --place;
    for (; place < queue.size; ++place) insert(queue, place, retime(at(queue, place)));
  }

  [[nodiscard]] const Request& front(const Queue& queue) const { return at(queue, 0); }

  // The request at `place` has arrived. The front one fills its gap, as their order no longer matters.
  void take(Queue& queue, unsigned place, Request& taken) {
    Request& chosen = at(queue, place);
    taken = chosen;
    chosen = at(queue, 0);
    ++queue.head;
    if (--queue.size == 0) spare_.push_back(queue.ring);
  }

  // The place of any one of the requests that have arrived.
  unsigned draw(const Queue& queue, Picoseconds now, Dice& dice) const {
    return dice.below(count_arrived(queue, now));
  }

  // The same, but from `inside` one cluster, or else outside it, if there is such a request. An odd stride
  // from a random place visits every place once, and usually finds one long before a count of them all would
  // be done.
  unsigned draw_preferring(int cluster, bool inside, const Queue& queue, Picoseconds now, Dice& dice) const {
    const unsigned arrived = count_arrived(queue, now);
    const unsigned places = std::bit_ceil(arrived);
    const unsigned stride = dice.below(places) | 1;
    for (unsigned place = dice.below(arrived), left = places; left > 0; --left) {
      if (place < arrived && (at(queue, place).cluster == cluster) == inside) return place;
      place = (place + stride) & (places - 1);
    }
    return dice.below(arrived);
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
  void borrow_ring(Queue& queue) {
    if (queue.size != 0) return;
    queue = {spare_.back(), 0, 0};
    spare_.pop_back();
  }

  // It is a home's turn, so the front one has.
  [[nodiscard]] unsigned count_arrived(const Queue& queue, Picoseconds now) const {
    unsigned last = queue.size - 1;
    while (at(queue, last).arrives > now) --last;
    return last + 1;
  }

  // At `place` or before it.
  void insert(const Queue& queue, unsigned place, const Request& request) const {
    Request* gap = &at(queue, place);
    for (; place > 0; --place) {
      Request& before = at(queue, place - 1);
      if (before.arrives < request.arrives || (before.arrives == request.arrives && before.cpu < request.cpu))
        break;
      *gap = before;
      gap = &before;
    }
    // Field by field, or the request would be put together in memory only to be copied.
    *gap = {request.sent, request.arrives, request.distance, request.cpu,
            request.core, request.cluster, request.kind};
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
