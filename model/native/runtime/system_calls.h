#pragma once

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <climits>
#include <ctime>
#include <thread>

#if defined(__linux__)
#include <linux/futex.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "native/runtime/instructions.h"
#include "native/runtime/timing.h"

// What a program asks of the kernel. Its times are picoseconds.
namespace spinlab::native {

inline void sleep_for(Word time) {
  std::this_thread::sleep_for(std::chrono::nanoseconds(time / 1000));
}

#if defined(__linux__)
inline void wait_for_io(Word time) {
  prctl(PR_SET_TIMERSLACK, 1);
  sleep_for(time);
  prctl(PR_SET_TIMERSLACK, 0);
}

inline int current_cpu() {
  return sched_getcpu();
}

// A futex is 32 aligned bits. Its bitset keeps apart the sleepers on smaller words among those bits.
inline std::uint32_t* futex_round(void* word) {
  return reinterpret_cast<std::uint32_t*>(static_cast<char*>(word) - reinterpret_cast<Bits>(word) % 4);
}

inline int futex_bit(void* word) {
  return 1 << reinterpret_cast<Bits>(word) % 4;
}

template <class T>
Word futex_wait(T* word, Word expected, Word timeout = -1) {
  const auto seen = static_cast<std::uint32_t>(sizeof(T) < 4 ? load<acquire>(futex_round(word)) : expected);
  if (sizeof(T) < 4 && T(seen >> 8 * (reinterpret_cast<Bits>(word) % 4)) != T(expected)) return -EAGAIN;
  const Word end = timeout < 0 ? 0 : wall_ns() + timeout / 1000;
  const timespec deadline{end / 1'000'000'000, end % 1'000'000'000};
  const long result = syscall(SYS_futex, futex_round(word), FUTEX_WAIT_BITSET_PRIVATE, seen,
                              timeout < 0 ? nullptr : &deadline, nullptr, futex_bit(word));
  // To the program, a signal is a spurious wake-up.
  return result == 0 || errno == EINTR ? 0 : -errno;
}

inline Word futex_wake(void* word, Word count) {
  if (count <= 0) return 0;
  return syscall(SYS_futex, futex_round(word), FUTEX_WAKE_BITSET_PRIVATE, std::min<Word>(count, INT_MAX),
                 nullptr, nullptr, futex_bit(word));
}
#else
// A program that needs these is not run on other systems.
inline void wait_for_io(Word /*time*/) {}
inline int current_cpu() {
  return 0;
}
inline Word futex_wait(void* /*word*/, Word /*expected*/, Word /*timeout*/ = -1) {
  return 0;
}
inline Word futex_wake(void* /*word*/, Word /*count*/) {
  return 0;
}
#endif

}  // namespace spinlab::native
