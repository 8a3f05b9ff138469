#pragma once

#include <boost/container/static_vector.hpp>
#include <stdexcept>
#include <vector>

#include "program/counters.h"
#include "program/interpreter.h"
#include "program/loops.h"
#include "simulation/world.h"

namespace spinlab {

// One pass of a waiting loop: hits, pauses and unchanged stores that will repeat until something disturbs
// them.
struct Pass {
  struct Access {
    LineId line;
    CacheEvent event;
    Picoseconds offset;  // from the top of the loop
    Word found;
  };

  struct Charge {
    int pc;
    Picoseconds time;
  };

  struct Stride {
    Register counter;
    Word step;
  };

  Picoseconds period = 0;
  std::int64_t repeats = 0;      // until a counter might change a branch
  Picoseconds disturbed_at = 0;  // by a snoop that is already on its way
  Picoseconds longest_work = 0;
  // A loop that needs longer lists just runs.
  boost::container::static_vector<Access, 16> accesses;
  boost::container::static_vector<Charge, 32> charges;
  boost::container::static_vector<Stride, 8> strides;
};

// The base of the interpreter's hosts for a waiting loop, which stop at whatever is more than waiting.
struct WaitingHost {
  static bool repeat(const Instruction&, int) { return true; }
  template <Op>
  static Flow bracket(const Instruction&, int) {
    return Flow::stop_before;
  }
  static Flow other(const Instruction&, int) { return Flow::stop_before; }
  static bool finish_operation(int) { return false; }
  [[noreturn]] static void fail(int) { throw std::logic_error("a waiting loop left its rehearsed path"); }
};

// Tries a loop's next pass without any effect on the world, to see whether it only waits.
class Rehearsal {
 public:
  explicit Rehearsal(World& world);

  // The CPU is at the top of the loop whose `loop` instruction is at `pc`.
  bool finds_waiting(CpuState& cpu, int pc, Pass& pass);

 private:
  struct Loop {
    LoopShape shape;
    std::vector<Word> steps;  // of the carried registers, as last seen: the best guess for next time
    bool counts = false;
  };

  enum class Outcome { waits, other_steps, does_more };

  class Walk;

  Outcome try_steps(Loop& loop, CpuState& cpu, Pass& pass);

  World& world_;
  std::vector<Loop> loops_;
  std::vector<int> loop_at_;  // by pc
  std::vector<Word> saved_;
  std::vector<Word> steps_;  // by register; all 0 between rehearsals
};

}  // namespace spinlab
