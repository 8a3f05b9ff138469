#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/ids.h"

namespace spinlab {

// A queue lock inside the kernel. Its queue is linked through the CPUs.
struct KernelSpinlock {
  CpuId tail = none;  // `none` when it is free
  CpuId last_holder = none;
};

// The threads that wait on each address, in order of arrival. Its size depends on the threads alone.
class FutexTable {
 public:
  explicit FutexTable(std::size_t threads)
      : buckets_(std::bit_ceil(std::max(2 * threads, fewest_buckets))), waiters_(threads) {}

  KernelSpinlock& lock_of(std::int64_t address) { return bucket_of(address).lock; }

  // A waker takes the lock only if somebody sleeps in the bucket, or may be about to.
  bool is_in_use(std::int64_t address) {
    const Bucket& bucket = bucket_of(address);
    return bucket.first != none || bucket.arriving > 0;
  }
  void count_arriving(std::int64_t address, int change) { bucket_of(address).arriving += change; }

  void add(ThreadId thread, std::int64_t address) {
    Bucket& bucket = bucket_of(address);
    waiters_[thread] = {.address = address, .previous = bucket.last};
    link_after(bucket.last, bucket) = thread;
    bucket.last = thread;
  }

  void remove(ThreadId thread) {
    const Waiter& waiter = waiters_[thread];
    Bucket& bucket = bucket_of(waiter.address);
    link_after(waiter.previous, bucket) = waiter.next;
    link_before(waiter.next, bucket) = waiter.previous;
  }

  // Removes up to `count` of the longest waiters. Returns the first, or `none`; taken_after() gives the rest.
  ThreadId take(std::int64_t address, std::int64_t count) {
    ThreadId first = none;
    ThreadId* end = &first;
    for (ThreadId thread = bucket_of(address).first; thread != none && count > 0;
         thread = waiters_[thread].next) {
      if (waiters_[thread].address != address) continue;
      remove(thread);
      *end = thread;
      end = &waiters_[thread].taken_after;
      --count;
    }
    return first;
  }
  [[nodiscard]] ThreadId taken_after(ThreadId thread) const { return waiters_[thread].taken_after; }

 private:
  static constexpr std::size_t fewest_buckets = 256;

  struct Bucket {
    KernelSpinlock lock;
    int arriving = 0;
    ThreadId first = none;
    ThreadId last = none;
  };
  struct Waiter {
    std::int64_t address = 0;
    ThreadId previous = none;
    ThreadId next = none;
    ThreadId taken_after = none;
  };

  Bucket& bucket_of(std::int64_t address) {
    const std::uint64_t hash = static_cast<std::uint64_t>(address) * 0x9e3779b97f4a7c15 >> 32;
    return buckets_[hash & (buckets_.size() - 1)];
  }
  ThreadId& link_after(ThreadId thread, Bucket& bucket) {
    return thread == none ? bucket.first : waiters_[thread].next;
  }
  ThreadId& link_before(ThreadId thread, Bucket& bucket) {
    return thread == none ? bucket.last : waiters_[thread].previous;
  }

  std::vector<Bucket> buckets_;
  std::vector<Waiter> waiters_;
};

}  // namespace spinlab
