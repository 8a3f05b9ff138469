#pragma once

#include <optional>
#include <vector>

#include "checker/search/state.h"
#include "engine/random.h"
#include "program/shared_memory.h"

namespace spinlab::checker {

// Runs a slice with exact values and sequentially consistent memory, one step of one thread at a time. It
// keeps no states, so it reaches rounds and counts that the search cannot.
class ConcreteRun {
 public:
  struct Thread {
    int pc = 0;
    int round = 0;
    int socket = 0;
    Word monitor = none;  // the address of its load-exclusive, until another thread writes there
    bool is_asleep = false;
    bool is_woken = false;
    std::vector<Hold> held;
    std::vector<Word> registers;
  };

  ConcreteRun(const Program& program, const Slice& slice, int thread_count, Random random);

  // Runs the thread through its next event, or else to the end of a pass or a round. A sleeper times out.
  // Gives the event, if there was one, which lasts until the next step.
  const Event* step(int thread);
  [[nodiscard]] bool can_step(int thread) const;

  [[nodiscard]] Word value_of(int word) const {
    return memory_.read(program_.words[word].address, program_.words[word].bytes);
  }

  std::vector<Thread> threads;
  std::vector<int> last_writes;  // by word: the number of the event, from 1
  std::optional<Failure> failure;
  int events = 0;
  std::int64_t instructions = 0;

 private:
  // Each returns whether the thread's step goes on.
  bool execute(int thread, const Instruction& i);
  bool access(int thread, const Instruction& i);
  bool futex_wait(int thread, const Instruction& i);
  bool futex_wake(int thread, const Instruction& i);
  bool take(int thread, const Instruction& i);
  bool give_up(int thread, const Instruction& i);
  bool fail(int thread, const Instruction& i);

  Event& record(int thread, const Instruction& i, Event::Kind kind);
  Word draw(Word most);

  const Program& program_;
  const Slice& slice_;
  Random random_;
  SharedMemory memory_;
  Word clock_ = 0;
  Event event_;
};

}  // namespace spinlab::checker
