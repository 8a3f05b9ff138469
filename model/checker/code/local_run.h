#pragma once

#include <set>
#include <utility>
#include <vector>

#include "checker/code/range.h"
#include "checker/code/slice.h"

namespace spinlab::checker {

// Why a thread has stopped computing.
enum class Stop : std::uint8_t {
  start,
  visible,  // at an instruction that concerns other threads
  looping,  // in a long loop that does not
  failed,   // at an instruction that breaks the program
  done,
};

struct Hold {
  LockId lock = 0;
  bool is_shared = false;

  [[nodiscard]] bool excludes(const Hold& other) const {
    return lock == other.lock && !(is_shared && other.is_shared);
  }

  auto operator<=>(const Hold&) const = default;
};

// The hold that an acquire_end, a try_end or a release_begin takes or gives up.
inline Hold hold_of(const Instruction& bracket, Word lock) {
  return {static_cast<LockId>(lock), bracket.target == 1};
}

// A thread's private state.
struct ThreadState {
  int thread = 0;
  int pc = 0;
  int round = 0;
  int socket = none;  // until it asks
  Stop stop = Stop::start;
  std::vector<Hold> held;
  std::vector<Range> registers;
};

// Which instructions have run so far, and at which a value was abstracted.
struct RunLog {
  std::vector<bool> ran;
  std::set<std::pair<int, LockId>> brackets;  // that ran, each with its lock
  std::set<int> possible_faults;              // the operand was an interval with both good and bad values
  std::set<int> widened_loops;
  std::set<int> wide_draws;
  bool widened_a_draw = false;  // one that would be tried value by value if counts were exact
  std::set<int> clock_readings;
  bool places_threads = false;
};

struct LocalRules {
  int rounds = 1;
  bool widens = true;  // or else spin counts stay exact, and may make the search endless
};

struct Arrival {
  ThreadState state;
  bool looped = false;   // it went round a loop on the way
  bool widened = false;  // and a count became a range there
};

// Runs a thread's own computation up to its next stop, by every way that its choices allow.
std::vector<Arrival> run_locally(const Slice& slice, const LocalRules& rules, ThreadState from, RunLog& log);

}  // namespace spinlab::checker
