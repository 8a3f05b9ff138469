#pragma once

#include <array>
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
    int address;
    std::uint8_t width;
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

  // If the pass's only access is a load or a near atomic, and comes first: its pc.
  int poll = none;
  int last = none;  // the pc of its jump back
  Picoseconds period = 0;
  std::int64_t repeats = 0;      // until a counter might change a branch
  Picoseconds disturbed_at = 0;  // by a snoop that is already on its way; 0 if the poll will not just hit
  Picoseconds longest_work = 0;
  // A loop that needs longer lists just runs.
  boost::container::static_vector<Access, 16> accesses;
  boost::container::static_vector<Charge, 32> charges;
  boost::container::static_vector<Stride, 8> strides;

  // What a poll that counts nothing was rehearsed from. With the same again, the pass is the same.
  int loop = none;
  std::array<Word, 6> inputs{};

  // The last like pass runs for real, since the code after its last timed instruction may leave the loop.
  [[nodiscard]] std::int64_t skippable_passes() const {
    return std::min(repeats - 1, longest_duration / period);
  }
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

  // `pc` is that of a `loop` instruction.
  [[nodiscard]] bool may_wait(int pc) const { return loop_at_[pc] != none; }
  // The CPU is at the top of that loop. Null if the next pass does more than wait.
  const Pass* find_waiting(CpuState& cpu, int pc);
  // The latest that was found.
  [[nodiscard]] const Pass& pass_of(const CpuState& cpu) const { return *pass_of_[cpu.id]; }

 private:
  struct Loop {
    LoopShape shape;
    std::vector<Word> steps;  // of the carried registers, as last seen: the best guess for next time
    bool counts = false;
    int inner = none;            // a loop with the same top, and so the likelier one to wait in
    bool is_repeatable = false;  // a pass depends only on memory and on `inputs`
    std::vector<Register> inputs;
  };

  enum class Outcome { waits, other_steps, does_more };

  class Walk;

  bool waits_in(int index, CpuState& cpu);
  bool is_as_before(int loop, const CpuState& cpu);
  Outcome try_steps(Loop& loop, CpuState& cpu, Pass& pass);

  World& world_;
  std::vector<Loop> loops_;
  std::vector<int> loop_at_;  // by pc
  std::vector<Pass> passes_;
  std::vector<Pass*> pass_of_;  // by CPU
  Pass* spare_;                 // so that a failed rehearsal leaves the CPU's last pass alone
  std::vector<Word> saved_;
  std::vector<Word> steps_;  // by register; all 0 between rehearsals
};

}  // namespace spinlab
