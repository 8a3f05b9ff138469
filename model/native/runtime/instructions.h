#pragma once

#include <cstdint>

#if !defined(__x86_64__) && !defined(__aarch64__)
#error "This program runs only on x86-64 and AArch64."
#endif

// Inlined, so that an atomic takes the instruction set of the program that it stands in.
#define SPINLAB_INLINE inline __attribute__((always_inline))

// Lets one function use LSE atomics, with no flag to the compiler.
#if !defined(__aarch64__)
#define SPINLAB_LSE
#elif defined(__clang__)
#define SPINLAB_LSE __attribute__((target("lse")))
#else
#define SPINLAB_LSE __attribute__((target("+lse")))
#endif

// Programs for Arm compile on x86 too, where they are never run.
#if defined(__aarch64__)
#define SPINLAB_ARM(...) asm volatile(__VA_ARGS__)
#else
#define SPINLAB_ARM(...) __builtin_trap()
#endif

// The instructions of spinlab's language.
namespace spinlab::native {

using Word = std::int64_t;
using Bits = std::uint64_t;

inline constexpr int relaxed = __ATOMIC_RELAXED;
inline constexpr int plain = __ATOMIC_RELAXED;  // the same instruction, which the compiler may not drop
inline constexpr int acquire = __ATOMIC_ACQUIRE;
inline constexpr int release = __ATOMIC_RELEASE;
inline constexpr int acq_rel = __ATOMIC_ACQ_REL;
inline constexpr int seq_cst = __ATOMIC_SEQ_CST;

// clang-format off
SPINLAB_INLINE Word add(Word a, Word b)         { return Word(Bits(a) + Bits(b)); }
SPINLAB_INLINE Word subtract(Word a, Word b)    { return Word(Bits(a) - Bits(b)); }
SPINLAB_INLINE Word multiply(Word a, Word b)    { return Word(Bits(a) * Bits(b)); }
SPINLAB_INLINE Word divide(Word a, Word b)      { return b == -1 ? subtract(0, a) : a / b; }
SPINLAB_INLINE Word modulo(Word a, Word b)      { return b == -1 ? 0 : a % b; }
SPINLAB_INLINE Word shift_left(Word a, Word b)  { return Word(Bits(a) << (b & 63)); }
SPINLAB_INLINE Word shift_right(Word a, Word b) { return a >> (b & 63); }

// The program's lines of 64 bytes lie 128 apart, since some cores fetch lines in pairs, and Apple's are that long.
inline constexpr int line_spacing = 128;

struct Memory {
  char* start;

  SPINLAB_INLINE char* at(Word address) const           { return start + address + (address & ~Word{63}); }
  SPINLAB_INLINE std::uint8_t* u8(Word address) const   { return reinterpret_cast<std::uint8_t*>(at(address)); }
  SPINLAB_INLINE std::uint16_t* u16(Word address) const { return reinterpret_cast<std::uint16_t*>(at(address)); }
  SPINLAB_INLINE std::uint32_t* u32(Word address) const { return reinterpret_cast<std::uint32_t*>(at(address)); }
  SPINLAB_INLINE std::uint64_t* u64(Word address) const { return reinterpret_cast<std::uint64_t*>(at(address)); }
};

template <int order, class T> SPINLAB_INLINE Word load(T* p)              { return __atomic_load_n(p, order); }
template <int order, class T> SPINLAB_INLINE void store(T* p, Word v)     { __atomic_store_n(p, T(v), order); }
template <int order, class T> SPINLAB_INLINE Word swap(T* p, Word v)      { return __atomic_exchange_n(p, T(v), order); }
template <int order, class T> SPINLAB_INLINE Word fetch_add(T* p, Word v) { return __atomic_fetch_add(p, T(v), order); }
template <int order, class T> SPINLAB_INLINE Word fetch_and(T* p, Word v) { return __atomic_fetch_and(p, T(v), order); }
template <int order, class T> SPINLAB_INLINE Word fetch_or(T* p, Word v)  { return __atomic_fetch_or(p, T(v), order); }
template <int order, class T> SPINLAB_INLINE Word fetch_xor(T* p, Word v) { return __atomic_fetch_xor(p, T(v), order); }
template <int order> SPINLAB_INLINE void fence()                          { __atomic_thread_fence(order); }

template <int order, int failure_order, class T>
SPINLAB_INLINE Word cas(T* p, Word expected, Word v) {
  T seen = T(expected);
  __atomic_compare_exchange_n(p, &seen, T(v), false, order, failure_order);
  return seen;
}

#define SPINLAB_BY_WIDTH(EXCLUSIVE, name)                \
  if constexpr (sizeof(T) == 1) EXCLUSIVE(name "b", "w"); \
  if constexpr (sizeof(T) == 2) EXCLUSIVE(name "h", "w"); \
  if constexpr (sizeof(T) == 4) EXCLUSIVE(name, "w");     \
  if constexpr (sizeof(T) == 8) EXCLUSIVE(name, "x")
#define SPINLAB_LOAD(name, size) SPINLAB_ARM(name " %" size "0, %1" : "=r"(v) : "Q"(*p) : "memory")
#define SPINLAB_STORE(name, size) SPINLAB_ARM(name " %w0, %" size "2, %1" : "=&r"(failed), "+Q"(*p) : "r"(v) : "memory")

template <int order, class T>
SPINLAB_INLINE Word load_exclusive([[maybe_unused]] T* p) {
  Word v = 0;
  if constexpr (order == relaxed) { SPINLAB_BY_WIDTH(SPINLAB_LOAD, "ldxr"); }
  else { SPINLAB_BY_WIDTH(SPINLAB_LOAD, "ldaxr"); }
  return v;
}

template <int order, class T>
SPINLAB_INLINE Word store_exclusive([[maybe_unused]] T* p, [[maybe_unused]] Word v) {
  int failed = 0;
  if constexpr (order == relaxed) { SPINLAB_BY_WIDTH(SPINLAB_STORE, "stxr"); }
  else { SPINLAB_BY_WIDTH(SPINLAB_STORE, "stlxr"); }
  return failed == 0;
}

SPINLAB_INLINE void prefetch(const void* p) { __builtin_prefetch(p); }
SPINLAB_INLINE void nop()                   { asm volatile("nop"); }
SPINLAB_INLINE void yield()                 { SPINLAB_ARM("yield" ::: "memory"); }
SPINLAB_INLINE void wfe()                   { SPINLAB_ARM("wfe" ::: "memory"); }
// By its encoding, as older assemblers do not know SB.
SPINLAB_INLINE void sb()                    { SPINLAB_ARM(".inst 0xd50330ff" ::: "memory"); }
// C++ may delete a loop that has no effect.
SPINLAB_INLINE void keep_loop()             { asm volatile(""); }
#if defined(__aarch64__)
SPINLAB_INLINE void pause_or_isb()                    { asm volatile("isb" ::: "memory"); }
SPINLAB_INLINE void prefetch_for_write(const void* p) { __builtin_prefetch(p, 1); }
#else
SPINLAB_INLINE void pause_or_isb()                    { asm volatile("pause" ::: "memory"); }
SPINLAB_INLINE void prefetch_for_write(const void* p) { asm volatile("prefetchw (%0)" : : "r"(p)); }
#endif
// clang-format on

}  // namespace spinlab::native
