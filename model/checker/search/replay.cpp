#include "checker/search/replay.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <tuple>
#include <utility>

#include "checker/search/hangs.h"
#include "checker/search/search.h"

namespace spinlab::checker {
namespace {

// A stronger order can make a fence of what was none, so fences are not compared.
bool is_compared(const Event& event) {
  return event.kind != Event::Kind::fence;
}

bool is_repeat_of(const Event& event, const Event& known, const WordSet& known_words) {
  const auto outline = [](const Event& e) {
    return std::tuple(e.kind, e.thread, e.pc, e.at, e.woken, e.by_itself, e.timed_out, e.written.has_value());
  };
  return outline(event) == outline(known) &&
         (!event.read || !known_words.has(event.at.word) || event.read->meets(*known.read));
}

class Replay {
 public:
  Replay(const Counterexample& known, const Program& program, const Slice& slice, Size size,
         MemoryModel memory)
      : known_(known),
        threads_(program, slice, {size.rounds, known.has_ranges}),
        rules_(rules_for(program, size, memory)),
        code_{slice, threads_, nullptr} {
    rules_.exact_seq_cst = needs_exact_seq_cst(rules_);
    rules_.most_repeats = most_writes;
    const std::size_t length = is_hang() ? known.doomed_from : known.events.size();
    std::copy_if(known.events.begin(), known.events.begin() + length, std::back_inserter(script_),
                 is_compared);
  }

  std::optional<Counterexample> run() {
    Stepper stepper(code_, rules_, true);
    HangFinder hangs(code_, rules_, budget_);
    std::deque<std::pair<State, std::size_t>> pending{{stepper.first_state(), 0}};
    pending.front().first.is_traced = true;
    StringTable seen;
    ByteWriter key;
    std::optional<Counterexample> found;
    for (; !pending.empty() && !found; pending.pop_front()) {
      State& state = pending.front().first;
      const std::size_t done = pending.front().second;
      budget_.spend(seen.size(), 0);
      if (is_hang() && done == script_.size() && !hangs.can_finish(state)) return hangs.hang_from(state);
      stepper.for_each_next(state, Stepper::Movers::all, [&](State& next) {
        const std::optional<std::size_t> now_done = progress_of(next, state.events.size(), done);
        if (!now_done || found) return;
        if (next.failure) {
          found = {*next.failure, std::move(next.events), code_.slice.needed_words};
          return;
        }
        next.save(key);
        key.number(*now_done);
        if (seen.add(key.bytes()).second) pending.emplace_back(std::move(next), *now_done);
      });
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_hang() const { return known_.failure.violation == Violation::hang; }

  // How much of the script is done after the state's events from `first` on, unless one departs from it.
  [[nodiscard]] std::optional<std::size_t> progress_of(const State& state, std::size_t first,
                                                       std::size_t done) const {
    for (std::size_t i = first; i < state.events.size(); ++i) {
      if (!is_compared(state.events[i])) continue;
      if (done == script_.size() || !is_repeat_of(state.events[i], script_[done], known_.known_words))
        return std::nullopt;
      ++done;
    }
    return done;
  }

  const Counterexample& known_;
  std::vector<Event> script_;
  Threads threads_;
  MemoryRules rules_;
  Stepper::Code code_;
  Budget budget_{20'000};
};

}  // namespace

std::optional<Counterexample> replay(const Counterexample& known, const Program& program, const Slice& slice,
                                     Size size, MemoryModel memory) {
  try {
    return Replay(known, program, slice, size, memory).run();
  } catch (const Unfinished&) {
    return std::nullopt;
  }
}

}  // namespace spinlab::checker
