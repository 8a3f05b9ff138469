#pragma once

#include <boost/container/static_vector.hpp>
#include <vector>

#include "simulation/world.h"

namespace spinlab {

// What an out-of-order core finds behind a load that has to wait: later accesses whose addresses it knows,
// and whose lines it can therefore ask for at once. It changes nothing.
class LookAhead {
 public:
  struct Want {
    LineId line;
    RequestKind kind;
  };
  using Wants = boost::container::static_vector<Want, most_misses_in_flight>;

  explicit LookAhead(const World& world) : world_(world), guesses_(world.program.registers.size()) {}

  // From the load at `pc` on, that one included.
  const Wants& lines_wanted(const CpuState& cpu, int pc);

 private:
  struct Value {
    Word word = 0;
    bool known = false;  // not if it depends on a load that misses
  };
  struct Guess {
    std::uint64_t made_in = 0;
    Value value;
  };

  // Gives the next pc, or `none` where the core would stop.
  int follow(const Instruction& instruction, int pc);
  bool access(const Instruction& instruction, int address);

  [[nodiscard]] Value value_of(std::size_t which) const {
    const Guess& guess = guesses_[which];
    return guess.made_in == round_ ? Value{guess.value.word, guess.value.known}
                                   : Value{cpu_->registers[which], true};
  }
  void set(std::size_t which, Word word, bool known) { guesses_[which] = {round_, {word, known}}; }

  const World& world_;
  const CpuState* cpu_ = nullptr;
  std::vector<Guess> guesses_;  // by register
  std::uint64_t round_ = 0;
  bool load_missed_ = false;
  Wants wants_;
};

}  // namespace spinlab
