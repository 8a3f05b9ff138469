#pragma once

#include <optional>
#include <set>
#include <vector>

#include "program/bytecode.h"

// RC11 as its paper defines it, by trying every execution graph. It shares nothing with the checker.
namespace spinlab::axioms {

// A load, store, swap, fetch_add, cas or fence.
struct Operation {
  Op op = Op::load;
  int word = 0;
  Word value = 0;
  Word expected = 0;
  Order order = Order::relaxed;
  Order failure_order = Order::relaxed;
  bool awaits = false;  // the thread spins on this read until it gives `expected`
};

struct Litmus {
  int words = 0;  // each starts at 0
  std::vector<std::vector<Operation>> threads;
};

// Each outcome is the last value of every word, and then what every read gave, in program order. A program
// has none if some execution has a data race.
std::optional<std::set<std::vector<Word>>> outcomes(const Litmus& litmus);

}  // namespace spinlab::axioms
