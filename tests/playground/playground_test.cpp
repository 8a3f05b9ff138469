#include <gmock/gmock.h>

#include "commands/playground/playground_page.h"
#include "commands/playground/requests.h"
#include "output/page/json.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace spinlab::playground {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

void ignore_progress(double /*done*/) {}

const std::string tas = "shared w; acquire() { while (swap(w, 1)) pause(); } release() { store(w, 0); }";

Json ask(Json request, const std::string& code, const std::string& keys = "") {
  request["experiment"] =
      keys +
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

TEST(Requests, AStoryCanHaveTheSameLockUnderAnotherMode) {
  const Json story = ask({{"ask", "story"}, {"beside", "Full"}, {"preempt", "full"}, {"threads", "2"}}, tas,
                         "kernel: linux-7.2\n");
  const Json panels = Json::parse(story.at("lesson").get<std::string>())["variants"][0]["panels"];
  EXPECT_EQ(panels[1]["name"], "Full");
  EXPECT_EQ(panels[1]["sources"], panels[0]["sources"]);
}

TEST(Requests, MessagesSpeakOfNoFlagAndNoKeyThatThePageLacks) {
  const std::string stuck = "shared w; acquire() { while (swap(w, 1)) pause(); } release() { store(w, 1); }";
  for (const char* question : {"story", "curve"}) {
    const Json reply = ask({{"ask", question}, {"beside", "TTAS"}, {"threads", "2"}}, stuck);
    EXPECT_THAT(reply.dump(),
                AllOf(Not(HasSubstr("watchdog")), Not(HasSubstr("case=")), Not(HasSubstr("--set"))));
    EXPECT_THAT(reply.dump(), testing::ContainsRegex("hung|deadlock|livelock"));
  }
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

TEST(Page, RefusesExercisesThatWouldShareADraft) {
  ScratchFolder folder;
  const std::string text =
      "{title: Same, task: t, code: '" + tas + "', goals: [{text: t, metric: ops, at_most: 0}]}";
  const PageSources sources{.exercises = {folder.write("a.yaml", text), folder.write("b.yaml", text)}};
  EXPECT_THAT(refusal([&] { playground_page(sources); }), HasSubstr("b.yaml: the title 'Same' is taken"));
}

}  // namespace
}  // namespace spinlab::playground
