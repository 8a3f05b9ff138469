#pragma once

#include <fmt/format.h>

#include <concepts>
#include <cstdint>

namespace spinlab {

inline constexpr std::int32_t none = -1;

// A number that says what it counts. It indexes and counts as an integer does, but one kind cannot be
// assigned to, passed as or compared with another.
template <class Kind>
class Id {
 public:
  Id() = default;
  template <std::integral Integer>
  constexpr Id(Integer number) : number_(static_cast<std::int32_t>(number)) {}
  constexpr operator std::int32_t() const { return number_; }

  constexpr Id& operator++() {
    ++number_;
    return *this;
  }

  // Found by the JSON library, which this header must not include.
  template <class Json>
  friend void to_json(Json& json, Id id) {
    json = id.number_;
  }

 private:
  std::int32_t number_;
};

template <class A, class B>
  requires(!std::same_as<A, B>)
bool operator==(Id<A>, Id<B>) = delete;
template <class A, class B>
  requires(!std::same_as<A, B>)
bool operator<=>(Id<A>, Id<B>) = delete;

using CpuId = Id<struct CpuKind>;        // a hardware thread
using CoreId = Id<struct CoreKind>;      // one private cache, shared by its SMT siblings
using LineId = Id<struct LineKind>;      // a cache line
using ThreadId = Id<struct ThreadKind>;  // a software thread
using HomeId = std::int32_t;             // a place where a line's requests are put in order
using LockId = std::int32_t;             // one lock; each element of an array of locks has its own

}  // namespace spinlab

template <class Kind>
struct fmt::formatter<spinlab::Id<Kind>> : fmt::formatter<std::int32_t> {};
