#include <algorithm>
#include <chrono>
#include <future>
#include <stdexcept>

#include "commands/probe/measure.h"
#include "native/runtime/host.h"

// The assembler repeats the instruction, so the loop round it costs little however this file is optimised.
#define SPINLAB_REPEATED(instruction) ".rept 256\n" instruction "\n.endr"

namespace spinlab::probe {
namespace {

constexpr int repeats = 256;

// The best of many short trials, since an interruption can only add time.
template <class Block>
double ns_each(const Block& block) {
  constexpr int trials = 100;
  constexpr int blocks = 25;
  std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
  for (int trial = 0; trial < trials; ++trial) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < blocks; ++i) block();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / (blocks * repeats);
}

// The operands of every timed instruction: %0 is a register and %1 a word, which holds its own address.
#define SPINLAB_TIME(instruction, ...)                                                              \
  [] {                                                                                              \
    alignas(128) void* word = static_cast<void*>(&word);                                            \
    void* value = word;                                                                             \
    return ns_each([&] {                                                                            \
      asm volatile(SPINLAB_REPEATED(instruction) : __VA_ARGS__ : : "memory", "cc" SPINLAB_SCRATCH); \
    });                                                                                             \
  }()

#if defined(__x86_64__)
#define SPINLAB_SCRATCH
#define SPINLAB_COST(instruction) SPINLAB_TIME(instruction, "+a"(value), "+m"(word))

Instructions time_instructions() {
  // An addition of registers takes one cycle everywhere; recent cores fold additions of constants.
  return {.gigahertz = 1 / SPINLAB_COST("add %0, %0"),
          .ns = {{"load", SPINLAB_COST("mov (%0), %0")},
                 {"store", SPINLAB_COST("mov %0, %1")},
                 {"swap", SPINLAB_COST("xchg %0, %1")},
                 {"cas", SPINLAB_COST("lock cmpxchg %0, %1")},
                 {"add", SPINLAB_COST("lock xadd %0, %1")},
                 {"fence", measure_fence()},
                 {"pause", SPINLAB_COST("pause")}}};
}

#elif defined(__aarch64__)
#define SPINLAB_SCRATCH , "x9"
#define SPINLAB_COST(instruction) SPINLAB_TIME(instruction, "+r"(value), "+Q"(word))

Instructions time_instructions() {
  const double load_exclusive = SPINLAB_COST("ldaxr %0, [%0]");
  const double both_exclusives = SPINLAB_COST("ldaxr %0, %1\n stlxr w9, %0, %1");
  const double store = SPINLAB_COST("str %0, %1");
  Instructions result{.arm = true,
                      .has_lse = native::has_lse(),
                      .gigahertz = 1 / SPINLAB_COST("add %0, %0, %0"),
                      .ns = {{"load", SPINLAB_COST("ldr %0, [%0]")},
                             {"store", store},
                             {"load_exclusive", load_exclusive},
                             {"store_exclusive", std::max(both_exclusives - load_exclusive, store)},
                             {"fence", measure_fence()},
                             {"isb", SPINLAB_COST("isb")},
                             {"yield", SPINLAB_COST("yield")}}};
  if (result.has_lse) {
    result.ns.emplace_back("swap", SPINLAB_COST(".arch_extension lse\n swpal %0, %0, %1"));
    result.ns.emplace_back("cas", SPINLAB_COST(".arch_extension lse\n casal %0, %0, %1"));
    result.ns.emplace_back("add", SPINLAB_COST(".arch_extension lse\n ldaddal %0, %0, %1"));
  }
  // By its encoding, as older assemblers do not know SB.
  if (native::has_sb()) result.ns.emplace_back("sb", SPINLAB_COST(".inst 0xd50330ff"));
  return result;
}

#else
Instructions time_instructions() {
  throw std::runtime_error("probe can measure only x86-64 and AArch64 hosts");
}
#endif

}  // namespace

// Compilers differ: on x86 it is MFENCE or a locked OR. The empty statement stops them merging two.
double measure_fence() {
  return ns_each([] {
    for (int i = 0; i < repeats; ++i) {
      __atomic_thread_fence(__ATOMIC_SEQ_CST);
      asm volatile("" ::: "memory");
    }
  });
}

Instructions measure_instructions() {
  // On a thread of its own, so that the caller stays unpinned.
  return std::async(std::launch::async,
                    [] {
                      native::pin_to({native::allowed_cpus().front()});
                      time_instructions();  // brings the clock up to speed
                      return time_instructions();
                    })
      .get();
}

}  // namespace spinlab::probe
