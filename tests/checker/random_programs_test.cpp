#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <set>

#include "checker/axioms.h"
#include "checker/search/search.h"
#include "program/orders.h"

namespace spinlab {
namespace {

using axioms::Litmus;
using axioms::Operation;

// It is never seeded again, so --gtest_repeat tries new programs.
int below(int count) {
  static std::mt19937 random(11);
  return static_cast<int>(random() % count);
}

Order random_order(Op op, int percent_seq_cst) {
  if (below(100) < percent_seq_cst) return Order::seq_cst;
  for (;;) {
    const Order order = all_orders[below(4)];
    if (allows(op, order)) return order;
  }
}

// Reordering shows only where threads move from word to word, so they mostly go round a ring of words.
Litmus random_litmus(int percent_seq_cst, int percent_fences) {
  constexpr int most_accesses = 7;
  const int threads = 2 + below(3);
  Litmus litmus{2 + below(2), std::vector<std::vector<Operation>>(threads)};
  for (int i = 0, accesses = most_accesses - below(2); i < accesses; ++i) {
    const int thread = i < 2 * threads ? i % threads : below(threads);
    std::vector<Operation>& code = litmus.threads[thread];
    if (!code.empty() && below(100) < percent_fences)
      code.push_back({.op = Op::fence, .order = random_order(Op::fence, 60)});
    const Op op = std::array{Op::load,  Op::load,  Op::load, Op::load,      Op::store, Op::store,
                             Op::store, Op::store, Op::swap, Op::fetch_add, Op::cas}[below(11)];
    const int word = below(4) == 0 ? below(litmus.words) : (thread + i / threads) % litmus.words;
    const Word value = below(4) == 0 ? 1 : i + 1;
    const Order order = random_order(op, percent_seq_cst);
    code.push_back({op, word, value, below(2), order, random_order(Op::load, percent_seq_cst)});
  }
  return litmus;
}

std::string call_for(const Operation& o) {
  const std::string_view order = name_of(o.order);
  if (o.op == Op::fence) return fmt::format("fence(\"{}\")", order);
  if (o.op == Op::load) return fmt::format("load(w[{}], \"{}\")", o.word, order);
  if (o.op == Op::cas) {
    return fmt::format("cas(w[{}], {}, {}, \"{}\", \"{}\")", o.word, o.expected, o.value, order,
                       name_of(o.failure_order));
  }
  const char* name = o.op == Op::store ? "store" : o.op == Op::swap ? "swap" : "fetch_add";
  return fmt::format("{}(w[{}], {}, \"{}\")", name, o.word, o.value, order);
}

// Threads that take their parts by ticket are interchangeable, which the search makes use of.
enum class Parts { by_number, by_ticket };

std::string code_for(const Litmus& litmus, Parts parts = Parts::by_number) {
  std::string body = parts == Parts::by_number ? "  int me = thread_id();\n"
                                               : "  int me = fetch_add(tickets, 1, \"relaxed\");\n";
  int reads = 0;
  for (std::size_t thread = 0; thread < litmus.threads.size(); ++thread) {
    std::string saving;
    body += fmt::format("  if (me == {}) {{\n", thread);
    for (const Operation& operation : litmus.threads[thread]) {
      const bool is_read = operation.op != Op::store && operation.op != Op::fence;
      if (operation.awaits) {
        body += fmt::format("    int r{0}; while ((r{0} = {1}) != {2}) pause();\n", reads,
                            call_for(operation), operation.expected);
      } else {
        body += (is_read ? fmt::format("    int r{} = ", reads) : "    ") + call_for(operation) + ";\n";
      }
      if (is_read) saving += fmt::format(" store(seen[{0}], r{0}, \"relaxed\");", reads++);
    }
    body += "   " + saving + "\n    return;\n  }\n";
  }
  return fmt::format("shared w[{}];\nshared seen[{}];\nshared tickets;\nloop() {{\n{}}}\n", litmus.words,
                     reads, body);
}

std::optional<std::set<std::vector<Word>>> checked_outcomes(const Litmus& litmus, bool llsc = false) {
  const int threads = static_cast<int>(litmus.threads.size());
  const Parts parts = llsc || below(2) == 0 ? Parts::by_number : Parts::by_ticket;
  const Program program = compile({.code = code_for(litmus, parts)}, {.code = "acquire() {} release() {}"},
                                  {.threads = threads, .llsc = llsc});
  const auto outcomes = checker::final_values(program, threads, checker::MemoryModel::c11);
  if (!outcomes) return std::nullopt;
  std::set<std::vector<Word>> without_tickets;
  for (const std::vector<Word>& values : *outcomes) without_tickets.emplace(values.begin(), values.end() - 1);
  return without_tickets;
}

// Two threads use two words under a spinlock in word 0, whose orders may be too weak. A third may look on.
Litmus random_critical_sections() {
  Litmus litmus{3, std::vector<std::vector<Operation>>(2)};
  const auto use = [](Word value) {
    return Operation{below(2) == 0 ? Op::load : Op::store, 1 + (below(3) == 0), value};
  };
  for (int thread = 0; thread < 2; ++thread) {
    litmus.threads[thread] = {{Op::swap, 0, 1, 0, below(4) == 0 ? Order::relaxed : Order::acquire, {}, true},
                              use(1 + thread),
                              use(3 + thread),
                              {Op::store, 0, 0, 0, below(4) == 0 ? Order::relaxed : Order::release}};
  }
  if (below(2) == 0)
    litmus.threads.push_back({{Op::load, below(3), 0, 0, random_order(Op::load, 0)}, use(5)});
  return litmus;
}

// Each thread waits for its turn in word 0, uses plain data, and passes the turn on. Whether that is a race
// depends on the orders and the fences, and on a last thread that may touch anything.
Litmus random_relay() {
  const int relay = 2 + below(2);
  Litmus litmus{3, std::vector<std::vector<Operation>>(relay)};
  const auto likely = [](Op op, Order needed) { return below(4) == 0 ? random_order(op, 10) : needed; };
  for (int thread = 0; thread < relay; ++thread) {
    std::vector<Operation>& code = litmus.threads[thread];
    const bool has_fences = below(3) == 0;
    if (thread > 0) {
      code.push_back({.expected = thread,
                      .order = has_fences ? Order::relaxed : likely(Op::load, Order::acquire),
                      .awaits = true});
      if (has_fences) code.push_back({.op = Op::fence, .order = likely(Op::fence, Order::acquire)});
    }
    code.push_back({below(2) == 0 ? Op::load : Op::store, 1 + (below(5) == 0), thread + 1, 0,
                    below(5) == 0 ? Order::relaxed : Order::plain});
    if (thread + 1 == relay) break;
    if (has_fences) code.push_back({.op = Op::fence, .order = likely(Op::fence, Order::release)});
    const Op op = std::array{Op::store, Op::swap, Op::fetch_add}[below(3)];
    code.push_back({op, 0, op == Op::fetch_add ? 1 : thread + 1, 0,
                    has_fences ? Order::relaxed : likely(op, Order::release)});
  }
  if (below(3) == 0) {
    const Operation reads{Op::load, below(3), 0, 0, below(2) == 0 ? Order::plain : Order::relaxed};
    litmus.threads.push_back({below(2) == 0 ? reads : Operation{Op::fetch_add, 0, 0}});
  }
  return litmus;
}

void expect_agreement(int percent_seq_cst, int percent_fences) {
  for (int i = 0; i < 25; ++i) {
    const Litmus litmus = random_litmus(percent_seq_cst, percent_fences);
    ASSERT_EQ(checked_outcomes(litmus), axioms::outcomes(litmus)) << code_for(litmus);
  }
}

TEST(RandomPrograms, AgreeWithTheAxiomsOnReleaseAndAcquire) {
  expect_agreement(0, 0);
}

TEST(RandomPrograms, AgreeWithTheAxiomsOnSeqCstAccesses) {
  expect_agreement(80, 0);
}

TEST(RandomPrograms, AgreeWithTheAxiomsOnFences) {
  expect_agreement(0, 80);
}

TEST(RandomPrograms, AgreeWithTheAxiomsOnSeqCstAccessesAndFencesTogether) {
  expect_agreement(55, 45);
}

TEST(RandomPrograms, AgreeWithTheAxiomsOnPlainAccessesAndTheirRaces) {
  constexpr int programs = 80;
  int races = 0;
  for (int i = 0; i < programs; ++i) {
    const Litmus litmus = random_relay();
    const auto expected = axioms::outcomes(litmus);
    ASSERT_EQ(checked_outcomes(litmus), expected) << code_for(litmus);
    races += !expected;
  }
  EXPECT_GT(races, programs / 20);
  EXPECT_LT(races, programs * 3 / 4);
}

TEST(RandomPrograms, AgreeWithTheAxiomsUnderASpinlock) {
  for (int i = 0; i < 20; ++i) {
    const Litmus litmus = random_critical_sections();
    ASSERT_EQ(checked_outcomes(litmus), axioms::outcomes(litmus)) << code_for(litmus);
  }
}

// So a check need not try both builds of code that cannot tell them apart.
TEST(RandomPrograms, HaveNoOutcomeOnExclusivesThatTheirAtomicsLack) {
  for (int i = 0; i < 15; ++i) {
    const Litmus litmus = random_litmus(30, 20);
    ASSERT_TRUE(
        std::ranges::includes(checked_outcomes(litmus).value(), checked_outcomes(litmus, true).value()))
        << code_for(litmus);
  }
}

}  // namespace
}  // namespace spinlab
