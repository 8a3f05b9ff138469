#include "commands/teach/events.h"

#include <algorithm>
#include <map>
#include <utility>

#include "simulation/simulate.h"

namespace spinlab::teach {
namespace {

class EventSorter : public Observer {
 public:
  EventSorter(std::size_t cpus, const std::function<bool(const Event&)>& listen)
      : listen_(listen), turns_(cpus) {}

  // The engine announces events in advance, so those after the last thing that a thread did never happened.
  void finish() { tell_before(threads_reached_ + 1); }

  void on_request(CpuId cpu, LineId line, RequestKind kind, Picoseconds issued,
                  Picoseconds arrives) override {
    add({issued, Issued{{cpu, line, kind}}});
    add({arrives, Queued{{cpu, line, kind}}});
  }

  void on_message(const Message& message) override {
    add({message.departs, Sent{message}});
    add({message.arrives, Delivered{message}});
    Served& turn = turns_[message.requester];
    if (message.kind == Message::Kind::refusal) turn.refused = true;
    if (message.kind == Message::Kind::snoop_share || message.kind == Message::Kind::snoop_invalidate) {
      ++turn.snoops;
      turn.last_snooped = message.to;
    }
  }

  // The messages that serve a request are announced before on_service.
  void on_service(CpuId cpu, LineId line, RequestKind kind, Picoseconds starts,
                  Picoseconds home_free) override {
    Served turn = std::exchange(turns_[cpu], {});
    static_cast<Request&>(turn) = {cpu, line, kind};
    turn.home_free = home_free;
    add({starts, turn});
  }

  void on_state(CoreId core, LineId line, LineState state, Picoseconds time) override {
    add({time, CopyChanged{core, line, state}});
  }

  // A step is reported at the engine's present time, so nothing earlier can still be announced.
  void on_step(const Step& step) override {
    tell_before(step.time);
    add_for_thread({step.time, step});
  }

  void on_miss(CpuId cpu, ThreadId thread, int pc, LineId line, Picoseconds time) override {
    add_for_thread({time, Missed{{cpu, thread}, pc, line}});
  }
  void on_buffered(CpuId cpu, ThreadId thread, int pc, LineId line, Picoseconds time) override {
    add_for_thread({time, Buffered{{{cpu, thread}, pc, line}}});
  }
  void on_operation(ThreadId, Picoseconds time) override { add({time, OperationDone{}}); }
  void on_lock(CpuId cpu, ThreadId thread, LockId lock, LockEvent event, bool shared,
               Picoseconds time) override {
    add_for_thread({time, LockChanged{{cpu, thread}, lock, event, shared}});
  }
  void on_activity(CpuId cpu, Activity activity, Picoseconds time) override {
    add({time, ActivityChanged{cpu, activity}});
  }
  void on_trap(CpuId cpu, ThreadId thread, Trap::Kind kind, Picoseconds time) override {
    add_for_thread({time, Trapped{{cpu, thread}, kind}});
  }
  void on_switch_in(CpuId cpu, ThreadId thread, Picoseconds time) override {
    add_for_thread({time, SwitchedIn{{cpu, thread}}});
  }
  void on_switch_out(CpuId cpu, ThreadId thread, SwitchCause cause, Picoseconds time) override {
    add_for_thread({time, SwitchedOut{{cpu, thread}, cause}});
  }

  [[nodiscard]] bool has_seen_enough(Picoseconds) const override { return enough_; }

 private:
  void add(const Event& event) {
    if (!enough_) pending_.emplace(event.time, event);
  }

  void add_for_thread(const Event& event) {
    threads_reached_ = std::max(threads_reached_, event.time);
    add(event);
  }

  void tell_before(Picoseconds time) {
    while (!enough_ && !pending_.empty() && pending_.begin()->first < time)
      enough_ = !listen_(pending_.extract(pending_.begin()).mapped());
  }

  const std::function<bool(const Event&)>& listen_;
  std::vector<Served> turns_;                  // by requester, while its messages are being announced
  std::multimap<Picoseconds, Event> pending_;  // those of one instant stay in the order of announcement
  Picoseconds threads_reached_ = 0;
  bool enough_ = false;
};

}  // namespace

void replay(RunSpec spec, bool fast_forward, const std::function<bool(const Event&)>& listen) {
  spec.fast_forward = fast_forward;
  EventSorter sorter(spec.machine->cpus.size(), listen);
  simulate(spec, &sorter);
  sorter.finish();
}

}  // namespace spinlab::teach
