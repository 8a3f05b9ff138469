#pragma once

#include <cstdint>

namespace spinlab::probe {

// One compare-and-swap, with CASAL if `lse`. The compiler's own would be a call that checks every time.
inline bool compare_and_swap(std::uint64_t& word, std::uint64_t expected, std::uint64_t desired,
                             [[maybe_unused]] bool lse) {
#if defined(__aarch64__)
  std::uint64_t seen = expected;
  if (lse) {
    asm volatile(".arch_extension lse\n casal %0, %2, %1" : "+r"(seen), "+Q"(word) : "r"(desired) : "memory");
  } else {
    std::uint32_t failed = 0;
    asm volatile("1: ldaxr %0, %2\n cmp %0, %3\n b.ne 2f\n stlxr %w1, %4, %2\n cbnz %w1, 1b\n 2:"
                 : "=&r"(seen), "=&r"(failed), "+Q"(word)
                 : "r"(expected), "r"(desired)
                 : "memory", "cc");
  }
  return seen == expected;
#else
  return __atomic_compare_exchange_n(&word, &expected, desired, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
#endif
}

}  // namespace spinlab::probe
