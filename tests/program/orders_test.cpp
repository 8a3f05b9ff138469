// Memory orders, from the source to the instructions and back.
#include "program/orders.h"

#include <gtest/gtest.h>

#include "program/compiler_support.h"
#include "program/opcodes.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

// One word for each access or fence; a CAS has "success/failure".
std::string orders_in(const Program& program) {
  std::string text;
  for (const Instruction& i : program.code) {
    if (!is_access(i.op) && i.op != Op::fence) continue;
    text += (text.empty() ? "" : " ") + std::string(name_of(i.order));
    if (i.op == Op::cas) text += "/" + std::string(name_of(i.failure_order));
  }
  return text;
}

std::string orders_of(const std::string& body, const Target& target = {}) {
  return orders_in(compiled("shared w; loop() {" + body + "}", target));
}

TEST(Orders, DefaultToWhatX86GivesForFree) {
  EXPECT_EQ(orders_of("load(w); store(w, 1); swap(w, 1); cas(w, 0, 1); fence();"),
            "acquire release seq_cst seq_cst/seq_cst seq_cst");
  EXPECT_EQ(orders_of("load_exclusive(w); store_exclusive(w, 1);"), "acquire release");
}

TEST(Orders, AreTheLastArgument) {
  EXPECT_EQ(orders_of(R"(load(u8(w, 1), "relaxed"); store(w, 1, "seq_cst"); fetch_or(w, 1, "acq_rel");
                         fence("Release"); load_exclusive(w, "relaxed"); load(w, x86 ? "seq_cst" : "relaxed");)"),
            "relaxed seq_cst acq_rel release relaxed relaxed");
}

TEST(Orders, AFailedCasDropsItsReleaseUnlessToldOtherwise) {
  EXPECT_EQ(
      orders_of(R"(cas(w, 0, 1, "acq_rel"); cas(w, 0, 1, "release"); cas(w, 0, 1, "acquire", "relaxed");)"),
      "acq_rel/acquire release/relaxed acquire/relaxed");
}

TEST(Orders, AreSplitBetweenTheExclusives) {
  const Target llsc{.llsc = true};
  EXPECT_EQ(orders_of(R"(swap(w, 1, "acquire"); swap(w, 1, "release");)", llsc),
            "acquire relaxed relaxed release");
  EXPECT_EQ(orders_of(R"(fetch_add(w, 1, "acq_rel"); swap(w, 1);)", llsc), "acquire release seq_cst seq_cst");
  EXPECT_EQ(orders_of(R"(cas(w, 0, 1, "release", "acquire");)", llsc), "acquire release");
}

TEST(Orders, AParameterMayStandForOne) {
  const auto with = [](const std::string& order) {
    return compile({.code = "shared w; loop() { load(w, how); }",
                    .params = {{"how", order, {"a.yaml", 2, 8}, "acquire"}}},
                   tas_source);
  };
  EXPECT_EQ(orders_in(with("relaxed")), "relaxed");
  EXPECT_TRUE(with("acquire").warnings.empty());
  EXPECT_EQ(
      refusal([&] { with("release"); }),
      "a.yaml:2:8: how is 'release', but at workload:1:28 the order of load() is plain, relaxed, acquire or "
      "seq_cst, not 'release'");
  EXPECT_NE(refusal([&] { with("relaxd"); }).find("did you mean 'relaxed'?"), std::string::npos);
}

TEST(Orders, ThatC11ForbidsAreRefusedAtTheirPlace) {
  expect_refusals(
      {{R"(shared w; loop() { load(w, "release"); })",
        ":1:28: the order of load() is plain, relaxed, acquire or"},
       {R"(shared w; unused() { store(w, 1, "acq_rel"); } loop() {})", "relaxed, release or seq_cst"},
       {R"(shared w; loop() { store_exclusive(w, 1, "acquire"); })", "relaxed, release or seq_cst"},
       {R"(shared w; loop() { cas(w, 0, 1, "release", "release"); })", "a CAS that fails"},
       {R"(loop() { fence("aquire"); })", "did you mean 'acquire'?"},
       {R"(shared w; loop() { load(w, 2); })", "expected a memory order"},
       {R"(shared w; loop() { load(w, load(w) ? "acquire" : "relaxed"); })", "must be a constant"},
       {R"(shared w; loop() { swap(w, 1, "acquire", "relaxed"); })", "takes 2 or 3 arguments, not 4"}});
}

TEST(Orders, OneChangeReachesEveryCopyOfACall) {
  Program program =
      compiled("shared w;\nadd() { fetch_add(w, 1); }\nloop() { add(); load(w); add(); }", {.llsc = true});
  ASSERT_EQ(program.order_sites.size(), 2);
  const OrderSite& site = program.order_sites[0];
  EXPECT_EQ(site.op, Op::fetch_add);
  EXPECT_EQ(site.line, 1);
  EXPECT_EQ(site.column, 8);
  set_orders(program, 0, Order::release, Order::relaxed);
  EXPECT_EQ(orders_in(program), "relaxed release acquire relaxed release");
}

TEST(Orders, WrittenBackTheyCompileToTheSame) {
  Program program =
      compiled(R"(shared w; loop() { store(w, load(w) + 1, "seq_cst"); fence(); fence("acquire");
    cas(w, load(w, "acquire"), 1,
        "acq_rel"); })");
  for (int site = 0; site < program.order_sites.size(); ++site) {
    const bool is_cas = program.order_sites[site].op == Op::cas;
    set_orders(program, site, is_cas ? Order::acquire : Order::relaxed, Order::relaxed);
  }
  const std::vector<std::string> lines = lines_with_orders(program, 0);
  EXPECT_EQ(
      lines[0],
      R"(shared w; loop() { store(w, load(w, "relaxed") + 1, "relaxed"); fence("relaxed"); fence("relaxed");)");
  EXPECT_EQ(orders_in(compiled(lines[0] + lines[1] + lines[2])), orders_in(program));
}

}  // namespace
}  // namespace spinlab
