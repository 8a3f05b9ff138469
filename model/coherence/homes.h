#pragma once

#include <array>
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
  // `compiled_rows` changes the host's time alone.
  Homes(const Machine& machine, Caches& caches, std::span<const HomeId> home_of_line, EventQueue& queue,
        Random random, bool compiled_rows);

  void set_observer(CoherenceObserver* observer);

  // Line n's home has event first_event() + n; pass it to serve().
  [[nodiscard]] EventId first_event() const { return first_event_; }

  // A core may have one request in flight for each line. It may be `sent` in the future, and until then
  // it can be withdrawn.
  void request(CpuId cpu, LineId line, RequestKind kind, Picoseconds sent);
  void withdraw(CpuId cpu, LineId line);

  // One turn, whose answer lasts until the next. Call goes_on() once it has been passed on.
  const Service& serve(LineId line);

  // True if the line's next turn is the next event of all, and the clock has moved to it. Otherwise the turn
  // is scheduled, if there is one.
  bool goes_on(LineId line) {
    const Picoseconds turn = next_turn(lines_[line]);
    if (turn != never && queue_.is_next(turn, first_event_ + line)) {
      queue_.advance(turn, first_event_ + line);
      return true;
    }
    serving_ = none;
    if (turn != never) queue_.schedule(first_event_ + line, turn);
    return false;
  }

  // True only if that is certain.
  [[nodiscard]] bool will_snoop_owner_before(LineId id, Picoseconds time) const {
    const DirectoryEntry& line = lines_[id];
    return !may_refuse_ && line.waiting.size != 0 && queues_.front(line.waiting).arrives <= queue_.now() &&
           line.next_choice_at < time;
  }

  // Requests of kind `upgrade` may come, which a home can refuse without a snoop.
  void expect_exclusives() { may_refuse_ = true; }

 private:
  class Transaction;
  using CarryOut = void (*)(Homes&, DirectoryEntry&, const HomeRule&, Dice);

  static void carry_out_any(Homes& homes, DirectoryEntry& line, const HomeRule& row, Dice dice);
  template <std::size_t which>
  static void carry_out_compiled(Homes& homes, DirectoryEntry& line, const HomeRule& row, Dice dice);
  [[nodiscard]] CarryOut how_to_carry_out(const HomeRule& row) const;

  [[nodiscard]] Picoseconds next_turn(const DirectoryEntry& line) const {
    return line.waiting.size == 0 ? never
                                  : std::max(line.next_choice_at, queues_.front(line.waiting).arrives);
  }
  void choose_next(DirectoryEntry& line, Dice& dice);
  void reroute_unsent(DirectoryEntry& line);

  const CoherenceRules rules_;
  const Protocol protocol_;
  const Interconnect links_;
  const bool has_clusters_;
  const bool compiled_rows_;
  bool may_refuse_ = false;
  LineId serving_ = none;
  std::array<std::array<CarryOut, line_state_count>, home_event_count> carry_out_{};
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
