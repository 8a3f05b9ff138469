#pragma once

#include <span>
#include <vector>

#include "coherence/interconnect.h"

namespace spinlab {

struct Snoop {
  CoreId core = 0;
  LineState next = LineState::invalid;
  Picoseconds lands = 0;
};

// What one turn at a home decided. A far atomic takes effect during its turn.
struct Service {
  Request request;
  bool had_copy = false;           // whether the requester's core still had the line
  Picoseconds answer_arrives = 0;  // `never` while the home is `recalling`
  std::span<const Snoop> snoops;
};

// The lines' homes. Each queues the requests for its line, and serves one at a time.
//
// Once a home starts on a request, the time of every message that follows is known. So the changes of state
// are written down with their times, and a whole transaction costs one event.
class Homes {
 public:
  Homes(const Machine& machine, Caches& caches, std::span<const HomeId> home_of_line, EventQueue& queue,
        Random random);

  void set_observer(CoherenceObserver* observer) { observer_ = observer; }

  // Line n's home has event first_event() + n; pass it to serve().
  [[nodiscard]] EventId first_event() const { return first_event_; }

  // A core may have one request in flight for each line.
  void request(CpuId cpu, LineId line, RequestKind kind);
  // The answer lasts until the next call.
  const Service& serve(LineId line);
  // The core that has just received the line needs it this much longer, for a second instruction.
  void extend_tenure(CoreId core, LineId line, Picoseconds time);

 private:
  class Transaction;

  void choose_next(DirectoryEntry& line, Dice& dice);

  const CoherenceRules rules_;
  const Protocol protocol_;
  const Interconnect links_;
  const bool has_clusters_;
  EventQueue& queue_;
  CoherenceObserver* observer_ = nullptr;
  EventId first_event_;
  Random random_;
  std::vector<DirectoryEntry> lines_;
  RequestQueues queues_;
  std::vector<Snoop> snoops_;
  Service service_;
};

}  // namespace spinlab
