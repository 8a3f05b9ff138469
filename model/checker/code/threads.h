#pragma once

#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "checker/code/local_run.h"
#include "checker/string_table.h"

namespace spinlab::checker {

// A thread at a stop, with what the rest of the checker needs to know of it.
struct Position {
  struct Move {
    int to = 0;
    bool looped = false;
    bool widened = false;
  };

  int pc = 0;
  Stop stop = Stop::start;
  std::vector<Hold> held;
  Range b, c, d;    // the instruction's operands
  int word = none;  // that it names
  const Footprint* footprint = nullptr;
  std::map<Range, std::vector<Move>> moves;  // by the instruction's result
};

// Numbers the positions that threads reach, and remembers the moves between them, so that the search
// interprets each stretch of code only once.
class Threads {
 public:
  Threads(const Program& program, const Slice& slice, LocalRules rules)
      : program_(program), slice_(slice), rules_(rules), log_{.ran = std::vector<bool>(slice.code.size())} {}

  int start_of(int thread);
  int number_of(const ThreadState& state);
  [[nodiscard]] const Position& operator[](int number) const { return positions_[number]; }
  // Where the thread can stop next, once its instruction has been done and has given `result`.
  const std::vector<Position::Move>& moves_from(int number, Range result);
  // Whether that could lead only back to the same position. The result may be impossible, so nothing is
  // logged.
  bool only_returns(int number, Range result);

  [[nodiscard]] const RunLog& log() const { return log_; }
  [[nodiscard]] std::int64_t bytes() const;

 private:
  [[nodiscard]] ThreadState fresh_state(int thread) const;
  [[nodiscard]] ThreadState state_of(int number) const;
  [[nodiscard]] ThreadState state_after(int number, Range result) const;

  const Program& program_;
  const Slice& slice_;
  LocalRules rules_;
  StringTable states_;
  std::deque<Position> positions_;
  std::map<std::tuple<int, int, bool>, Footprint> footprints_;
  Footprint nothing_more_;
  RunLog log_;
};

}  // namespace spinlab::checker
