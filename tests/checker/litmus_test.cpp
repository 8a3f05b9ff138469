#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "checker/search/search.h"

namespace spinlab {
namespace {

using Values = std::map<std::string, Word>;

// Whether the threads can end with these values. They share x, y and z, and have a, b, c and d for results.
bool can_end_with(const Values& wanted, const std::vector<std::string>& threads,
                  checker::MemoryModel memory = checker::MemoryModel::c11) {
  std::string code = "shared x; shared y; shared z; shared a; shared b; shared c; shared d;\nloop() {\n";
  for (std::size_t i = 0; i < threads.size(); ++i) {
    code += fmt::format("if (thread_id() == {}) {{ int ra, rb, rc, rd; {}", i, threads[i]);
    for (const std::string name : {"a", "b", "c", "d"}) {
      if (threads[i].find("r" + name + " =") != std::string::npos)
        code += fmt::format("store({0}, r{0}, RLX);", name);
    }
    code += "return; }\n";
  }
  for (const auto& [brief, order] : std::map<std::string, std::string>{
           {"RLX", "relaxed"}, {"ACQ", "acquire"}, {"REL", "release"}, {"SC", "seq_cst"}}) {
    for (std::size_t at = 0; (at = code.find(brief)) != std::string::npos;)
      code.replace(at, brief.size(), '"' + order + '"');
  }
  const int count = static_cast<int>(threads.size());
  const Program program =
      compile({.code = code + "}"}, {.code = "acquire() {} release() {}"}, {.threads = count});
  return std::ranges::any_of(checker::final_values(program, count, memory).value(),
                             [&](const std::vector<Word>& values) {
                               Values found;
                               for (std::size_t i = 0; i < values.size(); ++i)
                                 found[program.words[i].name] = values[i];
                               return std::ranges::includes(found, wanted);
                             });
}

TEST(Litmus, MessagePassingNeedsBothAReleaseAndAnAcquire) {
  const auto is_stale = [](const std::string& send, const std::string& receive) {
    return can_end_with({{"a", 1}, {"b", 0}}, {"store(x, 1, RLX);" + send, receive + "rb = load(x, RLX);"});
  };
  EXPECT_FALSE(is_stale("store(y, 1, REL);", "ra = load(y, ACQ);"));
  EXPECT_TRUE(is_stale("store(y, 1, RLX);", "ra = load(y, ACQ);"));
  EXPECT_TRUE(is_stale("store(y, 1, REL);", "ra = load(y, RLX);"));
  EXPECT_FALSE(is_stale("fence(REL); store(y, 1, RLX);", "ra = load(y, RLX); fence(ACQ);"));
  EXPECT_TRUE(is_stale("store(y, 1, RLX); fence(REL);", "ra = load(y, RLX); fence(ACQ);"));
  EXPECT_TRUE(is_stale("store(y, 1, REL);", "ra = cas(y, 5, 6, ACQ, RLX);"));
}

TEST(Litmus, StoreBufferingNeedsSeqCst) {
  const Values neither{{"a", 0}, {"b", 0}};
  const std::vector<std::string> plain{"store(x, 1); ra = load(y);", "store(y, 1); rb = load(x);"};
  const std::string fenced = "store(y, 1, RLX); fence(); rb = load(x, RLX);";
  EXPECT_TRUE(can_end_with(neither, plain));
  EXPECT_FALSE(can_end_with(neither, plain, checker::MemoryModel::sc));
  EXPECT_FALSE(
      can_end_with(neither, {"store(x, 1, SC); ra = load(y, SC);", "store(y, 1, SC); rb = load(x, SC);"}));
  EXPECT_FALSE(can_end_with(neither, {"store(x, 1, RLX); fence(); ra = load(y, RLX);", fenced}));
  EXPECT_FALSE(can_end_with(neither, {"store(x, 1, SC); ra = load(y, SC);", fenced}));
  // An atomic is no fence.
  EXPECT_TRUE(can_end_with(neither, {"swap(x, 1, SC); ra = load(y, ACQ);", fenced}));
}

TEST(Litmus, LoadsAreNotBuffered) {
  EXPECT_FALSE(can_end_with({{"a", 1}, {"b", 1}}, {"ra = load(x, RLX); store(y, 1, RLX);",
                                                   "rb = load(y, RLX); store(x, 1, RLX);"}));
}

TEST(Litmus, ReadersDisagreeOnIndependentWritesUnlessSeqCst) {
  const auto disagree = [](const std::string& store, const std::string& load, const std::string& between) {
    return can_end_with({{"a", 1}, {"b", 0}, {"c", 1}, {"d", 0}},
                        {"store(x, 1, " + store + ");", "store(y, 1, " + store + ");",
                         fmt::format("ra = load(x, {0}); {1} rb = load(y, {0});", load, between),
                         fmt::format("rc = load(y, {0}); {1} rd = load(x, {0});", load, between)});
  };
  EXPECT_TRUE(disagree("REL", "ACQ", ""));
  EXPECT_TRUE(disagree("SC", "ACQ", ""));
  EXPECT_FALSE(disagree("SC", "SC", ""));
  EXPECT_FALSE(disagree("RLX", "RLX", "fence();"));
}

TEST(Litmus, EachWordIsCoherent) {
  const std::string twice = "ra = load(x, RLX); rb = load(x, RLX);";
  EXPECT_FALSE(can_end_with({{"a", 2}, {"b", 1}}, {"store(x, 1, RLX); store(x, 2, RLX);", twice}));
  EXPECT_TRUE(can_end_with({{"a", 2}, {"b", 1}}, {"store(x, 1, RLX);", "store(x, 2, RLX);", twice}));
  EXPECT_FALSE(
      can_end_with({{"a", 2}, {"b", 1}, {"x", 2}}, {"store(x, 1, RLX);", "store(x, 2, RLX);", twice}));
  EXPECT_FALSE(can_end_with({{"x", 1}}, {"fetch_add(x, 1, RLX);", "fetch_add(x, 1, RLX);"}));
}

TEST(Litmus, TwoPlusTwoWritesCrossUnlessSeqCst) {
  const Values crossed{{"x", 1}, {"y", 1}};
  EXPECT_TRUE(can_end_with(crossed, {"store(x, 1); store(y, 2);", "store(y, 1); store(x, 2);"}));
  EXPECT_FALSE(
      can_end_with(crossed, {"store(x, 1, SC); store(y, 2, SC);", "store(y, 1, SC); store(x, 2, SC);"}));
  EXPECT_FALSE(
      can_end_with(crossed, {"store(x, 1); fence(); store(y, 2);", "store(y, 1); fence(); store(x, 2);"}));
}

TEST(Litmus, AReleaseSequenceRunsThroughAtomicsAndItsOwnThreadsStores) {
  const auto is_stale = [](const std::string& own, const std::string& other) {
    return can_end_with({{"a", 2}, {"b", 0}}, {"store(x, 1, RLX); store(y, 1, REL);" + own, other,
                                               "ra = load(y, ACQ); rb = load(x, RLX);"});
  };
  EXPECT_FALSE(is_stale("", "fetch_add(y, 1, RLX);"));
  EXPECT_FALSE(is_stale("store(y, 2, RLX);", ""));
  EXPECT_TRUE(is_stale("", "store(y, load(y, RLX) + 1, RLX);"));
}

// The paper's Z6.U, which Power allows and the first C11 forbade.
TEST(Litmus, SeqCstOrderNeedNotFollowHappensBefore) {
  const auto happens = [](const std::string& order) {
    return can_end_with({{"a", 1}, {"b", 3}, {"c", 0}}, {"store(x, 1, SC); store(y, 1, " + order + ");",
                                                         "ra = fetch_add(y, 1, SC); rb = load(y, RLX);",
                                                         "store(y, 3, SC); rc = load(x, SC);"});
  };
  EXPECT_TRUE(happens("REL"));
  EXPECT_FALSE(happens("SC"));
}

TEST(Litmus, SeqCstOrderFollowsHappensBeforeThroughOtherWords) {
  EXPECT_FALSE(can_end_with({{"a", 1}, {"b", 0}, {"c", 0}},
                            {"store(x, 1, SC); store(z, 1, REL);", "ra = load(z, ACQ); rb = load(y, SC);",
                             "store(y, 1, SC); rc = load(x, SC);"}));
}

TEST(Litmus, ExclusivesAreAtomicButMayFail) {
  const std::vector<std::string> both{"ra = store_exclusive(x, load_exclusive(x) + 1);",
                                      "rb = store_exclusive(x, load_exclusive(x) + 1);"};
  EXPECT_TRUE(can_end_with({{"x", 2}}, both));
  EXPECT_TRUE(can_end_with({{"a", 0}, {"b", 0}}, both));
  EXPECT_FALSE(can_end_with({{"a", 1}, {"b", 1}, {"x", 1}}, both));
  EXPECT_FALSE(can_end_with({{"a", 1}}, {"ra = store_exclusive(x, 1);"}));
}

TEST(Litmus, PartsOfAWordAreBufferedButNeverLostOrTorn) {
  EXPECT_TRUE(can_end_with({{"a", 0}, {"b", 0}}, {"store(u8(x, 0), 1); ra = load(u8(x, 1));",
                                                  "store(u8(x, 1), 1); rb = load(u8(x, 0));"}));
  EXPECT_TRUE(can_end_with({{"a", 1}, {"b", 256}},
                           {"store(u8(x, 0), 1); ra = load(x);", "store(u8(x, 1), 1); rb = load(x);"}));
  EXPECT_FALSE(can_end_with({{"x", 256}}, {"store(u8(x, 0), 1);", "fetch_add(x, 256);"}));
  EXPECT_FALSE(can_end_with({{"a", 1}}, {"store(u16(x, 0), 257);", "ra = load(x, RLX);"}));
}

}  // namespace
}  // namespace spinlab
