#pragma once

#include <functional>
#include <variant>

#include "simulation/observer.h"
#include "simulation/run_spec.h"

// A run's events in the order in which they happen. The engine announces each when it is decided.
namespace spinlab::teach {

struct Request {
  CpuId cpu = 0;
  LineId line = 0;
  RequestKind kind = RequestKind::share;
};

struct ThreadEvent {
  CpuId cpu = 0;
  ThreadId thread = 0;
};

struct Missed : ThreadEvent {
  int pc = 0;
  LineId line = 0;
};
struct Buffered : Missed {};  // a store that its thread does not wait for
struct Issued : Request {};
struct Queued : Request {};
struct Served : Request {
  Picoseconds home_free = 0;
  int snoops = 0;
  CoreId last_snooped = none;
  bool refused = false;
};
struct Sent : Message {};
struct Delivered : Message {};
struct CopyChanged {
  CoreId core = 0;
  LineId line = 0;
  LineState state = LineState::invalid;
};
struct OperationDone {};
struct LockChanged : ThreadEvent {
  LockId lock = 0;
  LockEvent event = LockEvent::wait_begins;
  bool shared = false;
};
struct ActivityChanged {
  CpuId cpu = 0;
  Activity activity = Activity::work;
};
struct Trapped : ThreadEvent {
  Trap::Kind kind = Trap::Kind::interrupted;
};
struct SwitchedIn : ThreadEvent {};
struct SwitchedOut : ThreadEvent {
  SwitchCause cause = SwitchCause::tick;
};

struct Event {
  Picoseconds time = 0;
  std::variant<Step, Missed, Buffered, Issued, Queued, Served, Sent, Delivered, CopyChanged, OperationDone,
               LockChanged, ActivityChanged, Trapped, SwitchedIn, SwitchedOut>
      what;
};

// Runs `spec` until it ends or `listen` returns false. The passes that fast-forward skips have no events.
void replay(RunSpec spec, bool fast_forward, const std::function<bool(const Event&)>& listen);

}  // namespace spinlab::teach
