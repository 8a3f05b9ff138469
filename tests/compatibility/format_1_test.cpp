#include <nlohmann/json.hpp>

#include "cli/program.h"

// format-1/ holds files as version 1.0 read and wrote them, less a report.html. Never change them: change
// the code until it reads them. No test here pins a simulated figure, since the model may be corrected.
namespace spinlab {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Format1 : public ProgramTest {
 protected:
  Format1() { output_of("cp -R '" SPINLAB_SOURCE_DIR "/tests/compatibility/format-1/.' ."); }

  // Later versions may add names, but must keep these.
  void expect_the_saved_names_in(const std::string& results, bool with_values) {
    const Json now = Json::parse(results)["points"].flatten();
    const Json saved = Json::parse(folder.read("results/results.json"))["points"].flatten();
    ASSERT_EQ(saved.at("/5/status"), "ok");
    for (const auto& item : saved.items()) {
      ASSERT_TRUE(now.contains(item.key())) << item.key();
      if (with_values || item.key().find("/params/") != std::string::npos ||
          item.key().ends_with("/status")) {
        EXPECT_EQ(now[item.key()], item.value()) << item.key();
      }
    }
  }
};

TEST_F(Format1, TheExperimentRunsWithItsMachineAndLock) {
  expect_the_saved_names_in(output_of("spinlab run experiment.yaml --format json"), false);
}

TEST_F(Format1, TheMachineAndLockCanBeShown) {
  EXPECT_THAT(output_of("spinlab show machine machine.yaml"), HasSubstr("socket_link: 40ns"));
  EXPECT_THAT(output_of("spinlab show lock lock.yaml"), HasSubstr("futex_wake"));
}

TEST_F(Format1, TheResultFolderIsReportedAgainWithTheFiguresThatItHolds) {
  output_of("spinlab merge results --out again");
  expect_the_saved_names_in(folder.read("again/results.json"), true);
  EXPECT_THAT(folder.read("again/report.html"), HasSubstr("beside MCS"));
}

TEST_F(Format1, CsvKeepsItsColumns) {
  output_of("spinlab merge results --out again");
  output_of("head -n 1 again/results.csv | tr , '\\n' > columns");
  EXPECT_EQ(shell("head -n 1 results/results.csv | tr , '\\n' | grep -vxFf columns").out, "");
}

TEST_F(Format1, TheResultFolderRerunsAloneAndInPlace) {
  expect_the_saved_names_in(
      output_of(
          "rm *.yaml && cp -R results copy && spinlab run copy/experiment.yaml --out copy --format json"),
      false);
}

TEST_F(Format1, ANewerFormatIsRefusedByName) {
  for (const std::string name : {"experiment.yaml", "machine.yaml", "lock.yaml"}) {
    const std::string text = folder.read(name);
    folder.write(name, "a_later_key: 1\nformat: 99" + text.substr(text.find('\n')));
    EXPECT_THAT(refusal_of("spinlab run experiment.yaml"),
                testing::AllOf(HasSubstr(name), HasSubstr("format '99'")));
    folder.write(name, text);
  }
}

TEST_F(Format1, ANewerResultFolderIsRefusedByNameAndLeftAlone) {
  const std::string newer = output_of(R"(sed '1s/_format":1/_format":99/' results/points.jsonl)");
  folder.write("results/points.jsonl", newer);
  EXPECT_THAT(refusal_of("spinlab merge results --out again"), HasSubstr("format 99"));
  EXPECT_THAT(refusal_of("spinlab run experiment.yaml --out results"), HasSubstr("format 99"));
  EXPECT_EQ(folder.read("results/points.jsonl"), newer);
}

}  // namespace
}  // namespace spinlab
