#pragma once

#include "coherence/protocol.h"
#include "coherence/request.h"
#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

struct Message {
  enum class Kind { request, snoop_share, snoop_invalidate, data, grant, refusal, far_result, acknowledge };
  Kind kind = Kind::request;
  LineId line = 0;
  CpuId requester = 0;  // whose request this belongs to
  CoreId from = none;   // `none` is the home
  CoreId to = none;
  Picoseconds departs = 0;
  Picoseconds arrives = 0;
};

// Each fact is announced when it is decided, which can be before its time: sort by time to tell a story.
class CoherenceObserver {
 public:
  virtual ~CoherenceObserver() = default;

  // The request is in the home's queue from `arrives` until on_service.
  virtual void on_request(CpuId, LineId, RequestKind, Picoseconds /*issued*/, Picoseconds /*arrives*/) {}
  virtual void on_service(CpuId, LineId, RequestKind, Picoseconds /*starts*/, Picoseconds /*home_free*/) {}
  virtual void on_message(const Message&) {}
  virtual void on_state(CoreId, LineId, LineState, Picoseconds) {}
};

}  // namespace spinlab
