#include <nlohmann/json.hpp>

#include "cli/program.h"

// release-1.0/ holds what version 1.0.0 printed with `show`, and two shards that it ran, less their JSON and
// pages. Never change them: change the code until it reads them.
namespace spinlab {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class Release : public ProgramTest {
 protected:
  Release() { output_of("cp -R '" SPINLAB_SOURCE_DIR "/tests/compatibility/release-1.0/.' ."); }

  // One of the experiment's locks is broken on purpose.
  Outcome with_a_broken_lock(const std::string& script) {
    Outcome outcome = shell(script);
    EXPECT_EQ(outcome.code, 3) << outcome.err;
    return outcome;
  }
};

TEST_F(Release, ItsPartsRunAndSoDoesTheExperimentThatItResolved) {
  const auto points_of = [&](const std::string& file) {
    return Json::parse(with_a_broken_lock("spinlab run --format json " + file).out)["points"];
  };
  const Json points = points_of("experiment.yaml");
  EXPECT_GT(points[0]["metrics"]["ops"], 0);
  EXPECT_EQ(points_of("shard-0/experiment.yaml")[0]["metrics"], points[0]["metrics"]);
}

TEST_F(Release, ItsLessonIsTaught) {
  output_of("spinlab teach lesson.yaml --html lesson.html");
  EXPECT_THAT(folder.read("lesson.html"), HasSubstr("The stampede"));
}

TEST_F(Release, ItsShardsMergeWithTheirOwnFiguresAndModel) {
  const Json results =
      Json::parse(with_a_broken_lock("spinlab merge shard-0 shard-1 --out all --format json").out);
  EXPECT_EQ(results["model"], "296f9aa8cef009d8");
  EXPECT_EQ(results["points"][0]["metrics"]["ops_per_s"], 2'530'000);
  EXPECT_DOUBLE_EQ(results["points"][0]["metrics"]["speedup"], 2.53 / 2.51);
  EXPECT_THAT(results["points"][2]["reason"].get<std::string>(), HasSubstr("two holders"));
  with_a_broken_lock("spinlab merge all --out again");
  output_of("diff -r -x report.html -x .spinlab all again");
}

TEST_F(Release, ResumingItsFolderNamesTheModelAndLosesNothing) {
  const Outcome outcome =
      with_a_broken_lock("cp -R shard-0 d && spinlab run experiment.yaml --shard 0/2 --out d");
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("another version of the model (296f9aa8cef009d8"), HasSubstr("Ran 2 points")));
  output_of("diff -r shard-0 d/superseded-1");
}

}  // namespace
}  // namespace spinlab
