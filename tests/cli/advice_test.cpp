// The page that `run` prints for an experiment with `advice`.
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// One thread that only computes, for 1 us. The new release takes 4 us while it is cold, unless it is patched.
class Advising : public ProgramTest {
 protected:
  Advising() {
    folder.write("e.yaml", R"(title: Upgrading
machine: toy
threads: 1
warmup: 100us
duration: 10ms
replicas: 1
workload:
  header: [workload.cold, kernel.cpu_quota]
  params: {release: 1, cold: true, patched: false, jerky: false, time: 1us}
  sources: {time: "fitted: to one run"}
  code: |
    private pass;
    loop() {
      if (jerky) work(++pass % 10 == 0 ? 5 * time : 0);
      else work(release == 2 && cold && !patched ? 4 * time : time);
      count("to_warm", cold ? 1000000 : 0);
    }
sweep: {workload.release: [1, 2]}
cases:
  mine: {}
  warm: {workload.cold: false}
  cold: {workload.cold: true}
  patch: {workload.patched: true}
  batch: {workload.jerky: true}
advice:
  case: {mine: While cold}
  later: {case: {warm: Once warm}, after_ops: counters.to_warm.per_op, spans: [2s, 10s]}
  facts: {warm: a warm cache, cold: a cold cache}
  cures: {patch: apply it, batch: work in batches}
)");
  }

  std::string page(const std::string& flags = "") {
    return output_of("spinlab run e.yaml --format markdown " + flags);
  }
};

TEST_F(Advising, GivesTheVerdictAndTheLossOverTime) {
  EXPECT_THAT(
      page(),
      AllOf(HasSubstr("`workload.cold=true`"), HasSubstr("`kernel.cpu_quota=unlimited`"),
            HasSubstr("\nEXPOSED: from 1 to 2"), HasSubstr("| While cold | 1.00M | 250k | -75% |"),
            HasSubstr("| That lasts for | 1 s | 4 s |"), HasSubstr("| Mean over 2 s | 1.00M | 250k | -75% |"),
            HasSubstr("| Mean over 10 s | 1.00M | 700k | -30% |"),
            HasSubstr("`workload.time=1us` is fitted: to one run.")));
}

TEST_F(Advising, RanksCuresByThroughputAndByTailLatency) {
  EXPECT_THAT(page(),
              testing::ContainsRegex(R"(\| batch \| 1 \|[^\n]*\| 2 \|.\| patch \| 2 \|[^\n]*\| 1 \|)"));
}

TEST_F(Advising, NamesTheDecidingFactAndSkipsThoseThatAlreadyHold) {
  EXPECT_THAT(page(), AllOf(HasSubstr("You would not be exposed with this alone: a warm cache."),
                            Not(HasSubstr("a cold cache"))));
  EXPECT_THAT(page("--set workload.cold=false"),
              AllOf(HasSubstr("### Upgrading\n"), HasSubstr("NOT EXPOSED"),
                    HasSubstr("You would be exposed with this alone: a cold cache."), Not(HasSubstr("Cures")),
                    Not(HasSubstr("Over time"))));
  EXPECT_THAT(page("--set workload.cold=false --set workload.patched=true"),
              HasSubstr("No one fact decides it"));
}

TEST_F(Advising, GivesTheIntervalOfANoisyCaseThatHasMoreReplicas) {
  EXPECT_THAT(page(), Not(HasSubstr("interval")));
  EXPECT_THAT(
      output_of(
          "sed -i 's/mine: {}/mine: {replicas: 3}/; s/4 \\* time/random_exponential(1000 * time)/' e.yaml"
          " && spinlab run e.yaml --format markdown"),
      AllOf(HasSubstr("The new rate's 95% interval is +-"), Not(HasSubstr("a cold cache"))));
}

TEST_F(Advising, KeepsAFactThatAltersOnlyTheRequests) {
  folder.write("e.yaml", R"(machine: toy
threads: 1
duration: 1ms
replicas: 1
workload:
  params: {release: 1, fetches: false}
  code: "shared table[4000]; private n; loop() { if (fetches) prefetch(table[n++ % 4000]); work(100us * release); }"
sweep: {workload.release: [1, 2]}
cases: {mine: {}, fetching: {workload.fetches: true}}
advice: {case: {mine: As it is}, facts: {fetching: with prefetches}}
)");
  EXPECT_THAT(page(), HasSubstr("with prefetches"));
}

TEST_F(Advising, ProgramsGetEveryPointAndASavedCopyGivesThePageAgain) {
  EXPECT_EQ(nlohmann::json::parse(output_of("spinlab run e.yaml --format json"))["points"].size(), 10);
  const std::string first = page("--set workload.time=2us --out saved");
  EXPECT_EQ(output_of("spinlab run saved/experiment.yaml --format markdown"), first);
}

TEST_F(Advising, FlagsThatPickPointsGetThePlainTable) {
  for (const char* flags : {"--case patch", "--columns ops_per_s", "--shard 0/2"})
    EXPECT_THAT(page(flags), Not(HasSubstr("EXPOSED"))) << flags;
  EXPECT_THAT(shell("spinlab run e.yaml --set workload.release=2").err,
              HasSubstr("--sweep workload.release=OLD,NEW"));
}

TEST_F(Advising, RefusesWhatItCannotRead) {
  const auto refusal_with = [&](const std::string& edit) {
    return refusal_of("sed '" + edit + "' e.yaml >bad.yaml && spinlab run bad.yaml");
  };
  EXPECT_THAT(refusal_with("s/cures: {patch/cures: {pach/"),
              AllOf(HasSubstr("bad.yaml:29"), HasSubstr("patch")));
  EXPECT_THAT(refusal_with("s/\\[1, 2\\]/[1, 2, 3]/"), HasSubstr("its old value and its new"));
  EXPECT_THAT(refusal_with("s/to_warm.per_op/to_wurm.per_op/"), HasSubstr("unknown metric"));
  EXPECT_THAT(refusal_with("s/kernel.cpu_quota/kernel.quota/"), HasSubstr("names no value"));
}

TEST_F(Advising, TheBundledPageForPostgresStatesItsFacts) {
  EXPECT_THAT(
      output_of(
          "spinlab run postgres-upgrade --set cpus=4 --set threads=8 --set warmup=5ms --set duration=20ms "
          "--set workload.version=17.10 --set kernel.cpu_quota=3 --format markdown"),
      AllOf(HasSubstr("`workload.version=17.10`"), HasSubstr("`workload.clients=local`"),
            HasSubstr("`workload.huge_pages=false`"), HasSubstr("`kernel.cpu_quota=3`"),
            HasSubstr("EXPOSED: from linux-6.1 to linux-7.2"), HasSubstr("is fitted")));
}

}  // namespace
}  // namespace spinlab
