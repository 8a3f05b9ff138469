#include "output/printout.h"

#include <gmock/gmock.h>

#include "experiment/metrics.h"
#include "output/figures.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

Printout of_table(const Table& table) {
  return Printout{.data = table}.table(table);
}

Table two_locks() {
  return {.columns = {{"lock"}, {"ops_per_s", Table::right}, {"fairness", Table::right, 1}, {"note"}},
          .rows = {{"tas", figure_cell(1234567), figure_cell(0), ""},
                   {"a,b", figure_cell(no_value), figure_cell(1), ""}}};
}

TEST(Printout, OneTablePrintsInEveryFormat) {
  const Printout printout = of_table(two_locks());
  EXPECT_EQ(text_of(printout),
            "lock  ops_per_s  fairness\ntas       1.23M         0\na,b                  1.00\n");
  EXPECT_EQ(text_of(printout, "csv"), "lock,ops_per_s,fairness,note\ntas,1234567,0,\n\"a,b\",,1,\n");
  EXPECT_EQ(text_of(printout, "markdown"),
            "| lock | ops_per_s | fairness |\n| --- | --: | --: |\n| tas | 1.23M | 0 |\n| a,b |  | 1.00 |\n");
  EXPECT_THAT(text_of(printout, "json"),
              HasSubstr(R"({"lock":"a,b","ops_per_s":null,"fairness":1,"note":""})"));
}

TEST(Printout, ANarrowTerminalIsToldWhatItLacks) {
  std::string text;
  write_printout(of_table(two_locks()), "table", [&](std::string_view piece) { text += piece; }, 20);
  EXPECT_THAT(text, testing::StartsWith(
                        "lock  ops_per_s\ntas       1.23M\na,b\nLeft out to fit the terminal: fairness."));
}

TEST(Printout, ABareAddressIsNoLinkInMarkdown) {
  EXPECT_EQ(text_of(Printout().heading("http://a.example, www.b.example: c"), "markdown"),
            "### http\\://a.example, www\\.b.example: c\n");
}

TEST(Printout, UsersTextStaysTextInMarkdown) {
  Printout printout;
  printout.heading("<b>[a](b)\n# *c*")
      .settings({{"lock", "a`b"}})
      .table({.columns = {{"case"}}, .rows = {{"a|b _c_ `d`"}}})
      .notes({"- one\n1. two, and `warmup`"})
      .code("```\n");
  EXPECT_EQ(text_of(printout, "markdown"), R"(### \<b\>\[a\](b)\\n\# \*c\*

`` lock=a`b ``

| case |
| --- |
| a\|b \_c\_ \`d\` |

- \- one 1\. two, and `warmup`

````
```
````
)");
}

TEST(Printout, AMetricIsPrintedInItsUnitAndZeroAsZero) {
  EXPECT_EQ(metric_text("locks.table.wait_p99_ns", 1500), "1.50us");
  EXPECT_EQ(metric_text("simulated_s", 0.02), "20.0ms");
  EXPECT_EQ(metric_text("ops", 12), "12");
  EXPECT_EQ(metric_text("speedup", 2), "2.00x");
  EXPECT_EQ(metric_text("sleeps_per_op", 2e-9), "2.00e-09");
  for (const char* metric : {"ops_per_s", "speedup", "wait_max_ns", "ops"})
    EXPECT_EQ(metric_text(metric, 0), "0");
}

}  // namespace
}  // namespace spinlab
