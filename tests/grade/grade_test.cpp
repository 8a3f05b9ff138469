#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "commands/grade/marks.h"
#include "commands/grade/submission.h"
#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "output/page/json.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace spinlab::grade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class BundledExercise : public testing::TestWithParam<std::string> {};

TEST_P(BundledExercise, GivesEachOfItsOwnAnswersItsVerdict) {
  const Judge judge(load_exercise(GetParam()));
  EXPECT_EQ(judge.exercise().answers.front().name, "the solution");
  EXPECT_GE(std::ranges::count(judge.exercise().answers, false, &Answer::solves), 3);
  const std::vector<Mark> marks = mark_answers(judge);
  for (const Mark& mark : marks) {
    const bool is_right = mark.file == "the solution" || mark.file.starts_with("right: ");
    EXPECT_STREQ(name_of(mark.verdict), is_right ? "solved" : "unsolved") << mark.file << ": " << mark.reason;
  }
}

INSTANTIATE_TEST_SUITE_P(All, BundledExercise, testing::ValuesIn(bundled_names(exercises_folder)));

std::string lock_of(const std::string& acquire, const std::string& release = "store(w, 0);") {
  return "shared w; acquire() { " + acquire + " } release() { " + release + " }";
}

const std::string tas = lock_of("while (swap(w, 1)) pause();");
const std::string ttas = lock_of("while (swap(w, 1)) { while (load(w)) pause(); }");

Exercise exercise_with(const std::string& goals, const std::string& more = "") {
  return read_exercise(parse_yaml(
      "title: t\ntask: t\nsettings: {workload.hold: 1us}\ncode: '" + tas + "'\ngoals: " + goals + "\n" + more,
      "mine.yaml"));
}

const std::string any_rate = "[{text: Run., metric: ops_per_s, at_least: 1}]";
const std::string fewer_requests = "[{text: Hush., metric: requests_per_op, relative: true, at_most: 0.9}]";

std::vector<Outcome> outcomes_of(const Exercise& exercise, const std::string& code) {
  return Judge(exercise).judge(lock_with(code));
}

TEST(Judging, ALockThatOnlyTheCheckCatchesMeetsNoGoal) {
  const auto outcomes = outcomes_of(exercise_with(any_rate),
                                    lock_of("while (swap(w, 1)) pause();", R"(store(w, 0, "relaxed");)"));
  ASSERT_EQ(outcomes.size(), 3);
  for (const Outcome& outcome : outcomes) EXPECT_FALSE(outcome.met);
  EXPECT_THAT(outcomes[0].finding, HasSubstr("the lock is broken"));
}

TEST(Judging, NobodyMayStarveUnlessTheExerciseSaysSo) {
  const std::string hog = lock_of("if (thread_id() == 3) work(1ms); while (swap(w, 1)) pause();");
  EXPECT_THAT(outcomes_of(exercise_with(any_rate), hog).back().finding, HasSubstr("thread 3 does 0 of"));
  EXPECT_TRUE(all_met(outcomes_of(exercise_with(any_rate, "may_starve: true"), hog)));
}

TEST(Judging, AFigureAtTheEdgeShowsOnWhichSideItLies) {
  const Exercise exercise = exercise_with("[{text: t, metric: ops_per_s, relative: true, at_least: 1.0001}]");
  EXPECT_THAT(outcomes_of(exercise, tas)[0].finding,
              HasSubstr("as with the starting code; it must be at least 1.0001 times that"));
  EXPECT_THAT(
      outcomes_of(exercise_with("[{text: t, metric: ops_per_s, at_least: 12000000}]"), tas)[0].finding,
      HasSubstr("at least 12,000,000."));
}

TEST(Judging, ATeachersMistakesAreRefusedAtTheirPlace) {
  const auto refusal_of = [](const std::string& goals) { return refusal([&] { exercise_with(goals); }); };
  EXPECT_THAT(refusal_of("[{text: t, metric: fairness}]"),
              AllOf(HasSubstr("mine.yaml:5"), HasSubstr("at_least")));
  EXPECT_THAT(refusal_of("[{text: t, metric: fairnes, at_least: 1}]"), HasSubstr("fairness"));
  EXPECT_THAT(refusal_of("[{text: t, check: c11, settings: {thread: 2}}]"), HasSubstr("threads"));
  EXPECT_THAT(refusal_of("[]"), HasSubstr("needs a goal"));
}

TEST(Judging, AWrongAnswerThatPassesIsRefusedAtItsPlace) {
  const Judge judge(exercise_with(fewer_requests, "wrong_answers: [{why: w, code: '" + ttas + "'}]"));
  EXPECT_THAT(refusal([&] { expect_verdicts(judge.exercise(), mark_answers(judge)); }),
              AllOf(HasSubstr("mine.yaml:6"), HasSubstr("meets every goal")));
}

class Homework : public testing::Test {
 protected:
  std::vector<Mark> marks(int jobs = 1) {
    return mark_files(judge, submitted_files({folder.path()}), jobs, [](double) {});
  }
  std::vector<std::string> verdicts() {
    std::vector<std::string> names;
    for (const Mark& mark : marks()) names.emplace_back(name_of(mark.verdict));
    return names;
  }

  ScratchFolder folder;
  const Judge judge{exercise_with(fewer_requests)};
};

TEST_F(Homework, ALockIsFoundHoweverItWasSaved) {
  folder.write("a.yaml", "code: |\n  " + ttas);
  folder.write("b.txt", ttas);
  folder.write("c.yaml",
               "\xef\xbb\xbf"
               "code: |\r\n  " +
                   ttas + "\r\n");
  folder.write("d.yaml", "threads: 1\ncases:\n  Mine: {lock: {code: '" + ttas + "'}}\n  TAS: {lock: tas}");
  folder.write(".hidden", "not homework");
  EXPECT_THAT(verdicts(), ElementsAre("solved", "solved", "solved", "solved"));
}

TEST_F(Homework, ADownloadsOwnSettingsDoNotCount) {
  folder.write("a.yaml", "threads: 1\nlock: {code: '" + tas + "'}");
  EXPECT_THAT(verdicts(), ElementsAre("unsolved"));
}

TEST_F(Homework, ALocksParametersCountWhereverTheyAreSet) {
  const std::string lock = "lock: {params: {reads: 0}, code: '" +
                           lock_of("while (swap(w, 1)) { pause(); while (reads && load(w)) pause(); }") +
                           "'}\n";
  folder.write("a.yaml", lock);
  folder.write("b.yaml", lock + "lock.reads: 1");
  folder.write("c.yaml", lock + "cases: {Mine: {lock.reads: 1}}");
  folder.write("d.yaml", lock + "lock.raeds: 1");
  folder.write("e.yaml", "lock.reads: 1\ncases:\n  Mine:\n    " + lock);
  EXPECT_THAT(verdicts(), ElementsAre("unsolved", "solved", "solved", "error", "solved"));
}

TEST_F(Homework, ATypoOrAnEndlessLoopCostsOnlyThatStudent) {
  folder.write("a.yaml", "code: |\n  " + lock_of("swop(w, 1);"));
  folder.write("b.yaml", "code: [");
  folder.write("c.txt", lock_of("while (true) {}"));
  // The check has too few threads to reach this loop.
  folder.write("d.txt",
               lock_of("for (int i = 0; thread_id() == 3; i++) work(1ps); while (swap(w, 1)) pause();"));
  folder.write("e.txt", "");
  folder.write("f.txt", ttas);
  EXPECT_THAT(verdicts(), ElementsAre("error", "error", "unsolved", "unsolved", "error", "solved"));
}

TEST_F(Homework, ALinkThatLeadsToNoFileIsMarkedAndNotSkipped) {
  folder.write("a.txt", ttas);
  std::filesystem::create_directory_symlink(folder.path(), folder.path("b"));
  std::filesystem::create_symlink(folder.path("c"), folder.path("c"));
  EXPECT_THAT(verdicts(), ElementsAre("solved", "error", "error"));
}

TEST_F(Homework, TheGradebookIsTheSameWithAnyNumberOfJobs) {
  folder.write("a.txt", ttas);
  folder.write("b.txt", tas);
  folder.write("c.txt", lock_of("swop(w, 1);"));
  const Printout printout = marks_printout(judge.exercise(), marks());
  const std::string csv = text_of(printout, "csv");
  EXPECT_EQ(csv, text_of(marks_printout(judge.exercise(), marks(3)), "csv"));
  EXPECT_THAT(csv, AllOf(HasSubstr("file,verdict,goals_met,goals,goal_1,goal_2,goal_3,reason\n"),
                         HasSubstr("a.txt,solved,3,3,true,true,true,\n"),
                         HasSubstr("b.txt,unsolved,2,3,false"), HasSubstr("c.txt,error,0,3")));
  const Json json = Json::parse(text_of(printout, "json"));
  EXPECT_EQ(json["format"], 1);
  EXPECT_EQ(json["submissions"][1]["verdict"], "unsolved");
  EXPECT_EQ(json["submissions"][1]["goals"][0]["met"], false);
}

}  // namespace
}  // namespace spinlab::grade
