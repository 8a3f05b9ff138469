#pragma once

#include <functional>
#include <vector>

#include "checker/code/threads.h"
#include "checker/memory/lazy_history.h"
#include "checker/search/eager_loads.h"
#include "checker/search/shared_counts.h"
#include "checker/search/state.h"

namespace spinlab::checker {

// Gives the states that can follow a state.
class Stepper {
 public:
  using Visit = std::function<void(State&)>;

  struct Code {
    const Slice& slice;
    Threads& threads;
    SharedCounts* shared_counts;  // null if they stay exact
  };

  // Without `has_accidents`, no sleeper wakes and no store-exclusive fails for no reason.
  Stepper(Code code, const MemoryRules& rules, bool has_accidents);

  [[nodiscard]] State first_state() const;
  [[nodiscard]] bool is_final(const State& state) const;
  void tidy(State& state) const;

  // As LazyHistory::Matters.
  static bool could_use(Code code, int position, const LazyHistory::OldWrite& write);

  // Whose steps to try. Only a spurious wake-up or a timeout moves a sleeper.
  enum class Movers { all, awake, asleep };

  void for_each_next(const State& state, Movers movers, const Visit& visit);
  void for_each_next(const State& state, int thread, const Visit& visit);

 private:
  // One thread's instruction, in one state.
  struct Turn {
    int thread;
    const Position& position;
    const Instruction& instruction;
    Location at;
    bool is_joined;  // to the thread's previous step
  };

  [[nodiscard]] const Position& position_of(const State& state, int thread) const {
    return code_.threads[state.control.positions[thread]];
  }
  void hurry_readers(State& state, const Turn& turn) const;
  [[nodiscard]] bool goes_at_once(const Position& position) const;

  void step(State state, int thread, bool is_joined = false);
  // `changes_nothing` is for an access that leaves its word's value as it was.
  void go_on(State state, const Turn& turn, Range result = {}, bool changes_nothing = false);
  void emit(State& state);
  void fail(State& state, Failure failure);
  static Event& record(State& state, const Turn& turn, Event::Kind kind);

  // In accesses.cpp.
  [[nodiscard]] std::vector<int> cuts_for(State& state, const Turn& turn) const;
  void access(State& state, const Turn& turn);
  void load(State state, const Turn& turn, int cut, Order order);
  void store(State state, const Turn& turn, int cut);
  void update(State state, const Turn& turn, int cut);
  void store_exclusive(State& state, const Turn& turn);
  [[nodiscard]] bool read(State& state, const Turn& turn, int cut, Order order, Event& event);
  [[nodiscard]] bool write(State& state, const Turn& turn, int cut, Range value, Event& event);
  [[nodiscard]] bool races(State& state, const Turn& turn, bool writes);
  void futex_wait(State& state, const Turn& turn);
  void futex_wake(State& state, const Turn& turn);

  void take(State& state, const Turn& turn);

  Code code_;
  const MemoryRules& rules_;
  bool has_accidents_;
  std::vector<bool> is_in_loop_;
  const Visit* visit_ = nullptr;
};

}  // namespace spinlab::checker
