#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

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
  switch (o.op) {
    case Op::fence: return fmt::format("fence(\"{}\")", order);
    case Op::load: return fmt::format("load(w[{}], \"{}\")", o.word, order);
    case Op::cas:
      return fmt::format("cas(w[{}], {}, {}, \"{}\", \"{}\")", o.word, o.expected, o.value, order,
                         name_of(o.failure_order));
    default:
      return fmt::format("{}(w[{}], {}, \"{}\")",
                         o.op == Op::store  ? "store"
                         : o.op == Op::swap ? "swap"
                                            : "fetch_add",
                         o.word, o.value, order);
  }
}

std::string code_for(const Litmus& litmus) {
  std::string body;
  int reads = 0;
  for (std::size_t thread = 0; thread < litmus.threads.size(); ++thread) {
    std::string saving;
    body += fmt::format("  if (thread_id() == {}) {{\n", thread);
    for (const Operation& operation : litmus.threads[thread]) {
      const bool is_read = operation.op != Op::store && operation.op != Op::fence;
      body += (is_read ? fmt::format("    int r{} = ", reads) : "    ") + call_for(operation) + ";\n";
      if (is_read) saving += fmt::format(" store(seen[{0}], r{0}, \"relaxed\");", reads++);
    }
    body += "   " + saving + "\n    return;\n  }\n";
  }
  return fmt::format("shared w[{}];\nshared seen[{}];\nloop() {{\n{}}}\n", litmus.words, reads, body);
}

void expect_agreement(int percent_seq_cst, int percent_fences) {
  for (int i = 0; i < 25; ++i) {
    const Litmus litmus = random_litmus(percent_seq_cst, percent_fences);
    const int threads = static_cast<int>(litmus.threads.size());
    const std::string code = code_for(litmus);
    const Program program =
        compile({.code = code}, {.code = "acquire() {} release() {}"}, {.threads = threads});
    ASSERT_EQ(checker::final_values(program, threads, checker::MemoryModel::c11), axioms::outcomes(litmus))
        << code;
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

}  // namespace
}  // namespace spinlab
