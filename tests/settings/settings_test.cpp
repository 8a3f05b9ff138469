#include <gmock/gmock.h>

#include "engine/random.h"
#include "settings/keys.h"
#include "settings/units.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

TEST(Units, ATimeMayBeSpeltInManyWays) {
  for (const char* text :
       {"1500ns", "1_500 ns", "1.5us", "1.5\u00b5s", "1.5 \u03bcs", "0.0015ms", "1.5e-6s"}) {
    EXPECT_EQ(parse_time(text), 1500 * nanosecond) << text;
  }
  EXPECT_EQ(parse_time("0"), 0);
}

TEST(Units, CyclesNeedAClock) {
  EXPECT_EQ(parse_time("10 cycles", {}, 2.5), 4 * nanosecond);
  EXPECT_THAT(refusal([] { parse_time("10 cycles"); }), HasSubstr("no clock"));
}

TEST(Units, ABadTimeIsRefusedWithItsCause) {
  EXPECT_THAT(refusal([] { parse_time("50", {"a.yaml", 3, 7}); }),
              HasSubstr("a.yaml:3:7: the time '50' has no unit"));
  EXPECT_THAT(refusal([] { parse_time("1,5us"); }), HasSubstr("decimal point"));
  EXPECT_THAT(refusal([] { parse_time("-1ns"); }), HasSubstr("negative"));
  EXPECT_THAT(refusal([] { parse_time("1e200s"); }), HasSubstr("over the limit"));
  EXPECT_THAT(refusal([] { parse_time("3 weeks"); }), HasSubstr("expected a time"));
}

TEST(Units, AFormattedTimeReadsBackExactly) {
  EXPECT_EQ(format_time(1500 * nanosecond), "1.5us");
  EXPECT_EQ(format_time(20 * millisecond), "20ms");
  EXPECT_EQ(format_time(50), "0.05ns");
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const auto time = static_cast<Picoseconds>(random.below(longest_duration) >> random.below(56));
    EXPECT_EQ(parse_time(format_time(time)), time);
  }
}

TEST(Units, WholeNumbersAreExactOrRefused) {
  EXPECT_EQ(parse_integer("1_000"), 1000);
  EXPECT_EQ(parse_integer("1e6"), 1'000'000);
  EXPECT_EQ(parse_integer("-0"), 0);
  EXPECT_EQ(parse_integer("0x40"), 64);
  EXPECT_EQ(parse_integer("-9223372036854775808"), parse_integer("0x8000000000000000"));
  EXPECT_EQ(parse_integer("9223372036854775807"), INT64_MAX);
  EXPECT_THAT(refusal([] { parse_integer("9223372036854775808"); }), HasSubstr("too large"));
  EXPECT_THAT(refusal([] { parse_integer("1.5"); }), HasSubstr("whole number"));
  EXPECT_THAT(refusal([] { parse_integer("1,000"); }), HasSubstr("comma"));
}

struct Costs {
  Picoseconds load = 0;
};

struct Core {
  double gigahertz = 0;
  int count = 0;
  bool fast = false;
  std::vector<std::int64_t> ids;
  Costs costs;
};

Keys<Core> core_keys() {
  return Keys<Core>()
      .add("gigahertz", &Core::gigahertz, Real{0.1, 10}, "The clock", required)
      .clock([](const Core& core) { return core.gigahertz; })
      .add("count", &Core::count, Integer{1, 64}, "How many", "2")
      .add("speed", &Core::fast, Choice<bool>{{"fast", true}, {"slow", false}}, "Which kind")
      .add("ids", &Core::ids, ListOf(Integer{}), "Their numbers")
      .add("costs", &Core::costs, Keys<Costs>().add("load", &Costs::load, Time{}, "A hit", "4 cycles"),
           "Costs", "{}");
}

std::string refusal_of(const Node& node) {
  return refusal([&] { return core_keys().read(node); });
}

TEST(Keys, ReadValuesAndNestedDefaultsAtTheDeclaredClock) {
  const Core core =
      core_keys().read(Node::map({{"gigahertz", "2"}, {"speed", "Fast"}, {"ids", Node::list({"3", "5"})}}));
  EXPECT_EQ(core.count, 2);
  EXPECT_TRUE(core.fast);
  EXPECT_THAT(core.ids, testing::ElementsAre(3, 5));
  EXPECT_EQ(core.costs.load, 2 * nanosecond);
}

TEST(Keys, RefuseWhatTheyDoNotDeclare) {
  EXPECT_THAT(refusal_of(Node::map({{"gigaherz", "2"}})), HasSubstr("did you mean 'gigahertz'?"));
  EXPECT_THAT(refusal_of(Node()), HasSubstr("'gigahertz' is missing"));
  EXPECT_THAT(refusal_of(Node::map({{"gigahertz", "11"}})), HasSubstr("out of range"));
  EXPECT_THAT(refusal_of(Node::map({{"gigahertz", "1"}, {"speed", "x"}})), HasSubstr("fast or slow"));
  EXPECT_THAT(refusal_of(Node::map({{"gigahertz", "1"}, {"ids", "3"}})), HasSubstr("expected a list"));
}

TEST(Keys, WriteOutTheirDefaults) {
  EXPECT_TRUE(with_defaults(Node::map({{"count", "3"}}), core_keys().describe()) ==
              Node::map({{"count", "3"}, {"costs", Node::map({{"load", "4 cycles"}})}}));
}

}  // namespace
}  // namespace spinlab
