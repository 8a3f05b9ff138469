#include <gmock/gmock.h>

#include <algorithm>

#include "commands/teach/lesson_page.h"
#include "commands/teach/player.h"
#include "commands/teach/story_text.h"
#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "support/refusal.h"

namespace spinlab::teach {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Thread n reaches the lock at 60n ns, and the first holder releases it at 335 ns.
const std::string two_locks = R"(
experiment:
  machine: toy
  threads: 4
  warmup: 0
  duration: 2us
  workload:
    code: |
      lock guard;
      setup() { work(thread_id() * 60ns); }
      loop() { acquire(guard); work(300ns); release(guard); work(900ns); }
  cases: {A: {lock: tas}, B: {lock: ttas}}
length: 900ns
title: Two locks
)";

Lesson lesson_of(const std::string& yaml, const Overrides& overrides = {}) {
  Lesson lesson = prepare_lesson(parse_yaml(yaml, "lesson.yaml"), overrides);
  if (lesson.curve) lesson.curve->run();
  return lesson;
}

const Lesson& plain_lesson() {
  static const Lesson lesson = lesson_of(two_locks);
  return lesson;
}

std::optional<Moment> moment_of(const Lesson& lesson, std::size_t panel, MomentKind kind) {
  const Moments& moments = lesson.as_written().runs.panels[panel].moments;
  return moments.contains(kind) ? std::optional(moments.at(kind)) : std::nullopt;
}

const Frame& frame_at(const Lesson& lesson, std::size_t panel, Picoseconds time) {
  const SteppedRuns& runs = lesson.as_written().runs;
  return runs.panels[panel].frames[runs.step_at(time)];
}

std::string said_at(const Lesson& lesson, std::size_t panel, Picoseconds time) {
  std::string text;
  for (const Remark& remark : frame_at(lesson, panel, time).remarks) text += remark.text + " ";
  return text;
}

std::string copies_at(const Lesson& lesson, std::size_t panel, Picoseconds time) {
  std::string letters;
  for (const CpuView& cpu : frame_at(lesson, panel, time).cpus) letters += letter_of(cpu.copies.at(0));
  return letters;
}

std::string refusal_of(const std::string& yaml, const Overrides& overrides = {}) {
  return refusal([&] { lesson_of(yaml, overrides); });
}

// On toy, a line takes 10 + 5 + 5 + 10 ns from the home, and 10 + 5 + 10 + 5 + 20 ns from another core.
TEST(SteppedRuns, ALineChangesHandsWhenTheEngineSaysSo) {
  EXPECT_EQ(copies_at(plain_lesson(), 0, 29 * nanosecond), "IIII");
  EXPECT_EQ(copies_at(plain_lesson(), 0, 30 * nanosecond), "MIII");
  EXPECT_EQ(copies_at(plain_lesson(), 0, 84 * nanosecond), "MIII");
  EXPECT_EQ(copies_at(plain_lesson(), 0, 85 * nanosecond), "IIII");
  EXPECT_EQ(copies_at(plain_lesson(), 0, 110 * nanosecond), "IMII");
}

TEST(SteppedRuns, EveryRunHasAFrameAtEveryStepOfTheOneClock) {
  const SteppedRuns& runs = plain_lesson().as_written().runs;
  EXPECT_TRUE(std::is_sorted(runs.times.begin(), runs.times.end()));
  EXPECT_EQ(runs.times.back(), 900 * nanosecond);
  for (const Panel& panel : runs.panels) EXPECT_EQ(panel.frames.size(), runs.times.size());
}

TEST(SteppedRuns, TwoThreeAndFourCoresAreOffered) {
  std::vector<std::size_t> rows;
  for (const Variant& variant : plain_lesson().variants) rows.push_back(variant.runs.panels[0].cpus.size());
  EXPECT_THAT(rows, ElementsAre(2, 3, 4));
  EXPECT_EQ(plain_lesson().as_written().cpus, 4);
}

TEST(SteppedRuns, AStoryWithNoLengthStartsAfterTheWarmUpAndIsBounded) {
  const Lesson lesson =
      lesson_of("{machine: toy, lock: tas, workload.think: 0ns, warmup: 4us, duration: 30us}");
  const SteppedRuns& runs = lesson.as_written().runs;
  EXPECT_EQ(runs.times.front(), 4 * microsecond);
  EXPECT_LE(runs.times.size(), usual_steps_of_a_run + 3 * moment_table.size());
  EXPECT_LE(runs.panels[0].frames.front().counts.requests, 4);
}

TEST(Narration, SaysWhatHappenedAndWhy) {
  EXPECT_THAT(said_at(plain_lesson(), 0, 85 * nanosecond),
              HasSubstr("Core 0's Modified copy becomes Invalid, because Core 1 is about to write."));
  EXPECT_THAT(said_at(plain_lesson(), 0, 110 * nanosecond),
              HasSubstr("finds 1 in `word` and leaves it at 1: the line has moved for nothing"));
}

TEST(Narration, AFarAtomicLeavesTheLineWhereItIs) {
  const Lesson lesson =
      lesson_of(two_locks, {.sets = {"machine.coherence.atomics_place=far"}, .case_name = "A"});
  EXPECT_THAT(said_at(lesson, 0, 10 * nanosecond),
              HasSubstr("The home itself runs Core 0's swap, which changes `word` from 0 to 1"));
}

TEST(Moments, AReleaseQueuesBehindSwapsButNotBehindReaders) {
  const std::optional<Moment> queued = moment_of(plain_lesson(), 0, MomentKind::queued_release);
  ASSERT_TRUE(queued);
  const Frame& frame = frame_at(plain_lesson(), 0, queued->time);
  EXPECT_EQ(frame.home.back().cpu, queued->cpu);
  EXPECT_EQ(std::ssize(frame.home) - 1, queued->count);
  EXPECT_EQ(frame.cpus[queued->cpu].role, Role::holder_stalled);
  const Lesson two_cores = lesson_of(two_locks, {.sets = {"threads=2"}, .case_name = "B"});
  EXPECT_FALSE(moment_of(two_cores, 0, MomentKind::queued_release));
}

TEST(Moments, OnlyAWaiterThatReadsWaitsInItsCache) {
  EXPECT_FALSE(moment_of(plain_lesson(), 0, MomentKind::cached_wait));
  const std::optional<Moment> wait = moment_of(plain_lesson(), 1, MomentKind::cached_wait);
  ASSERT_TRUE(wait);
  // A pass is a 1 ns load and a 10 ns pause.
  EXPECT_EQ(wait->ends - wait->begins, (wait->count - 1) * 11 * nanosecond);
}

TEST(Moments, ARushNeedsMoreThanOneWaiter) {
  const std::optional<Moment> rush = moment_of(plain_lesson(), 1, MomentKind::rush);
  ASSERT_TRUE(rush);
  EXPECT_GE(rush->count, 2 * 3);  // each waiter reads, and then swaps
  EXPECT_FALSE(plain_lesson().variants[0].runs.panels[1].moments.contains(MomentKind::rush));
}

TEST(Moments, SharingIsFalseOnlyIfNoWordIsInCommon) {
  const Lesson lesson = lesson_of(R"(
machine: toy
threads: 2
warmup: 0
duration: 500ns
workload:
  params: {stride: 0}
  code: "shared a; shared b[4] beside a; loop() { fetch_add(b[stride * thread_id()], 1); work(50ns); }"
sweep: {workload.stride: [0, 1]})");
  EXPECT_FALSE(moment_of(lesson, 0, MomentKind::false_sharing));
  EXPECT_TRUE(moment_of(lesson, 1, MomentKind::false_sharing));
}

TEST(Moments, AScriptedPreemptionIsToldAtTheLevelOfThreads) {
  const Lesson lesson = lesson_of(
      "{machine: toy, warmup: 0, duration: 90us, events: [{at: 30us, preempt: holder, for: 20us}]}");
  EXPECT_EQ(lesson.as_written().runs.detail, Detail::threads);
  const std::optional<Moment> absence = moment_of(lesson, 0, MomentKind::absent_holder);
  ASSERT_TRUE(absence);
  EXPECT_EQ(absence->count, 3);
  EXPECT_EQ(frame_at(lesson, 0, absence->time).preempted.at(0).remark, "holds the lock");
}

TEST(Moments, WaitersForAnOuterLockCountThoughItsHolderHasTakenAnother) {
  const Lesson lesson = lesson_of(R"(
{machine: toy, threads: 3, warmup: 0, duration: 90us, events: [{at: 10us, preempt: holder, for: 20us}], workload: {code: "
  lock outer; lock inner;
  setup() { work(thread_id() * 8us); }
  loop() { acquire(outer); acquire(inner); work(15us); release(inner); release(outer); work(1ms); }"}})");
  const std::optional<Moment> absence = moment_of(lesson, 0, MomentKind::absent_holder);
  ASSERT_TRUE(absence);
  EXPECT_EQ(absence->count, 2);
  EXPECT_THAT(said_at(lesson, 0, absence->time), HasSubstr("Core 0 holds it and is not even running"));
}

TEST(Chapters, TakeTheirFiguresFromTheRun) {
  const Lesson lesson = lesson_of(
      two_locks + "chapters: [{moment: wasted-atomic, text: '{who}, {duration}, {A.requests:trip} {{x}'}]");
  EXPECT_EQ(lesson.as_written().chapters.at(0).text, "Core 1, 50 ns, 2 trips {x}");
}

TEST(Chapters, SayWhenTheirMomentDoesNotOccur) {
  const Lesson lesson = lesson_of(two_locks + "chapters: [{moment: wfe-wake, case: B, text: It wakes.}]");
  EXPECT_THAT(lesson.as_written().chapters.at(0).text, HasSubstr("does not happen in this run of B"));
}

TEST(Chapters, AboutACaseThatWasLeftOutAreLeftOut) {
  const Lesson lesson = lesson_of(
      two_locks +
          "chapters: [{moment: miss, case: A}, {moment: miss, case: B}, {moment: end, text: '{A.hits}'}]",
      {.case_name = "B"});
  EXPECT_EQ(lesson.as_written().chapters.size(), 1);
}

TEST(Chapters, MayBeAboutACaseThatOnlyTheFlagShows) {
  const Lesson lesson = lesson_of(
      "title: t\nchapters: [{moment: miss, case: E, title: Fifth}]\n"
      "experiment: {machine: toy, threads: 2, warmup: 0, duration: 1us, cases: {A: {}, B: {}, C: {}, D: {}, "
      "E: {}}}",
      {.case_name = "E"});
  EXPECT_EQ(lesson.as_written().chapters.at(0).title, "Fifth");
}

TEST(LessonFiles, MistakesAreRefusedAtTheirPlace) {
  EXPECT_THAT(refusal_of(two_locks + "chapters: [{moment: rushh}]"),
              AllOf(HasSubstr("lesson.yaml:15:21"), HasSubstr("rush")));
  EXPECT_THAT(refusal_of(two_locks + "chapters: [{moment: end, text: '{duraton}'}]"),
              HasSubstr("did you mean 'duration'"));
  EXPECT_THAT(refusal_of(two_locks + "chapters: [{moment: end, text: '{who'}]"), HasSubstr("never closed"));
  EXPECT_THAT(refusal_of(two_locks + "chapters: [{moment: end, case: C}]"), HasSubstr("expected A or B"));
  EXPECT_THAT(refusal_of(two_locks + "curve: {title: t, experiment: {sweep: {lock: [tas, mcs]}}}"),
              HasSubstr("sweep one key over numbers"));
  EXPECT_THAT(refusal_of(two_locks + "format: 2"), HasSubstr("format"));
}

TEST(LessonFiles, ACurveComputesItsRatiosAndThePublishedOne) {
  const Lesson lesson = lesson_of(two_locks + R"(
curve:
  title: Work
  text: "{fast/slow} at {at}, against {published.fast/slow}"
  experiment:
    machine: toy
    duration: 20us
    warmup: 0
    replicas: 1
    workload: {params: {time: 1us}, code: "loop() { work(time); }"}
    cases: {slow: {}, fast: {workload.time: 250ns}}
    sweep: {threads: [1, 2]}
  published: {source: A paper, values: {slow: 1000, fast: 7412}})");
  EXPECT_THAT(lesson.curve->text, testing::MatchesRegex("4(\\.[012][0-9]?)?× at 2, against 7\\.41×"));
  EXPECT_THAT(lesson.curve->comparison().back(), ElementsAre("Published", "1,000", "7,412", "7.41×"));
}

TEST(LessonFiles, ACurveOverTimesHasTheirUnitThoughItEndsAtZero) {
  const Lesson lesson = lesson_of(two_locks + R"(
curve: {title: t, draws: 0, experiment: {machine: toy, warmup: 0, duration: 5us, sweep: {workload.think: [1us, 0]}}})");
  EXPECT_THAT(lesson_json(lesson), HasSubstr(R"("label":"workload.think","unit":"ns")"));
}

TEST(LessonFiles, AClosingClaimShowsItsRangeAndWhetherItHolds) {
  const auto range_with = [](const std::string& range) {
    return lesson_of(two_locks + R"(
curve:
  title: Work
  experiment:
    machine: toy
    duration: 20us
    warmup: 0
    replicas: 1
    workload:
      params: {fixed: true, time: 500ns}
      sources: {time: estimated}
      ranges: {time: )" +
                     range + R"(}
      code: "loop() { if (fixed) work(1us); else work(time); }"
    cases: {slow: {}, fast: {workload.fixed: false}}
    sweep: {threads: [1, 2]})")
        .curve->range;
  };
  EXPECT_THAT(range_with("400ns..600ns"), AllOf(HasSubstr("fast ÷ slow runs from 1."), HasSubstr("holds")));
  EXPECT_THAT(range_with("400ns..4us"),
              AllOf(HasSubstr("runs from 0."), HasSubstr("which is higher depends")));
}

TEST(Experiments, ALargeOneIsCutDownUnlessTheUserAskedForItsSize) {
  const std::string large = "{threads: 32, warmup: 0, duration: 2us}";
  const Lesson lesson = lesson_of(large);
  EXPECT_EQ(lesson.as_written().cpus, 4);
  EXPECT_THAT(lesson.omissions, ElementsAre(HasSubstr("--set threads=4")));
  EXPECT_THAT(refusal_of(large, {.sets = {"threads=16"}}), HasSubstr("at most 8 CPUs"));
}

TEST(Outputs, AUsersTextStaysText) {
  const Lesson lesson = lesson_of(
      two_locks + R"(chapters: [{moment: start, title: "\e[2J</script><b>", text: "\e[2J</script><b>"}])");
  EXPECT_THAT(lesson_page(lesson), Not(HasSubstr("</script><b>")));
  EXPECT_THAT(text_of(story_printout(lesson)), AllOf(HasSubstr("</script><b>"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(Player(lesson).screen(80, 24), Not(HasSubstr("\x1b")));
}

TEST(Outputs, CodeThatIsIndentedWithTabsReadsAsWithSpaces) {
  const auto story = [](const std::string& blank) {
    return text_of(story_printout(lesson_of(
        "{machine: toy, threads: 2, warmup: 0, duration: 1us, workload: {code: \"shared w; loop() {\\n" +
        blank + "swap(w," + blank + "1);\\n}\"}}")));
  };
  EXPECT_THAT(story("\\t"), AllOf(HasSubstr("swap(w, 1);"), story(" ")));
  EXPECT_EQ(text_of(Printout().code("\tstore(w, 0);")), "\tstore(w, 0);\n");
}

TEST(Outputs, ProgramsGetARowForEachChapter) {
  const Lesson lesson = lesson_of(two_locks + "chapters: [{moment: wasted-atomic, title: T, text: '{who}'}]");
  EXPECT_EQ(text_of(story_printout(lesson), "csv"), "chapter,title,case,time_ns,text\n1,T,A,110,Core 1\n");
  EXPECT_THAT(text_of(story_printout(lesson), "markdown"), HasSubstr("### 1\\. T\n\nCore 1\n\n```"));
}

TEST(Player, StepsBothWaysByArrowKeysAndStopsAtTheEnds) {
  Player player(plain_lesson());
  const std::string first = player.screen(80, 24);
  player.press("\x1b[C\x1b[C\x1bOC");
  EXPECT_EQ(player.step(), 3);
  EXPECT_NE(player.screen(80, 24), first);
  player.press("\x1b[D\x1b[D\x1b[D\x1b[D");
  EXPECT_EQ(player.screen(80, 24), first);
  player.press("\x1b[F\x1b[C");
  EXPECT_EQ(player.step(), plain_lesson().as_written().runs.times.size() - 1);
  EXPECT_FALSE(player.press("q"));
}

TEST(Player, JumpsToChaptersAndChangesTheNumberOfCores) {
  Player player(plain_lesson());
  player.press("n");
  EXPECT_EQ(player.step(), plain_lesson().as_written().chapters.at(1).step);
  EXPECT_THAT(player.screen(100, 50), HasSubstr("Core 3"));
  player.press("2");
  EXPECT_THAT(player.screen(100, 50), Not(HasSubstr("Core 3")));
}

TEST(Story, EndsWithTheRunsAndCannotStartAfterThem) {
  const std::string runs = "title: t\nexperiment: {machine: toy, threads: 2, warmup: 0, duration: 5us}\n";
  EXPECT_EQ(lesson_of(runs + "length: 1ms").as_written().runs.times.back(), 5 * microsecond);
  EXPECT_THAT(refusal([&] { lesson_of(runs + "from: 1ms"); }),
              HasSubstr("lesson.yaml:3:7: the runs end at 5us"));
}

TEST(Story, ShortensTheLongDefaultWarmUpOfCrowdedCpus) {
  const Lesson lesson = lesson_of("{machine: toy, kernel: linux-7.0, threads: 8, workload.think: 100us}");
  EXPECT_THAT(lesson.omissions, ElementsAre(HasSubstr("--set warmup=20ms")));
  EXPECT_EQ(lesson.as_written().runs.times.front(), 20 * millisecond);
}

TEST(Story, ReportsWhatGoesWrongInItsCurve) {
  const auto with_lock = [](const std::string& acquire) {
    return lesson_of(two_locks +
                     "curve:\n  title: c\n  text: Look.\n  experiment:\n    machine: toy\n"
                     "    sweep: {threads: [2, 4]}\n    lock: {code: 'shared w; acquire() { " +
                     acquire + " } release() { store(w, 0); }'}");
  };
  const Lesson broken = with_lock("load(w);");
  EXPECT_TRUE(broken.breaks_a_lock());
  EXPECT_THAT(text_of(story_printout(broken)), HasSubstr("no result at threads=2 (two holders"));
  EXPECT_THAT(refusal([&] { with_lock("work(1ns / load(w));"); }), HasSubstr("division by zero"));
}

TEST(Player, ScrollsBackAtOnceFromTheEnd) {
  Player player(plain_lesson());
  player.press(std::string(50, 'j'));
  const std::string last = player.screen(80, 8);
  player.press("k");
  EXPECT_NE(player.screen(80, 8), last);
}

TEST(Player, FitsAnyTerminal) {
  for (const std::size_t rows : {2, 10, 24, 60}) {
    const std::string screen = Player(plain_lesson()).screen(rows, rows);
    EXPECT_EQ(std::count(screen.begin(), screen.end(), '\n'), rows - 1);
    EXPECT_EQ(clipped(screen, rows), screen);
  }
}

// The curves are left to the browser tests: they take seconds.
TEST(BundledLessons, EveryChapterFindsItsMoment) {
  ASSERT_GE(bundled_names(lessons_folder).size(), 6);
  for (const std::string& name : bundled_names(lessons_folder)) {
    const Node file = load_lesson(name);
    if (file.find("checks") != nullptr) continue;
    const Lesson lesson = prepare_lesson(file);
    EXPECT_EQ(lesson.variants.size(), 3) << name;
    for (const Chapter& chapter : lesson.as_written().chapters)
      EXPECT_TRUE(chapter.found) << name << ": " << chapter.title;
    const std::string story = text_of(story_printout(lesson));
    EXPECT_LT(std::count(story.begin(), story.end(), '\n'), 250) << name;
  }
}

}  // namespace
}  // namespace spinlab::teach
