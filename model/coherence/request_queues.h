#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "coherence/request.h"
#include "engine/dice.h"
#include "engine/time.h"
#include "engine/zeroed_array.h"

namespace spinlab {

// The requests bound for one line's home. A request joins when it is sent, which saves an event for its
// arrival. Those that have arrived come first. The rest are in order of arrival, and then of CPU.
struct RequestQueue {
  Request* buffer = nullptr;
  Request* front = nullptr;  // the entry before it has arrived, which ends a search from the back
  Request* end = nullptr;

  [[nodiscard]] bool empty() const { return front == end; }

  [[nodiscard]] Request* first_travelling(Picoseconds now) const {
    Request* request = end;
    while (request[-1].arrives > now) --request;
    return request;
  }

  // Any one of the requests that have arrived.
  Request* draw(Picoseconds now, Dice& dice) const {
    return front + dice.below(first_travelling(now) - front);
  }

  // The same, but from `inside` one cluster, or else outside it, if there is such a request. An odd step
  // from a random place visits every place once, and usually finds one long before a count of them all would
  // be done.
  Request* draw_preferring(int cluster, bool inside, Picoseconds now, Dice& dice) const {
    const auto arrived = static_cast<unsigned>(first_travelling(now) - front);
    const unsigned places = std::bit_ceil(arrived);
    const unsigned step = dice.below(places) | 1;
    for (unsigned place = dice.below(arrived), left = places; left > 0; --left) {
      if (place < arrived && (front[place].cluster == cluster) == inside) return front + place;
      place = (place + step) & (places - 1);
    }
    return front + dice.below(arrived);
  }

  // Brings to the front the first request that has arrived from the cluster, if any.
  void advance_first_from(int cluster, Picoseconds now) const {
    for (Request* request = front; request != end && request->arrives <= now; ++request) {
      if (request->cluster != cluster) continue;
      std::rotate(front, request, request + 1);
      return;
    }
  }

  // Puts a request that has not arrived at `gap`, or before it.
  static void insert(Request* gap, const Request& request) {
    for (; comes_after(gap[-1], request); --gap) *gap = gap[-1];
    // Field by field, or the request would be put together in memory only to be copied.
    *gap = {request.sent, request.arrives, request.distance, request.cpu,
            request.core, request.cluster, request.kind};
  }

  static bool comes_after(const Request& a, const Request& b) {
    return a.arrives >= b.arrives && (a.arrives > b.arrives || a.cpu >= b.cpu);
  }
};

// Few lines are busy at once, so a queue borrows its buffer from a pool. A core has at most one request in
// it.
class RequestQueues {
 public:
  RequestQueues(int most_busy_lines, int core_count)
      : capacity_(core_count + core_count / 2 + 5), entries_(most_busy_lines * capacity_) {
    for (int n = most_busy_lines - 1; n >= 0; --n) buffers_.push_back(&entries_[n * capacity_]);
    next_spare_ = buffers_.data() + buffers_.size();
  }

  void push(RequestQueue& queue, const Request& request) {
    if (queue.empty()) {
      queue.buffer = *--next_spare_;
      queue.front = queue.end = queue.buffer + 1;
    } else if (queue.end == queue.buffer + capacity_) [[unlikely]] {
      move_to_start(queue);
    }
    RequestQueue::insert(queue.end++, request);
  }

  // `chosen` has arrived. The front request fills its gap, as their order no longer matters.
  void take(RequestQueue& queue, Request* chosen, Request& taken) {
    taken = *chosen;
    *chosen = *queue.front++;
    if (queue.empty()) *next_spare_++ = queue.buffer;
  }

  // Undoes the last take(), but leaves its request at the front.
  void put_back(RequestQueue& queue, const Request& request) {
    if (queue.empty()) --next_spare_;
    *--queue.front = request;
  }

  // The request has not arrived.
  void remove(RequestQueue& queue, CpuId cpu) {
    Request* request = queue.end - 1;
    while (request->cpu != cpu) --request;
    queue.end = std::copy(request + 1, queue.end, request);
    if (queue.empty()) *next_spare_++ = queue.buffer;
  }

 private:
  [[gnu::noinline]] static void move_to_start(RequestQueue& queue) {
    queue.end = std::copy(queue.front, queue.end, queue.buffer + 1);
    queue.front = queue.buffer + 1;
  }

  std::size_t capacity_;
  ZeroedArray<Request> entries_;
  std::vector<Request*> buffers_;  // the spare ones come before next_spare_
  Request** next_spare_ = nullptr;
};

}  // namespace spinlab
