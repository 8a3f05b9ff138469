#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"

// folders-1.0/ holds each kind of folder that `--out` wrote at 8053e6b, less its page. Never change them.
namespace spinlab {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class OldFolders : public ProgramTest {
 protected:
  OldFolders() { output_of("cp -R '" SPINLAB_SOURCE_DIR "/tests/compatibility/folders-1.0/.' ."); }

  Json merged(const std::string& folders) {
    return Json::parse(output_of("rm -rf all && spinlab merge " + folders + " --out all --format json"));
  }

  // Later versions may add to what was saved, and must change none of it.
  void expect_kept(const Json& now, const std::string& file, const std::string& key) {
    const Json saved = Json::parse(folder.read(file))[key].flatten();
    const Json kept = now[key].flatten();
    ASSERT_GT(saved.size(), 4);
    for (const auto& [path, value] : saved.items()) {
      // A verdict is drawn from the figures again, by today's rule.
      if (value.is_null() || path.ends_with("/verdict")) continue;
      EXPECT_EQ(kept.value(path, Json()), value) << file << path;
    }
  }
};

TEST_F(OldFolders, MergeReportsEachAgainWithItsOwnFigures) {
  for (const std::string kind : {"run", "search", "sensitivity"}) {
    const Json results = merged(kind);
    expect_kept(results, kind + "/results.json", "points");
    EXPECT_EQ(results["model"], Json::parse(folder.read("run/results.json"))["model"]);
  }
  expect_kept(merged("validate"), "validate/results.json", "rows");
}

TEST_F(OldFolders, ACarriedOverTableKeepsItsQuotesAndLineEnds) {
  const std::string csv = "case,note\n\"a \"\"b\"\", c\",\"two\nlines\"\nthe cores',\n";
  folder.write("validate/results.csv", csv);
  EXPECT_EQ(output_of("spinlab merge validate --out all --format csv"), csv);
}

TEST_F(OldFolders, TheShardsOfASensitivityAnalysisStillMerge) {
  expect_kept(merged("sensitivity-1 sensitivity-0"), "sensitivity/results.json", "points");
}

TEST_F(OldFolders, SoDoThoseThatMovedAMachinesDefaults) {
  const Json point = merged("machine-keys-0 machine-keys-1")["points"][0];
  EXPECT_EQ(point["variations"], 21);
  EXPECT_EQ(point["ops_per_s"]["high"], 3350000);
}

// These have a plain number beside a time in an included file, a quota of 0 and a fitted workload.
TEST_F(OldFolders, SoDoThoseOfAnExperimentThatIsRefusedToday) {
  const Json run = merged("dated-run-0 dated-run-1");
  EXPECT_EQ(run["points"][1]["metrics"]["ops_per_s"], 2'575'000);
  EXPECT_THAT(run["warnings"].dump(), HasSubstr("is taken as picoseconds"));
  EXPECT_EQ(merged("dated-sensitivity-0 dated-sensitivity-1")["points"][1]["ops_per_s"]["high"], 2'625'000);
  output_of(
      "spinlab run dated-run-0/experiment.yaml && spinlab measure dated-run-0/experiment.yaml --emit b.cpp");
  EXPECT_THAT(folder.read("b.cpp"), testing::Not(HasSubstr("needs a unit")));
}

// One case names all four parts and the other none, so the saved experiment has no copy of the defaults.
TEST_F(OldFolders, SoDoThoseThatHadTheDefaultPartsAtOnlySomePoints) {
  const Json point = merged("default-parts-0 default-parts-1")["points"][0];
  EXPECT_EQ(point["params"]["machine"], "graviton4");
  EXPECT_EQ(point["ops_per_s"]["high"], 3'050'000);
}

TEST_F(OldFolders, AMergeKeepsTheExperimentAsItWasSaved) {
  merged("run");
  EXPECT_EQ(folder.read("all/experiment.yaml"), folder.read("run/experiment.yaml"));
}

TEST_F(OldFolders, ANewAnalysisOfASavedExperimentHasTodaysRangesAndMerges) {
  const std::string command =
      "spinlab sensitivity machine-keys-0/experiment.yaml --draws 0 --only "
      "machine.coherence.tenure_share --format json";
  const Json whole = Json::parse(output_of(command));
  EXPECT_EQ(whole["points"][0]["variations"], 2);
  output_of(fmt::format("{0} --shard 0/2 --out a && {0} --shard 1/2 --out b", command));
  EXPECT_EQ(merged("a b"), whole);
}

TEST_F(OldFolders, MeasurementsAreSetBesideTodaysModel) {
  const Json saved = Json::parse(folder.read("measure/measured.json"))["points"];
  for (const Json& results :
       {merged("measure"),
        Json::parse(output_of("spinlab measure --from measure/repeats.csv --format json"))}) {
    for (const int point : {0, 1}) {
      EXPECT_EQ(results["points"][point]["repeats"], saved[point]["repeats"]);
      EXPECT_TRUE(results["points"][point]["error"].is_number()) << results["points"][point]["warnings"];
    }
  }
}

TEST_F(OldFolders, ARunComparesWithTodays) {
  const Json comparison = Json::parse(
      output_of("spinlab run question.yaml --out new >&2 && spinlab compare run new --format json"));
  EXPECT_THAT(comparison["changed"].dump(), HasSubstr(R"("key":"model")"));
  EXPECT_THAT(comparison["changed"].dump(), testing::Not(HasSubstr("resolved")));
  EXPECT_EQ(comparison["points"][1]["before"], 3'312'500);
}

TEST_F(OldFolders, WritingToOneAgainLosesNothing) {
  for (const std::string command :
       {"run question.yaml", "sensitivity question.yaml --only workload.hold --draws 2",
        "search question.yaml --vary workload.hold=50ns,400ns --maximize ops_per_s",
        "validate cas-bench --quick", "measure --from measure/repeats.csv"}) {
    const std::string kind = command.substr(0, command.find(' '));
    output_of(fmt::format("rm -rf d && cp -R {0} d && spinlab {1} --out d && diff -r {0} d/superseded-1",
                          kind, command));
  }
}

}  // namespace
}  // namespace spinlab
