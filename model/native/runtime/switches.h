#pragma once

#include <sys/resource.h>

#include <array>
#include <atomic>
#include <cstddef>

#if __has_include(<sys/rseq.h>)
#include <sys/rseq.h>
#endif

#include "native/runtime/instructions.h"

// Counts what the scheduler does to the threads.
namespace spinlab::native {

// The calling thread's involuntary switches, where the system keeps them apart.
inline Word own_preemptions() {
  rusage usage{};
#if defined(__linux__)
  getrusage(RUSAGE_THREAD, &usage);
#endif
  return usage.ru_nivcsw;
}

inline Word preemptions_of_other_threads() {
  rusage all{};
  getrusage(RUSAGE_SELF, &all);
  return all.ru_nivcsw - own_preemptions();
}

// Linux clears a thread's pointer to its restartable sequence when it switches the thread out. So a pointer
// to an empty sequence is a flag that says "not switched out since this was set".
#if defined(RSEQ_SIG)
inline bool sees_holder_preemptions() {
  return __rseq_size > 0;
}

inline volatile Bits* sequence_pointer() {
  char* area = static_cast<char*>(__builtin_thread_pointer()) + __rseq_offset;
  return reinterpret_cast<Bits*>(area + offsetof(rseq, rseq_cs));
}

inline Bits empty_sequence() {
  static const std::array<std::uint32_t, 2> signed_code{RSEQ_SIG};
  static const rseq_cs sequence{0, 0, 0, 0, reinterpret_cast<Bits>(&signed_code[1])};
  return reinterpret_cast<Bits>(&sequence);
}
#else
inline bool sees_holder_preemptions() {
  return false;
}

inline volatile Bits* sequence_pointer() {
  thread_local Bits unused = 0;
  return &unused;
}

inline Bits empty_sequence() {
  return 1;
}
#endif

struct SwitchCounts {
  std::atomic<Word> holder_preemptions{0};  // one for each lock held; several in one hold count once
  std::atomic<Word> sleeps{0};              // inside acquire
};

// A local variable of the thread's program. A hold costs it one store and one load, on a line of its own.
class Switches {
 public:
  SPINLAB_INLINE explicit Switches(SwitchCounts& counts) : counts_(counts) {}

  SPINLAB_INLINE void begin_acquire() { acquiring_ = true; }

  SPINLAB_INLINE void end_acquire(bool taken = true) {
    acquiring_ = false;
    if (!taken) return;
    check();
    if (held_++ == 0) *flag_ = set_;
  }

  SPINLAB_INLINE void begin_release() {
    check();
    --held_;
  }

  // A switch that the thread asks for is no preemption.
  SPINLAB_INLINE void before_giving_way() { check(); }
  SPINLAB_INLINE void after_giving_way(bool slept) {
    if (held_ > 0) *flag_ = set_;
    if (slept && acquiring_) add_to(counts_.sleeps, 1);
  }

  // From 7.0, Linux leaves the flag alone if it switches a thread out of a system call. So a holder asks.
  SPINLAB_INLINE void before_system_call() {
    if (is_holding()) preemptions_before_call_ = own_preemptions();
  }
  SPINLAB_INLINE void after_system_call() {
    if (is_holding() && own_preemptions() != preemptions_before_call_) *flag_ = 0;
  }

  [[nodiscard]] SPINLAB_INLINE bool is_holding() const { return held_ > 0; }

 private:
  SPINLAB_INLINE void check() {
    if (held_ == 0 || *flag_ != 0) return;
    add_to(counts_.holder_preemptions, held_);
    *flag_ = set_;
  }

  SPINLAB_INLINE static void add_to(std::atomic<Word>& count, Word more) {
    count.store(count.load(std::memory_order_relaxed) + more, std::memory_order_relaxed);
  }

  SwitchCounts& counts_;
  volatile Bits* flag_ = sequence_pointer();
  Bits set_ = empty_sequence();
  Word held_ = 0;
  Word preemptions_before_call_ = 0;
  bool acquiring_ = false;
};

}  // namespace spinlab::native
