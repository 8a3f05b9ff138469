#pragma once

#include <cstdint>

#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

// Two bytes, so that a Request has no padding and is copied in whole words.
enum class RequestKind : std::uint16_t {
  share,
  own,
  own_exclusively,  // for a load-exclusive: the line then stays for the machine's exclusive_hold
  upgrade,          // for a store-exclusive: refused if the core has lost its shared copy
  far_atomic,
};
inline constexpr int request_kind_count = 5;

struct Request {
  Picoseconds sent;       // when the access missed
  Picoseconds arrives;    // at the home
  std::int32_t distance;  // to the home, or to the cluster's cache that stands in for it
  CpuId cpu;
  CoreId core;
  std::int16_t cluster;
  RequestKind kind;

  [[nodiscard]] Picoseconds departs() const { return arrives - distance; }
};

}  // namespace spinlab
