#pragma once

#include <atomic>
#include <cmath>
#include <functional>
#include <vector>

#include "native/runtime/kernel_time.h"
#include "native/runtime/switches.h"

namespace spinlab::native {

// The data that a lock protects in the checking run. Relaxed accesses add no order that the lock lacks.
struct alignas(line_spacing) Guarded {
  Word writer = 0;  // a thread's number + 1
  Word readers = 0;
  Word writes = 0;
};

// What the threads of one run share, apart from the program's own words. Nothing writes it while they are
// timed.
struct alignas(line_spacing) Stage {
  Memory memory{};
  Word iterations = 0;  // of each thread; 0 for no limit
  Word started_ns = 0;
  double turns_per_ps = 0;
  std::vector<Guarded> guarded;
  std::vector<int> cpu_ids;   // by the host's number
  std::vector<int> node_ids;  // likewise
  std::atomic<bool> go{false};
  std::atomic<bool> stop{false};
  std::function<void(const char* status, const char* reason)> fail;  // ends the process
};

// Each turn waits for the last one's product, so the loop's speed does not depend on where its code lies.
SPINLAB_INLINE Bits turn(Bits chain, Word turns) {
  for (; turns > 0; --turns) {
    chain *= chain;
    asm volatile("" : "+r"(chain));
  }
  return chain;
}

inline double calibrate_turns() {
  constexpr Word turns = 50'000;
  return turns / (1000.0 * static_cast<double>(median_ns(301, [] { turn(3, turns); })));
}

// A thread's own state. While it is timed, it writes nothing outside this but the program's words.
struct alignas(line_spacing) Thread {
  Stage* stage = nullptr;
  Word id = 0;
  Word* own = nullptr;  // its private arrays
  Bits seed = 0;
  Bits chain = 3;  // carried from one work() to the next, so that the core cannot overlap them
  std::atomic<Word> operations{0};
  std::atomic<Word> finished_ns{0};
  SwitchCounts switch_counts;
  KernelTime kernel;
  // Only in the checking run.
  std::atomic<bool> in_lock_code{false};
  Word locks_held = 0;
  Word writes = 0;

  [[noreturn]] __attribute__((noinline, cold)) void fail(const char* status, const char* reason) const {
    stage->fail(status, reason);
    __builtin_trap();
  }

  SPINLAB_INLINE void work(Word time) {
    asm volatile("" ::: "memory");
    chain = turn(chain, static_cast<Word>(static_cast<double>(time) * stage->turns_per_ps + 0.5));
    asm volatile("" ::: "memory");
  }

  Word now() const { return (wall_ns() - stage->started_ns) * 1000; }
  Word cpu_id() const { return stage->cpu_ids[current_cpu() % stage->cpu_ids.size()]; }
  Word node_id() const { return stage->node_ids[current_cpu() % stage->node_ids.size()]; }

  // Xorshift, scaled to the bound.
  SPINLAB_INLINE Word random(Word bound) {
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return static_cast<Word>(static_cast<__uint128_t>(seed) * Bits(bound) >> 64);
  }

  Word random_exponential(Word mean) {
    const double fraction = static_cast<double>(random(Word{1} << 53) + 1) * 0x1p-53;
    return static_cast<Word>(-std::log(fraction) * static_cast<double>(mean));
  }

  // Counts an operation. False if it was the thread's last.
  template <bool checking>
  SPINLAB_INLINE bool go_on(Word done) {
    operations.store(done, std::memory_order_relaxed);
    if (checking && locks_held == 0 && stage->stop.load(std::memory_order_relaxed)) return false;
    return done != stage->iterations;
  }

  void enter_lock_code() { in_lock_code.store(true, std::memory_order_relaxed); }
  void leave_lock_code() { in_lock_code.store(false, std::memory_order_relaxed); }

  void begin_holding(Word lock, bool shared, bool taken = true) {
    leave_lock_code();
    if (!taken) return;
    Guarded& data = stage->guarded[lock];
    ++locks_held;
    expect_sole_holder(load<relaxed>(&data.writer) == 0 && (shared || load<relaxed>(&data.readers) == 0));
    if (shared) {
      fetch_add<relaxed>(&data.readers, 1);
    } else {
      store<relaxed>(&data.writer, id + 1);
      store<relaxed>(&data.writes, load<relaxed>(&data.writes) + 1);
      ++writes;
    }
  }

  void end_holding(Word lock, bool shared) {
    Guarded& data = stage->guarded[lock];
    if (locks_held-- == 0) fail("error", "a thread releases a lock that it does not hold");
    expect_sole_holder(load<relaxed>(&data.writer) == (shared ? 0 : id + 1));
    if (shared) {
      fetch_add<relaxed>(&data.readers, -1);
    } else {
      store<relaxed>(&data.writer, 0);
    }
    enter_lock_code();
  }

  void expect_sole_holder(bool holds) const {
    if (!holds) fail("broken", "two holders: a thread met another in the data that the lock protects");
  }
};

}  // namespace spinlab::native
