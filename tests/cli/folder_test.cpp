#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// `d` starts as the finished results of two points.
class Folders : public ProgramTest {
 protected:
  Folders() {
    folder.write("e.yaml",
                 "title: Fxied\nmachine: toy\nwarmup: 10us\nduration: 100us\nsweep: {lock: [tas, mcs]}\n");
    output_of("spinlab run e.yaml --out d");
  }

  // The stderr of a script that must succeed.
  std::string messages_of(const std::string& script) { return output_of("(" + script + ") 2>&1 >/dev/null"); }
};

TEST_F(Folders, ANewTitleReusesEveryPointAndKeepsTheOldResults) {
  const std::string old = folder.read("d/results.json");
  EXPECT_THAT(messages_of("spinlab run e.yaml --set title=Fixed --out d"),
              AllOf(HasSubstr("Ran 0 points"), HasSubstr("now in 'd/superseded-1'")));
  EXPECT_EQ(folder.read("d/superseded-1/results.json"), old);
  output_of("spinlab run e.yaml --set title=Fixed --out fresh && diff -r -x 'superseded-*' d fresh");
}

TEST_F(Folders, ALargerSweepRunsOnlyItsNewPoints) {
  const std::string run = "spinlab run e.yaml --sweep threads=2,4 --sweep lock=mcs,clh,tas --out ";
  EXPECT_THAT(messages_of(run + "d"), HasSubstr("Ran 4 points"));
  output_of(run + "fresh && diff -r -x 'superseded-*' d fresh");
}

TEST_F(Folders, GoingBackToEarlierSettingsRunsNothing) {
  EXPECT_THAT(messages_of("spinlab run e.yaml --set seed=2 --out d"), HasSubstr("Ran 2 points"));
  EXPECT_THAT(messages_of("spinlab run e.yaml --out d"),
              AllOf(HasSubstr("Ran 0 points"), HasSubstr("superseded-2")));
}

TEST_F(Folders, MergeMovesOtherResultsAsideToo) {
  const std::string old = folder.read("d/results.csv");
  EXPECT_THAT(messages_of("spinlab run e.yaml --set seed=2 --out other && spinlab merge other --out d"),
              HasSubstr("now in 'd/superseded-1'"));
  EXPECT_EQ(folder.read("d/superseded-1/results.csv"), old);
  EXPECT_EQ(output_of("spinlab merge d/superseded-1 --out again --format csv"), old);
}

TEST_F(Folders, AShardLeavesAFinishedFolderWhole) {
  EXPECT_THAT(messages_of("cp -R d before && spinlab run e.yaml --shard 0/2 --out d"),
              HasSubstr("has every point"));
  output_of(
      "diff -r before d && spinlab run e.yaml --shard 1/2 --out b && spinlab merge b d --out all && diff -r "
      "d all");
}

TEST_F(Folders, AShardDoesNotReplaceAnothersResults) {
  const std::string run = "spinlab run e.yaml --sweep lock=tas,mcs,clh --out s --shard ";
  const std::string first = output_of(run + "0/3 --format csv");
  EXPECT_THAT(messages_of(run + "1/3"), HasSubstr("held the results of shard 0/3"));
  EXPECT_EQ(folder.read("s/superseded-1/results.csv"), first);
}

TEST_F(Folders, ACopyWithoutItsHiddenFileResumes) {
  EXPECT_THAT(messages_of("mkdir e && cp d/* e && spinlab run e.yaml --out e"),
              AllOf(HasSubstr("Ran 0 points"), Not(HasSubstr("warning"))));
  output_of("diff -r d e");
}

TEST_F(Folders, AnEditInSuchACopyIsKept) {
  EXPECT_THAT(messages_of("rm d/.spinlab && echo mine >> d/results.csv && spinlab run e.yaml --out d"),
              HasSubstr("no .spinlab"));
  EXPECT_THAT(folder.read("d/superseded-1/results.csv"), testing::EndsWith("mine\n"));
}

TEST_F(Folders, ACopyWithCrlfResumesAndMerges) {
  output_of(R"(mkdir e && for f in $(ls -A d); do awk '{ printf "%s\r\n", $0 }' d/$f > e/$f; done)");
  output_of("spinlab merge e --out merged && diff -r d merged");
  EXPECT_THAT(messages_of("spinlab run e.yaml --out e"), HasSubstr("Ran 0 points"));
  output_of("diff -r d e");
}

TEST_F(Folders, APointSurvivesTheLossOfTheLastNewline) {
  const std::string points = folder.read("d/points.jsonl");
  folder.write("d/points.jsonl", points.substr(0, points.size() - 1));
  EXPECT_THAT(messages_of("spinlab run e.yaml --out d"), HasSubstr("Ran 0 points"));
  EXPECT_EQ(folder.read("d/points.jsonl"), points);
}

TEST_F(Folders, AnEditedPointIsNamedAsTheCause) {
  std::string points = folder.read("d/points.jsonl");
  folder.write("d/points.jsonl", points.insert(points.rfind("\"metrics\""), " "));
  EXPECT_THAT(refusal_of("spinlab merge d --out all"), HasSubstr("edited or damaged"));
  EXPECT_THAT(messages_of("spinlab run e.yaml --out d"),
              AllOf(HasSubstr("edited or damaged"), HasSubstr("Ran 1 point ")));
}

TEST_F(Folders, ResultsNameTheVersionAndTheModel) {
  for (const std::string& text :
       {folder.read("d/results.json"), output_of("spinlab explain e.yaml --format json")}) {
    const Json json = Json::parse(text);
    EXPECT_EQ("spinlab " + json["version"].get<std::string>() + " (model " +
                  json["model"].get<std::string>() + ")\n",
              output_of("spinlab --version"));
  }
}

}  // namespace
}  // namespace spinlab
