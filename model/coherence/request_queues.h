#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "coherence/request.h"
#include "engine/dice.h"
#include "engine/time.h"
#include "engine/zeroed_array.h"

namespace spinlab {

// The requests bound for each line's home, in order of arrival. A request joins when it is sent, which
// saves an event for its arrival. A core has at most one request per line, and few lines are busy at once,
// so busy lines borrow a ring from a pool.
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
    unsigned place = queue.size++;
    for (; place > 0 && at(queue, place - 1).arrives > entry.arrives; --place) {
      at(queue, place) = at(queue, place - 1);
    }
    at(queue, place) = entry;
  }

  [[nodiscard]] const Request& front(const Queue& queue) const { return at(queue, 0); }

  void pop(Queue& queue) {
    ++queue.head;
    if (--queue.size == 0) spare_.push_back(queue.ring);
  }

  // Brings to the front any one of the requests that have arrived. Their order no longer matters.
  void draw_front(Queue& queue, Picoseconds now, Dice& dice) const {
    unsigned arrived = queue.size;
    while (at(queue, arrived - 1).arrives > now) --arrived;
    if (arrived > 1) std::swap(at(queue, 0), at(queue, dice.below(arrived)));
  }

  // Brings to the front one of the requests that have arrived and are `wanted`: the first, or any if `dice`
  // is given. False if there is none.
  template <class Predicate>
  bool prefer(Queue& queue, Picoseconds now, Dice* dice, Predicate wanted) const {
    unsigned found = 0;
    for (unsigned place = 0; place < queue.size && at(queue, place).arrives <= now; ++place) {
      found += wanted(at(queue, place));
      if (found > 0 && dice == nullptr) break;
    }
    if (found == 0) return false;
    unsigned chosen = 0;
    for (std::uint64_t skip = dice == nullptr ? 0 : dice->below(found);; ++chosen) {
      if (wanted(at(queue, chosen)) && skip-- == 0) break;
    }
    for (; chosen > 0; --chosen) std::swap(at(queue, chosen), at(queue, chosen - 1));
    return true;
  }

 private:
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
