#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "checker/code/local_run.h"
#include "checker/memory/memory.h"

namespace spinlab::checker {

// One thing that a thread did.
struct Event {
  enum class Kind { access, fence, take, give_up, sleep, resume, wake, fail };

  Kind kind = Kind::access;
  int thread = 0;
  int pc = 0;
  Location at{none};
  Order order = Order::relaxed;
  std::optional<Range> read;
  std::optional<Range> written;
  int saw = 0;  // the event whose write it read, from 1; 0 is the first value, and `none` is before the trace
  bool is_stale = false;
  int overwritten_by = 0;
  Hold hold;
  unsigned woken = 0;      // a bit for each thread
  bool by_itself = false;  // a sleeper resumed with no wake-up
  bool timed_out = false;
  Range operand;  // that made an instruction fail
};

struct Failure {
  Violation violation = Violation::assertion;
  int other = none;  // the thread that holds the lock too, or the earlier event of a race
};

// Where each thread is, without what memory holds.
struct Control {
  std::array<int, most_threads> positions{};
  std::uint8_t asleep = 0;  // a bit for each thread
  std::uint8_t woken = 0;

  bool operator==(const Control&) const = default;
};

struct State {
  explicit State(const MemoryRules& rules) : memory(rules), threads(rules.threads) {}

  void save(ByteWriter& out) const {
    out.clear();
    for (int thread = 0; thread < threads; ++thread) out.number(control.positions[thread]);
    out.byte(control.asleep);
    out.byte(control.woken);
    memory.save(out);
  }

  void load(std::string_view bytes) {
    ByteReader in(bytes);
    for (int thread = 0; thread < threads; ++thread)
      control.positions[thread] = static_cast<int>(in.number());
    control.asleep = in.byte();
    control.woken = in.byte();
    memory.load(in);
  }

  // Symmetry reduction: sorts the threads, so that states that differ only in their numbers are saved alike.
  void sort_threads() {
    if (!memory.rules().is_symmetric) return;
    const auto rank = [&](int thread) {
      return std::tuple(control.positions[thread], control.asleep >> thread & 1, control.woken >> thread & 1,
                        memory.seen_by(thread));
    };
    std::array<int, most_threads> numbers{};
    const std::span<int> order(numbers.data(), threads);
    std::iota(order.begin(), order.end(), 0);
    const auto is_before = [&](int a, int b) { return std::pair(rank(a), a) < std::pair(rank(b), b); };
    if (std::is_sorted(order.begin(), order.end(), is_before)) return;
    for (auto next = order.begin(); next != order.end(); ++next)
      std::iter_swap(next, std::min_element(next, order.end(), is_before));
    const Control before = control;
    for (int thread = 0; thread < threads; ++thread)
      control.positions[thread] = before.positions[order[thread]];
    control.asleep = permuted_bits(before.asleep, order);
    control.woken = permuted_bits(before.woken, order);
    memory.permute(order);
  }

  Control control;
  Memory memory;
  int threads;

  // How it was reached, which is not saved.
  std::optional<Failure> failure;
  bool was_widened = false;
  WordSet loaded_eagerly;
  bool is_traced = false;
  std::vector<Event> events;  // if it is traced
};

}  // namespace spinlab::checker
