// What a lesson says, held against what it draws; and what it shows of a broken lock.
#include <gmock/gmock.h>

#include <algorithm>
#include <regex>
#include <set>

#include "commands/teach/lesson.h"
#include "experiment/input/yaml.h"

namespace spinlab::teach {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Lesson as_written(const Node& file, const std::vector<std::string>& sets = {}) {
  return prepare_lesson(file, {.sets = sets}, Sizes::as_written);
}

Lesson lesson_on(const std::string& code, const std::vector<std::string>& sets = {}) {
  const Node file = Node::map({{"machine", "toy"},
                               {"threads", "3"},
                               {"warmup", "100us"},
                               {"duration", "200us"},
                               {"watchdog", "400us"},
                               {"workload.hold", "300ns"},
                               {"workload.think", "200ns"},
                               {"lock", Node::map({{"code", code}})}});
  return as_written(file, sets);
}

const Frame& opening_frame(const Lesson& lesson) {
  return lesson.variants[0].runs.panels[0].frames[lesson.variants[0].chapters[0].step];
}

std::string all_told_in(const Panel& panel) {
  std::string told;
  for (const Frame& frame : panel.frames) {
    for (const Remark& remark : frame.remarks) told += remark.text;
  }
  return told;
}

// The states that the panel's sentences name, each checked against the frame that goes with the sentence.
std::set<std::string> states_told_truly(const Panel& panel) {
  static const std::regex claim(
      R"(Core (\d)(?: gets the line,| has the line|'s \w+ copy becomes| is asked to share.*(?:stays|to)|'s [^.]*\. It hits in the core's own) ([A-Z]\w+))");
  std::set<std::string> told;
  for (const Frame& frame : panel.frames) {
    for (const Remark& remark : frame.remarks) {
      std::smatch match;
      if (!std::regex_search(remark.text, match, claim)) continue;
      const auto row =
          std::find(panel.cpus.begin(), panel.cpus.end(), std::stoi(match[1])) - panel.cpus.begin();
      // Two things can happen to a copy in one instant, and then the frame shows the second.
      if (&remark != &frame.remarks.back()) continue;
      EXPECT_EQ(state_name(frame.cpus.at(row).copies.at(0)), match[2].str()) << remark.text;
      told.insert(match[2]);
    }
  }
  return told;
}

TEST(Truth, EachProtocolsStatesAreToldAsTheyAreDrawn) {
  const Node file = parse_yaml(R"(
title: t
length: 1500ns
experiment:
  threads: 4
  warmup: 0
  duration: 3us
  replicas: 1
  workload:
    code: |
      shared x;
      loop() { work(thread_id() * 170ns + 20ns); load(x); load(x); if (thread_id() % 3 == 0) fetch_add(x, 1); }
)",
                               "lesson.yaml");
  const std::vector<std::pair<std::string, std::set<std::string>>> protocols{
      {"msi", {"Invalid", "Shared", "Modified"}},
      {"mesi", {"Invalid", "Shared", "Exclusive", "Modified"}},
      {"moesi", {"Invalid", "Shared", "Exclusive", "Modified", "Owned"}},
      {"mesif", {"Invalid", "Shared", "Exclusive", "Modified", "Forward"}}};
  for (const auto& [protocol, states] : protocols) {
    const auto told_on = [&file, set = "machine.coherence.protocol=" + protocol](const std::string& machine) {
      return states_told_truly(as_written(file, {"machine=" + machine, set}).variants[0].runs.panels[0]);
    };
    EXPECT_EQ(told_on("toy"), states) << protocol;
    EXPECT_THAT(told_on("graviton2"), testing::IsSubsetOf(states)) << protocol;
  }
}

Variant bundled(const std::string& name, const std::vector<std::string>& sets) {
  return as_written(load_lesson(name), sets).variants[0];
}

const Chapter& chapter_called(const Variant& variant, const std::string& title) {
  return *std::find_if(variant.chapters.begin(), variant.chapters.end(),
                       [&](const Chapter& chapter) { return chapter.title == title; });
}

TEST(Truth, AChapterNamesTheStatesOfItsProtocol) {
  const Variant moesi = bundled("mesi", {"machine.coherence.protocol=moesi"});
  EXPECT_THAT(moesi.chapters[0].text, HasSubstr("Modified, Owned, Exclusive, Shared or Invalid (MOESI)"));
  EXPECT_THAT(chapter_called(moesi, "Shared").text, HasSubstr("now Shared, and that core's is Owned"));
  EXPECT_THAT(chapter_called(bundled("mesi", {"machine.coherence.protocol=mesif"}), "Shared").text,
              HasSubstr("now Forward, and that core's is Shared"));
  EXPECT_THAT(chapter_called(bundled("mesi", {"machine.coherence.protocol=msi"}), "Exclusive").text,
              HasSubstr("MSI has no such state"));
}

TEST(Faults, AStuckLockOpensOnTheReleaseThatLeftItTaken) {
  const Lesson lesson = lesson_on(
      "shared word; acquire() { while (swap(word, 1) != 0) pause(); } release() { store(word, 1); }");
  EXPECT_THAT(lesson.variants[0].chapters[0].text, HasSubstr("The release leaves `word` at 1."));
  EXPECT_THAT(opening_frame(lesson).remarks.front().text, HasSubstr("has released the lock"));
}

TEST(Faults, AReleaseThatWritesNothingIsNotBlamedForAnotherWrite) {
  const Lesson lesson = lesson_on(
      "shared next; shared serving; acquire() { int t = fetch_add(next, 1); while (load(serving) != t) "
      "pause(); } "
      "release() { }");
  EXPECT_THAT(lesson.variants[0].chapters[0].text, HasSubstr("The release writes nothing."));
}

TEST(Faults, OfSeveralStoresTheStoryStopsOnTheOneThatWaitersWatch) {
  const Lesson lesson = lesson_on(
      "shared word; shared owner; acquire() { while (swap(word, 1) != 0) pause(); store(owner, thread_id()); "
      "} "
      "release() { store(owner, -1); store(word, 1); }");
  EXPECT_THAT(lesson.variants[0].chapters[0].text, HasSubstr("The release leaves `word` at 1."));
}

TEST(Faults, TheReleaseThatWakesNobodyIsShownAndSoIsTheSleeper) {
  const Lesson lesson = lesson_on(
      "shared word; acquire() { while (swap(word, 1) != 0) futex_wait(word, 1); } release() { store(word, "
      "0); }",
      {"kernel=linux-7.0", "workload.hold=3us", "duration=2ms"});
  EXPECT_THAT(lesson.variants[0].chapters[0].text, HasSubstr("releases the lock here, and does not wake"));
  EXPECT_FALSE(opening_frame(lesson).sleeping.empty());
}

TEST(Faults, TheStoryOfARaceReachesBackToWhereItBegan) {
  const Lesson lesson = lesson_on(
      "shared next; shared serving; acquire() { int t = load(next); store(next, t + 1); "
      "while (load(serving) != t) pause(); } release() { store(serving, load(serving) + 1); }",
      {"workload.hold=1us"});
  EXPECT_THAT(all_told_in(lesson.variants[0].runs.panels[0]),
              testing::ContainsRegex("load[^.]*`next`.*load[^.]*`next`"));
}

TEST(Faults, EachBrokenLockGetsAChapter) {
  const Lesson lesson = as_written(parse_yaml(R"(
{machine: toy, threads: 3, warmup: 0, duration: 200us, watchdog: 100us, replicas: 2, cases: {
  stuck: {lock: {code: 'shared w; acquire() { while (swap(w, 1)) pause(); } release() { store(w, 1); }'}},
  racy: {lock: {code: 'shared w; acquire() { while (load(w)) pause(); store(w, 1); } release() { store(w, 0); }'}}}})",
                                              "two.yaml"));
  EXPECT_EQ(lesson.variants[0].chapters[0].title, "The lock sticks (stuck)");
  EXPECT_EQ(lesson.variants[0].chapters[1].title, "Two holders (racy)");
}

TEST(Truth, ALoadFromTheStoreBufferIsNoCacheHit) {
  const Lesson lesson = as_written(
      parse_yaml("{machine: graviton2, threads: 1, iterations: 1, workload: {code: 'shared x; loop() { "
                 "store(x, 7, \"relaxed\"); "
                 "load(x, \"relaxed\"); work(100ns); }'}}",
                 "own.yaml"));
  const Panel& panel = lesson.variants[0].runs.panels[0];
  EXPECT_THAT(
      all_told_in(panel),
      testing::ContainsRegex("goes into its store buffer.*comes from its own store buffer.*leaves the"));
  EXPECT_EQ(panel.frames.back().counts.hits, 0);
}

TEST(Faults, TwoHoldersGetAChapterOnTheStepWhereBothAreIn) {
  const Lesson lesson = lesson_on(
      "shared word; acquire() { while (load(word) != 0) pause(); store(word, 1); } release() { store(word, "
      "0); }");
  EXPECT_TRUE(lesson.breaks_a_lock());
  EXPECT_EQ(lesson.variants[0].chapters[0].title, "Two holders");
  const std::vector<CpuView>& cpus = opening_frame(lesson).cpus;
  EXPECT_EQ(
      std::count_if(cpus.begin(), cpus.end(), [](const CpuView& cpu) { return cpu.role >= Role::holding; }),
      2);
}

TEST(Faults, ALockThatNeverOpensAndAFailedAssertionGetChaptersToo) {
  const auto first_title = [](const std::string& acquire) {
    return lesson_on("shared word; acquire() { " + acquire + " } release() { store(word, 0); }")
        .variants[0]
        .chapters[0]
        .title;
  };
  EXPECT_EQ(first_title("while (load(word) == 0) pause();"), "Nobody gets in");
  EXPECT_EQ(first_title("assert(swap(word, 1) == 0);"), "The run stops");
}

TEST(Faults, TheReplicaThatBreaksIsTheOneShown) {
  const std::string racy_ticket =
      "shared word; shared serving; acquire() { int t = load(word); store(word, t + 1); while (load(serving) "
      "!= t) pause(); }"
      "release() { store(serving, load(serving) + 1); }";
  EXPECT_FALSE(lesson_on(racy_ticket, {"replica=0"}).breaks_a_lock());
  const Lesson lesson = lesson_on(racy_ticket);
  EXPECT_TRUE(lesson.breaks_a_lock());
  EXPECT_THAT(lesson.variants[0].runs.panels[0].verdict.reason,
              AllOf(HasSubstr("two holders"), HasSubstr("in replica")));
}

}  // namespace
}  // namespace spinlab::teach
