#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "engine/dice.h"
#include "engine/event_queue.h"
#include "engine/histogram.h"
#include "engine/random.h"

namespace spinlab {
namespace {

TEST(EventQueue, BreaksTiesByIdAndNotByInsertion) {
  EventQueue queue;
  queue.reserve(3);
  for (const EventId id : {2, 0, 1}) queue.schedule(id, 5);
  for (const EventId id : {0, 1, 2}) EXPECT_EQ(queue.pop(), id);
  EXPECT_TRUE(queue.empty());
}

TEST(EventQueue, KnowsWhichSimultaneousEventsArePast) {
  EventQueue queue;
  queue.reserve(6);
  queue.schedule(4, 10);
  queue.pop();
  queue.schedule(1, 10);
  queue.pop();
  EXPECT_TRUE(queue.is_past(10, 3));
  EXPECT_FALSE(queue.is_past(10, 5));
  EXPECT_TRUE(queue.is_past(9, 5));
}

TEST(EventQueue, AgreesWithASortedSetAtEveryDistance) {
  constexpr int sources = 200;
  EventQueue queue;
  queue.reserve(sources);
  std::set<std::pair<Picoseconds, EventId>> reference;
  Random random(7);
  for (int round = 0; round < 100'000; ++round) {
    const auto id = static_cast<EventId>(random.below(sources));
    const std::uint64_t choice = random.below(10);
    if (choice < 6) {
      reference.erase({queue.time_of(id), id});
      const auto time =
          queue.now() + static_cast<Picoseconds>(random.below(std::uint64_t{1} << random.below(36)));
      choice == 0 ? queue.cancel(id) : queue.schedule(id, time);
      if (choice != 0) reference.emplace(time, id);
    } else if (!reference.empty()) {
      ASSERT_EQ(queue.pop(), reference.begin()->second);
      ASSERT_EQ(queue.now(), reference.begin()->first);
      reference.erase(reference.begin());
    }
    ASSERT_EQ(queue.next_time(), reference.empty() ? never : reference.begin()->first);
  }
}

TEST(Dice, GiveAnExponentialTimeWhateverTheyGaveBefore) {
  constexpr int draws = 400'000;
  constexpr Picoseconds mean = 20 * nanosecond;
  Random random(3);
  std::array<Histogram, 4> by_earlier_throws;
  for (int draw = 0; draw < draws; ++draw) {
    Dice dice(random);
    const bool low = dice.below(96) < 48;
    const bool odd = dice.below(1 << 17) % 2 == 1;
    by_earlier_throws.at(2 * low + odd).add(dice.exponential(mean));
  }
  for (const Histogram& times : by_earlier_throws) {
    EXPECT_NEAR(static_cast<double>(times.count()) / draws, 0.25, 0.003);
    EXPECT_NEAR(times.mean() / mean, 1, 0.01);
    for (const double share : {0.1, 0.5, 0.9, 0.999}) {
      EXPECT_NEAR(static_cast<double>(times.quantile(share)) / mean / -std::log(1 - share), 1, 0.05) << share;
    }
  }
}

TEST(Random, SplitStreamsDifferAndLeaveTheParentAlone) {
  Random parent(1);
  EXPECT_NE(parent.split(0).next(), parent.split(1).next());
  EXPECT_NE(Random(1).split(2).next(), Random(2).split(1).next());
  EXPECT_EQ(parent.next(), Random(1).next());
}

TEST(Random, ExponentialHasItsMeanAndItsTail) {
  Random random(3);
  Histogram draws;
  for (int n = 0; n < 100'000; ++n) draws.add(random.exponential(microsecond));
  EXPECT_NEAR(draws.mean() / microsecond, 1, 0.01);
  EXPECT_NEAR(draws.standard_deviation() / microsecond, 1, 0.02);
  EXPECT_NEAR(static_cast<double>(draws.quantile(0.99)) / microsecond, std::log(100), 0.2);
}

TEST(Histogram, QuantilesAreWithinTwoPercent) {
  Histogram low;
  Histogram high;
  for (Picoseconds value = 1; value <= 10'000; ++value) (value <= 5'000 ? low : high).add(value * nanosecond);
  low.merge(high);
  EXPECT_NEAR(low.quantile(0.5), 5 * microsecond, 100 * nanosecond);
  EXPECT_NEAR(low.quantile(0.99), 9'900 * nanosecond, 198 * nanosecond);
  EXPECT_EQ(low.max(), 10 * microsecond);
}

TEST(Histogram, EqualValuesComeBackExactly) {
  Histogram values;
  for (int n = 0; n < 3; ++n) values.add(12'345);
  EXPECT_EQ(values.quantile(0.5), 12'345);
  EXPECT_EQ(values.standard_deviation(), 0);
}

}  // namespace
}  // namespace spinlab
