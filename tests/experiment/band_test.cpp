#include "experiment/band.h"

#include <gmock/gmock.h>

#include <cmath>

#include "experiment/input/yaml.h"
#include "experiment/runner.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

Experiment on_graviton2(const std::vector<std::string>& sets) {
  return Experiment::from_text(
      "{machine: graviton2, threads: 8, warmup: 50us, duration: 300us, replicas: 2, start: calm}",
      {.sets = sets});
}

Summary run(const std::vector<std::string>& sets) {
  return run_all(on_graviton2(sets), {.jobs = 1}).back();
}

double factor_of(const Metrics& metrics) {
  EXPECT_NEAR(metrics.ops_per_s_low * metrics.ops_per_s_high / metrics.ops_per_s / metrics.ops_per_s, 1,
              1e-4);
  return metrics.ops_per_s_high / metrics.ops_per_s;
}

TEST(Band, IsNarrowWhereStatedTimesDecideTheRateAndWideWhereLinesDo) {
  const Summary thinking = run({"lock=mcs", "workload.think=10us", "workload.hold=0"});
  const Summary holding = run({"lock=mcs", "workload.think=0", "workload.hold=5us"});
  const Summary adding = run({"workload=counter", "workload.method=add"});
  EXPECT_GT(thinking.rate_shares[0], 0.9);
  EXPECT_GT(holding.rate_shares[0], 0.9);
  EXPECT_GT(adding.rate_shares[2], 0.9);
  EXPECT_LT(factor_of(thinking.metrics), 1.15);
  EXPECT_LT(factor_of(holding.metrics), 1.15);
  EXPECT_GT(factor_of(adding.metrics), 1.3);
}

TEST(Band, OfASleepingLockRestsOnTheKernel) {
  EXPECT_GT(run({"workload=counter", "lock=mutex", "kernel=linux-6.1"}).rate_shares[3], 0.5);
}

TEST(Band, IsWiderForAFamilyOfFewerHosts) {
  const BandTable table{.reaches = {0, 0, 0.3, 0}};
  EXPECT_DOUBLE_EQ(table.reach({0.5, 0, 0.5, 0}, 1), 0.15 * std::sqrt(2));
  EXPECT_DOUBLE_EQ(table.reach({0.5, 0, 0.5, 0}, 4), 0.15 * std::sqrt(1.25));
}

TEST(Band, OfASpeedupComesFromBothRatesAndIsAPointForTheBaseline) {
  const std::vector<Summary> points = run_all(
      Experiment::from_text("{machine: graviton2, threads: 8, warmup: 20us, duration: 100us, replicas: 2, "
                            "sweep: {lock: [ticket, mcs]}, baseline: {lock: ticket}}"),
      {.jobs = 1});
  EXPECT_EQ(points[0].metrics.speedup_low, 1);
  EXPECT_EQ(points[0].metrics.speedup_high, 1);
  const Metrics& metrics = points[1].metrics;
  const double reach = bundled_band_table().speedup *
                       std::hypot(std::log(factor_of(metrics)), std::log(factor_of(points[0].metrics)));
  EXPECT_NEAR(std::log(metrics.speedup_high / metrics.speedup), reach, 1e-4);
  EXPECT_NEAR(std::log(metrics.speedup / metrics.speedup_low), reach, 1e-4);
}

TEST(Band, IsNullWhereNothingSupportsOneAndSaysWhy) {
  for (const auto& [sets, why] : std::vector<std::pair<std::vector<std::string>, const char*>>{
           {{"machine=toy", "threads=2"}, "names no `family`"},
           {{"machine.family=power"}, "the family 'power'"},
           {{"workload={code: 'loop() { work(t); }', params: {t: 1us}, sources: {t: 'fitted: to a run'}}"},
            "is fitted"},
           {{"kernel=linux-6.1", "cpus=4"}, "lose their CPUs"}}) {
    EXPECT_THAT(why_no_band(on_graviton2(sets).point(0)), HasSubstr(why));
    const Metrics metrics = run(sets).metrics;
    EXPECT_TRUE(metrics.ops_per_s > 0 && std::isnan(metrics.ops_per_s_low) &&
                std::isnan(metrics.ops_per_s_high))
        << why;
  }
}

TEST(Band, ItsFileReadsBack) {
  const std::string text = band_file(bundled_band_table());
  EXPECT_EQ(band_file(read_band_table(parse_yaml(text, "band"))), text);
}

}  // namespace
}  // namespace spinlab
