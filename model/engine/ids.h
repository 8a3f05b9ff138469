#pragma once

#include <cstdint>

namespace spinlab {

using CpuId = std::int32_t;     // a hardware thread
using CoreId = std::int32_t;    // one private cache, shared by its SMT siblings
using HomeId = std::int32_t;    // a place where a line's requests are put in order
using LineId = std::int32_t;    // a cache line
using ThreadId = std::int32_t;  // a software thread
using LockId = std::int32_t;    // one lock; each element of an array of locks has its own

inline constexpr std::int32_t none = -1;

}  // namespace spinlab
