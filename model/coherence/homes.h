#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "coherence/interconnect.h"
#include "coherence/request_burst.h"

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
  // `compiled_rows` changes the host's time alone.
  Homes(const Machine& machine, Caches& caches, std::span<const HomeId> home_of_line, EventQueue& queue,
        Random random, bool compiled_rows);

  void set_observer(CoherenceObserver* observer);

  // Line n's home has event first_event() + n; pass it to serve().
  [[nodiscard]] EventId first_event() const { return first_event_; }

  // A core may have one request in flight for each line. It may be `sent` in the future, and until then
  // it can be withdrawn.
  void request(CpuId cpu, LineId line, RequestKind kind, Picoseconds sent) {
    if (observer_ != nullptr) [[unlikely]]
      announce_request(cpu, line, kind, sent);
    enqueue(cpu, line, kind, sent);
  }
  void withdraw(CpuId cpu, LineId id);

  // The line's event has come. Call serve() and goes_on() in turn, until that is false.
  void begin_turns(LineId line) {
    serving_ = &lines_[line];
    serving_->copies = caches_.copies_to_serve(line);
  }

  // One turn, whose answer lasts until the next.
  const Service& serve() {
    DirectoryEntry& line = *serving_;
    Dice dice(random_);
    Request& request = service_.request;
    queues_.take(line.waiting, choose_next(line, dice), request);
    const bool had_copy = service_.had_copy = line.copies[request.core].state != LineState::invalid;
    carry_out_[static_cast<int>(request.kind)][had_copy][static_cast<int>(line.leader_state())](*this, line,
                                                                                                dice);
    return service_;
  }

  // request(), in answer to one of this turn's snoops, when nobody observes. Call end_snoops() after the
  // last.
  void request_served_line(CpuId cpu, RequestKind kind, Picoseconds sent) {
    const Request request = route(cpu, *serving_, kind, sent);
    service_.snoops.size() < RequestBurst::fewest ? queues_.push(serving_->waiting, request)
                                                  : burst_.add(request);
  }
  void end_snoops() {
    if (!burst_.empty()) burst_.move_to(queues_, serving_->waiting);
  }

  // True if the line's next turn is the next event of all, and the clock has moved to it. Otherwise the turn
  // is scheduled, if there is one.
  bool goes_on() {
    const DirectoryEntry& line = *serving_;
    if (!line.waiting.empty() && queue_.skip_to(next_turn(line), event_of(line))) return true;
    serving_ = nullptr;
    return false;
  }

  // Of the line that is being served. True only if that is certain.
  [[nodiscard]] bool will_snoop_owner_before(Picoseconds time) const {
    const DirectoryEntry& line = *serving_;
    return !may_refuse_ && !line.waiting.empty() && line.waiting.front->arrives <= queue_.now() &&
           line.next_choice_at < time;
  }

  // Requests of kind `upgrade` may come, which a home can refuse without a snoop.
  void expect_exclusives() { may_refuse_ = true; }

 private:
  class Transaction;
  using CarryOut = void (*)(Homes&, DirectoryEntry&, Dice);

  static void carry_out_any(Homes& homes, DirectoryEntry& line, Dice dice);
  template <std::size_t which>
  static void carry_out_compiled(Homes& homes, DirectoryEntry& line, Dice dice);
  [[nodiscard]] CarryOut how_to_carry_out(const HomeRule& row) const;

  [[nodiscard]] EventId event_of(const DirectoryEntry& line) const { return first_event_ + line.id; }
  // A request is waiting.
  static Picoseconds next_turn(const DirectoryEntry& line) {
    return std::max(line.next_choice_at, line.waiting.front->arrives);
  }

  [[nodiscard]] Request route(CpuId cpu, const DirectoryEntry& line, RequestKind kind,
                              Picoseconds sent) const {
    const Cpu& place = links_.machine.cpus[cpu];
    return links_.route({sent, 0, 0, cpu, place.core, static_cast<std::int16_t>(place.cluster), kind}, line);
  }

  // Arbitration: the request to be served.
  Request* choose_next(const DirectoryEntry& line, Dice& dice) const {
    const RequestQueue& waiting = line.waiting;
    if (waiting.front + 1 == waiting.end || line.state == HomeState::recalling) return waiting.front;
    const Picoseconds now = queue_.now();
    const bool in_one_cluster = line.cluster != none && links_.machine.cluster_count > 1;
    const bool stays = in_one_cluster && now < line.in_cluster_since + rules_.cluster_stay;
    if (rules_.arbitration == Arbitration::random) {
      return in_one_cluster ? waiting.draw_preferring(line.cluster, stays, now, dice)
                            : waiting.draw(now, dice);
    }
    if (stays) waiting.advance_first_from(line.cluster, now);
    return waiting.front;
  }

  void enqueue(CpuId cpu, LineId id, RequestKind kind, Picoseconds sent);
  void announce_request(CpuId cpu, LineId line, RequestKind kind, Picoseconds sent) const;
  void reroute_unsent(DirectoryEntry& line);

  const CoherenceRules rules_;
  const Protocol protocol_;
  const Interconnect links_;
  const bool has_clusters_;
  const bool compiled_rows_;
  bool may_refuse_ = false;
  DirectoryEntry* serving_ = nullptr;
  // By the request's kind, whether its core has a copy, and the leader's state.
  std::array<std::array<std::array<CarryOut, line_state_count>, 2>, request_kind_count> carry_out_{};
  Caches& caches_;
  EventQueue& queue_;
  CoherenceObserver* observer_ = nullptr;
  EventId first_event_;
  Random random_;
  std::vector<DirectoryEntry> lines_;
  RequestQueues queues_;
  RequestBurst burst_;
  std::vector<Snoop> snoops_;
  Service service_;
};

}  // namespace spinlab
