// Each headline, read as a person would read it, and held against the figures that it came from.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>
#include <regex>

#include "commands/explain/explain.h"
#include "commands/search/search_formats.h"
#include "commands/sensitivity/sensitivity_formats.h"
#include "experiment/runner.h"
#include "output/page/json.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// Real points, whose rates a test then chooses.
struct Sweep {
  explicit Sweep(const std::string& keys)
      : experiment(Experiment::from_text("machine: toy\nreplicas: 2\nwarmup: 5us\nduration: 50us\n" + keys)),
        points(run_all(experiment, {.jobs = 1})) {}

  void set_replicas(std::size_t index, const Sample& rates) {
    Summary& point = points[index];
    point.metrics.ops_per_s = mean_of(rates);
    point.metrics.ops_per_s_ci95 = ci95_of(rates);
    point.replicas.resize(rates.size());
    for (std::size_t i = 0; i < rates.size(); ++i) point.replicas[i].metrics.ops_per_s = rates[i];
  }
  void set_rates(const Sample& rates) {
    for (std::size_t i = 0; i < rates.size(); ++i) set_replicas(i, {rates[i], rates[i]});
  }
  [[nodiscard]] double rate_at(const std::string& label) const {
    const auto has_it = [&](const Summary& point) { return label_of(point.params) == label; };
    return points.at(std::ranges::find_if(points, has_it) - points.begin()).metrics.ops_per_s;
  }
  [[nodiscard]] Sentences findings() const { return findings_of(experiment, points); }

  Experiment experiment;
  std::vector<Summary> points;
};

struct Claim {
  std::string setting;
  std::string subject;
  double ratio;
  std::string rival;
};

std::vector<Claim> claims_in(const std::string& headline) {
  static const std::regex form(
      R"([Aa]t (\S+), (\S+) (?:is|seems)(?: only)? ([\d.]+) times as fast as ([\w=]+))");
  std::vector<Claim> claims;
  for (auto match = std::sregex_iterator(headline.begin(), headline.end(), form);
       match != std::sregex_iterator(); ++match)
    claims.push_back({match->str(1), match->str(2), std::stod(match->str(3)), match->str(4)});
  return claims;
}

void expect_true_headlines(bool has_baseline) {
  const std::vector<std::string> locks{"lock=tas", "lock=ttas", "lock=ticket", "lock=mcs"};
  const std::vector<std::string> settings{"threads=2", "threads=3", "threads=4"};
  Sweep sweep(std::string("sweep: {lock: [tas, ttas, ticket, mcs], threads: [2, 3, 4]}\n") +
              (has_baseline ? "baseline: {lock: ttas}" : ""));
  const auto ratio_at = [&](const std::string& setting, const std::string& one, const std::string& other) {
    return sweep.rate_at(one + " " + setting) / sweep.rate_at(other + " " + setting);
  };
  std::mt19937 random(7);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  for (int round = 0; round < 100; ++round) {
    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
      const double rate = between(1e5, 8e5);
      const double noise = between(0, 0.3);
      sweep.set_replicas(index, {rate * (1 - noise), rate * (1 + noise)});
    }
    const std::string headline = sweep.findings()[0];
    SCOPED_TRACE(headline);
    const std::vector<Claim> claims = claims_in(headline);
    ASSERT_FALSE(claims.empty());
    for (const Claim& claim : claims) {
      EXPECT_NEAR(claim.ratio / ratio_at(claim.setting, claim.subject, claim.rival), 1, 0.006);
      EXPECT_TRUE(!has_baseline || claim.rival == "lock=ttas");
    }
    const Claim& first = claims[0];
    for (const std::string& setting : settings) {
      for (const std::string& one : locks) {
        for (const std::string& other : has_baseline ? std::vector<std::string>{"lock=ttas"} : locks) {
          const double ratio = ratio_at(setting, one, other);
          EXPECT_LE(std::max(ratio, 1 / ratio), 1.006 * std::max(first.ratio, 1 / first.ratio));
          const bool is_contrary = has_baseline ? (first.ratio > 1 ? 1 / ratio : ratio) > 1.25
                                                : other == first.subject && ratio > 1.25;
          EXPECT_TRUE(!is_contrary || claims.size() == 2) << setting << " " << one;
        }
      }
    }
  }
}

TEST(RunHeadline, IsTheWidestGapAndOwnsUpWhereItsWinnerLoses) {
  expect_true_headlines(false);
}

TEST(RunHeadline, IsAboutTheBaselineIfThereIsOne) {
  expect_true_headlines(true);
}

TEST(RunHeadline, CallsOnlyASmallGapNoise) {
  Sweep sweep("sweep: {lock: [tas, ttas]}");
  sweep.set_replicas(0, {147e3, 149e3});
  sweep.set_replicas(1, {50e3, 88e3});
  EXPECT_THAT(sweep.findings()[0],
              StartsWith("lock=tas is 2.14 times as fast as lock=ttas (148k against 69.0k"));
  EXPECT_THAT(sweep.findings()[1], HasSubstr("Every replica agrees"));
  sweep.set_replicas(1, {10e3, 150e3});
  EXPECT_THAT(sweep.findings()[0], StartsWith("lock=tas seems 1.85 times"));
  sweep.set_replicas(1, {135e3, 150e3});
  EXPECT_THAT(sweep.findings()[0], HasSubstr("within the noise"));
}

TEST(RunHeadline, TellsOfTheFallAfterAPeak) {
  Sweep sweep("sweep: {threads: [1, 2, 4]}");
  sweep.set_rates({100, 500, 200});
  EXPECT_THAT(sweep.findings()[0], AllOf(StartsWith("threads=2 is 5.00 times as fast as threads=1"),
                                         HasSubstr("it falls, to 200 at threads=4")));
}

TEST(RunHeadline, ComparesLocksOnOneMachineAndNotAcrossTwo) {
  Sweep sweep("sweep: {machine: [toy, graviton2], lock: [tas, mcs]}\nthreads: 2");
  sweep.set_rates({100, 200, 900, 1000});
  EXPECT_THAT(sweep.findings()[0], StartsWith("At machine=toy, lock=mcs is 2.00 times as fast as lock=tas"));
}

// Its rate is 1 / time, where `time` is 1 us in the old case.
std::string race(const std::string& time, const std::string& range, const std::string& more = "") {
  return fmt::format(R"(
machine: toy
threads: 1
iterations: 4
workload:
  params: {{is_new: false, time: {}}}
  ranges: {{time: {}}}
  code: "lock guard; loop() {{ work(is_new ? time : 1us); }}"
cases: {{old: {{}}, new: {{workload.is_new: true}}}}
{})",
                     time, range, more);
}

std::string trust_in(const std::string& yaml) {
  const SensitivityPlan plan(Experiment::from_text(yaml), {.draws = 2, .only = {"workload"}});
  SavedRuns saved = SavedRuns::temporary();
  saved.run_missing(plan.runs(), {.jobs = 1});
  return SensitivityReport{plan, sensitivity_of(plan, saved)}.headline();
}

TEST(SensitivityHeadline, NamesTheWinnerOnlyIfItWinsOverTheWholeRange) {
  std::mt19937 random(7);
  for (int round = 0; round < 12; ++round) {
    const std::array<int, 6> times{300, 500, 800, 1300, 2000, 3000};
    const std::size_t first = random() % 5;
    const int low = times[first];
    const int high = times[first + 1 + random() % (5 - first)];
    const std::string headline = trust_in(
        race(fmt::format("{}ns", low), fmt::format("{}ns..{}ns", low, high), "baseline: {case: old}"));
    EXPECT_THAT(headline, HasSubstr(high < 1000  ? "new wins"
                                    : low > 1000 ? "old wins"
                                                 : "depends on estimates"))
        << low << " to " << high;
  }
}

TEST(SensitivityHeadline, CallsATieATie) {
  EXPECT_EQ(trust_in(race("1us", "995ns..1005ns", "baseline: {case: old}")),
            "However the estimates move, it is a tie.");
}

TEST(SensitivityHeadline, WithNoBaselineGivesTheLeastCertainRate) {
  EXPECT_THAT(trust_in(race("1us", "500ns..2us")),
              HasSubstr("at case=new, the rate of 1.00M operations/s runs from 500k to 2.00M"));
}

TEST(SensitivityHeadline, SaysThatTheOtherLockBroke) {
  EXPECT_THAT(
      trust_in(R"(
machine: toy
warmup: 0
duration: 100us
cases: {good: {lock: tas}, bad: {lock: {code: 'shared w; acquire() { load(w); } release() { store(w, 0); }'}}}
baseline: {case: good})"),
      AllOf(StartsWith("There is no result at case=bad (broken"), HasSubstr("Nothing is left to compare")));
}

struct SearchPage {
  explicit SearchPage(const SearchFlags& flags) {
    const auto load = [](const Overrides& overrides) {
      return Experiment::from_text(race("1us", "1us..2us"), overrides);
    };
    Trials trials(load, {.case_name = "new"}, read_search_flags(flags));
    SavedRuns saved = SavedRuns::temporary();
    trials.start(saved, {.jobs = 1});
    const SearchReport report(trials, search(trials));
    results = Json::parse(text_of(report.printout(), "json"));
    std::string page;
    report.write_page([&](std::string_view text) { page += text; });
    const std::string opening = "id=\"page-data\">";
    const std::size_t start = page.find(opening) + opening.size();
    findings = Json::parse(page.substr(start, page.find("</script", start) - start))["search"]["findings"];
  }

  Json results;
  Sentences findings;
};

TEST(SearchHeadline, HasTheSettingFoundTheQuestionAndEveryNote) {
  std::mt19937 random(7);
  for (int round = 0; round < 4; ++round) {
    const auto least = 100 * (1 + random() % 9);
    const SearchPage page(
        {.vary = {fmt::format("workload.time={}ns,2us,3us", least)}, .maximize = "ops_per_s"});
    EXPECT_EQ(page.results["found"]["workload.time"], least);
    EXPECT_THAT(page.findings[0], StartsWith(fmt::format("Found workload.time={}ns", least)));
    EXPECT_THAT(page.findings[1],
                AllOf(HasSubstr("`workload.time` over"), HasSubstr("the most `ops_per_s`")));
    ASSERT_FALSE(page.results["notes"].empty());
    for (const Json& note : page.results["notes"])
      EXPECT_THAT(page.findings, Contains(note.get<std::string>()));
  }
}

TEST(SearchHeadline, SaysSoIfNothingWasFound) {
  const SearchPage page({.vary = {"workload.time=1us..4us"}, .until = "ops_per_s>5M"});
  EXPECT_THAT(page.findings[0], AllOf(HasSubstr("Found nothing"), Not(HasSubstr("workload.time"))));
  EXPECT_THAT(page.findings[1], HasSubstr("`ops_per_s>5M`"));
}

}  // namespace
}  // namespace spinlab
