#include <gmock/gmock.h>

#include <filesystem>

#include "commands/playground/requests.h"
#include "experiment/input/text_file.h"
#include "output/page/json.h"
#include "support/refusal.h"

namespace spinlab::playground {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

void ignore_progress(double /*done*/) {}

TEST(Exercises, EachSolutionMeetsItsGoalsAndNoStartingCodeDoes) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(SPINLAB_SOURCE_DIR "/configs/exercises")) {
    const std::string path = file.path().string();
    const Exercise exercise = read_exercise(read_text(path), path);
    const auto all_met = Each(Field(&Outcome::met, true));
    EXPECT_THAT(judge(exercise, exercise.solution.value_or(""), ignore_progress), all_met) << path;
    EXPECT_THAT(judge(exercise, exercise.code, ignore_progress), Not(all_met)) << path;
    ++count;
  }
  EXPECT_GE(count, 6);
}

const std::string tas = "shared w; acquire() { while (swap(w, 1)) pause(); } release() { store(w, 0); }";

Exercise exercise_with(const std::string& goals) {
  return read_exercise("title: t\ntask: t\nsettings: {machine: toy, warmup: 0, duration: 20us}\ncode: '" +
                           tas + "'\ngoals: " + goals,
                       "mine.yaml");
}

TEST(Exercises, ABrokenLockMeetsNoGoalHoweverFastItIs) {
  const Exercise exercise = exercise_with("[{text: t, metric: ops_per_s, at_least: 1}]");
  const Outcome outcome =
      judge(exercise, "shared w; acquire() { load(w); } release() { store(w, 0); }", ignore_progress).at(0);
  EXPECT_FALSE(outcome.met);
  EXPECT_THAT(outcome.finding, HasSubstr("two holders"));
}

TEST(Exercises, ATeachersMistakesAreRefusedAtTheirPlace) {
  const auto refusal_of = [](const std::string& goals) { return refusal([&] { exercise_with(goals); }); };
  EXPECT_THAT(refusal_of("[{text: t, metric: fairness}]"),
              AllOf(HasSubstr("mine.yaml:5"), HasSubstr("at_least")));
  EXPECT_THAT(refusal_of("[{text: t, metric: fairnes, at_least: 1}]"), HasSubstr("fairness"));
  EXPECT_THAT(refusal_of("[{text: t, check: c11, settings: {thread: 2}}]"), HasSubstr("threads"));
  EXPECT_THAT(refusal_of("[]"), HasSubstr("needs a goal"));
}

Json ask(Json request, const std::string& code) {
  request["experiment"] =
      "machine: toy\nwarmup: 0\nduration: 10us\nsweep: {threads: [1, 2]}\ncases:\n  Mine:\n    lock:\n"
      "      code: |\n        " +
      code + "\n  TAS: {lock: tas}\n  TTAS: {lock: ttas}\n";
  return Json::parse(answer(request.dump(), ignore_progress));
}

TEST(Requests, AStoryHasTheStudentsLockAndTheOneBesideIt) {
  const Json story = ask({{"ask", "story"}, {"beside", "TTAS"}, {"threads", "3"}}, tas);
  const Json variants = Json::parse(story.at("lesson").get<std::string>()).at("variants");
  ASSERT_EQ(variants.size(), 1);
  EXPECT_EQ(variants[0]["cpus"], 3);
  EXPECT_EQ(variants[0]["panels"][0]["name"], "Mine");
  EXPECT_EQ(variants[0]["panels"][1]["name"], "TTAS");
}

TEST(Requests, AnErrorInTheCodeHasItsLine) {
  for (const char* question : {"curve", "check"}) {
    const Json reply =
        ask({{"ask", question}},
            "shared w;\n        acquire() { swop(w, 1); }\n        release() { store(w, 0); }");
    EXPECT_EQ(reply.at("codeLine"), 2) << question;
    EXPECT_THAT(reply.at("error").get<std::string>(), HasSubstr("swop")) << question;
  }
}

}  // namespace
}  // namespace spinlab::playground
