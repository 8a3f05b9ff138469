#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "coherence/request_queues.h"

namespace spinlab {

// Sharers that are invalidated together ask again in no order, so each would pass half of the others in the
// home's queue. This gathers their requests, and queues them nearly in order of arrival.
class RequestBurst {
 public:
  // Fewer are not worth gathering.
  static constexpr std::size_t fewest = 12;

  explicit RequestBurst(int core_count) : requests_(core_count), order_(core_count), starts_(core_count) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }

  void add(const Request& request) {
    requests_[size_++] = request;
    earliest_ = std::min(earliest_, request.arrives);
    latest_ = std::max(latest_, request.arrives);
  }

  // A counting sort, with a bucket for each request.
  [[gnu::noinline]] void move_to(RequestQueues& queues, RequestQueue& queue) {
    const std::span requests(requests_.data(), std::exchange(size_, 0));
    const Picoseconds earliest = std::exchange(earliest_, never);
    const std::uint64_t scale =
        (std::uint64_t{requests.size()} << 32) / (std::exchange(latest_, 0) - earliest + 1);
    const auto bucket_of = [=](const Request& request) { return (request.arrives - earliest) * scale >> 32; };
    std::fill_n(starts_.begin(), requests.size(), 0);
    for (const Request& request : requests) ++starts_[bucket_of(request)];
    std::exclusive_scan(starts_.begin(), starts_.begin() + requests.size(), starts_.begin(), 0);
    for (const Request& request : requests) order_[starts_[bucket_of(request)]++] = &request;
    for (const Request* request : std::span(order_.data(), requests.size())) queues.push(queue, *request);
  }

 private:
  std::vector<Request> requests_;
  std::vector<const Request*> order_;
  std::vector<int> starts_;  // by bucket
  std::size_t size_ = 0;
  Picoseconds earliest_ = never;
  Picoseconds latest_ = 0;
};

}  // namespace spinlab
