#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class ShownBand : public ProgramTest {
 protected:
  std::string run(const std::string& flags) {
    return output_of(
        "spinlab run --set threads=2 --set warmup=20us --set duration=100us --set replicas=2 "
        "--sweep lock=tas,mcs --set 'baseline={lock: tas}' " +
        flags);
  }
};

TEST_F(ShownBand, StandsBesideTheRateAndTheSpeedupInEveryFormat) {
  for (const std::string format : {"table", "markdown"}) {
    const std::string text = run("--set machine=graviton2 --format " + format);
    EXPECT_THAT(text, ContainsRegex(R"(real, 4 in 5.*real, 4 in 5.*M\.\.[0-9.]+M.*[0-9]\.\.[0-9.]+x)"));
    EXPECT_THAT(text, Not(HasSubstr("no band")));
  }
  EXPECT_THAT(run("--set machine=graviton2 --format csv"), HasSubstr("ops_per_s_low,ops_per_s_high"));
  const auto metrics =
      nlohmann::json::parse(run("--set machine=graviton2 --format json"))["points"][1]["metrics"];
  EXPECT_LT(metrics["speedup_low"], metrics["speedup"]);
  EXPECT_GT(metrics["ops_per_s_high"], metrics["ops_per_s"]);
}

TEST_F(ShownBand, IsNullOnToyAndANoteSaysWhy) {
  EXPECT_THAT(run("--set machine=toy"),
              HasSubstr("no band for the real machine: the machine names no `family`"));
  const auto metrics = nlohmann::json::parse(run("--set machine=toy --format json"))["points"][1]["metrics"];
  EXPECT_TRUE(metrics.at("ops_per_s_low").is_null() && metrics.at("speedup_high").is_null());
}

TEST_F(ShownBand, PassesToACalibratedMachine) {
  output_of(R"(printf ',\n40,\n' > m.csv; spinlab calibrate m.csv --like graviton2 -o m.yaml)");
  EXPECT_THAT(run("--set machine=m.yaml"), HasSubstr("real, 4 in 5"));
}

}  // namespace
}  // namespace spinlab
