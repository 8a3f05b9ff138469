#include "coherence/copy_table.h"

#include <gtest/gtest.h>

#include <tuple>

#include "engine/random.h"

namespace spinlab {
namespace {

class PackedLines : public testing::Test {
 protected:
  static constexpr int line_count = 200;
  static constexpr int core_count = 6;
  static constexpr int most_rows = 8;

  PackedLines() { clock_.reserve(1); }

  void advance_to(Picoseconds time) {
    clock_.schedule(0, time);
    clock_.pop();
  }

  EventQueue clock_;
  CopyTable table_{line_count, core_count, most_rows, clock_};
};

TEST_F(PackedLines, ReadAsAPlainTableDoes) {
  const auto seen = [&](const Copy& copy) {
    const Copy live = copy.is_gone_at(clock_.now()) ? Copy{} : copy;
    return std::tuple(live.valid_from, live.changes_at, int{live.next_holder}, live.before, live.state);
  };
  std::vector<Copy> plain(std::size_t{line_count} * core_count);
  Random random(1);
  for (Picoseconds now = 1; now < 20'000 && !HasFailure(); ++now) {
    advance_to(now);
    const LineId line = random.below(line_count);
    Copy* const row = table_.row(line);
    for (int core = 0; core < core_count; ++core)
      EXPECT_EQ(seen(row[core]), seen(plain[line * core_count + core]));
    const int core = static_cast<int>(random.below(core_count));
    row[core].change(random.below(8) == 0 ? LineState::shared : LineState::invalid,
                     now + static_cast<Picoseconds>(random.below(200)));
    row[core].valid_from = now;
    row[core].next_holder = random.below(core_count);
    plain[line * core_count + core] = row[core];
  }
  EXPECT_LT(table_.rows_made(), line_count / 2);
}

TEST_F(PackedLines, WithTwoHoldersNeedNoMoreRows) {
  for (LineId line = 0; line < line_count; ++line) {
    for (const int core : {1, 4}) table_.row(line)[core].change(LineState::shared, 0);
  }
  EXPECT_EQ(table_.rows_made(), most_rows);
  EXPECT_EQ(table_.row(0)[4].state, LineState::shared);
}

TEST_F(PackedLines, LeaveAPinnedRowInPlace) {
  Copy* const pinned = table_.pin(0);
  for (LineId line = 1; line < line_count; ++line) EXPECT_NE(table_.row(line), pinned);
  EXPECT_EQ(table_.row(0), pinned);
}

}  // namespace
}  // namespace spinlab
