#pragma once

#include <cstdint>

#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

enum class RequestKind : std::uint8_t {
  share,
  own,
  own_exclusively,  // for a load-exclusive: the line then stays for the machine's exclusive_hold
  upgrade,          // for a store-exclusive: refused if the core has lost its shared copy
  far_atomic,
};

// Tells apart the requests that one core has in flight. The core chooses it, and the answer repeats it.
using RequestId = std::uint16_t;

struct Request {
  Picoseconds departs;
  Picoseconds arrives;  // at the home
  CpuId cpu;
  RequestId id;
  RequestKind kind;
};

}  // namespace spinlab
