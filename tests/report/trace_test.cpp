#include "commands/trace/trace.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "experiment/experiment.h"
#include "output/page/json.h"
#include "simulation/simulate.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;

constexpr const char* contended =
    "{machine: toy, lock: ticket, workload.think: 100ns, warmup: 20us, duration: 100us}";
constexpr const char* stalled =
    "{machine: toy, warmup: 20us, duration: 2ms, events: [{at: 300us, preempt: holder, for: 200us}]}";
// Locks released out of order, shared holds, faults and sleeps, with more threads than CPUs.
constexpr const char* tangled = R"(
machine: toy
kernel: linux-7.0
lock: lwlock
threads: 9
warmup: 1ms
duration: 20ms
workload:
  code: |
    lock outer;
    lock inner;
    loop() {
      acquire(outer); acquire(inner); page_fault(); release(outer); work(5us); release(inner);
      acquire_shared(inner); work(20us); release_shared(inner);
      if (thread_id() % 2) sleep(100us); else work(400us);
    }
)";

RunSpec spec_of(const std::string& yaml) {
  const Point point = Experiment::from_text(yaml).point(0);
  return point.spec(point.replicas[0]);
}

struct Event {
  std::string phase;
  std::string track;
  std::string name;
  std::int64_t start = 0;  // nanoseconds
  std::int64_t end = 0;
};

std::vector<Event> events_of(const Trace& trace) {
  const Json json = Json::parse(trace.json);
  std::map<std::int64_t, std::string> tracks;
  std::vector<Event> events;
  for (const Json& event : json.at("traceEvents")) {
    if (event["name"] == "thread_name") tracks[event["tid"]] = event["args"]["name"];
    if (event["ph"] == "M") continue;
    const std::int64_t start = std::llround(event["ts"].get<double>() * 1000);
    events.push_back({event["ph"], tracks.at(event["tid"]), event["name"], start,
                      start + std::llround(event.value("dur", 0.0) * 1000)});
  }
  return events;
}

std::vector<std::string> all(const std::vector<Event>& events, std::string Event::* field) {
  std::vector<std::string> values;
  values.reserve(events.size());
  for (const Event& event : events) values.push_back(event.*field);
  return values;
}

double total_ns(const std::vector<Event>& events, const std::string& track, const std::string& name) {
  double total = 0;
  for (const Event& event : events) {
    if (event.track.starts_with(track) && event.name.starts_with(name))
      total += static_cast<double>(event.end - event.start);
  }
  return total;
}

TEST(Trace, HasATrackForEachCpuAndLock) {
  const auto events = events_of(trace_run(spec_of(contended), {}));
  EXPECT_THAT(all(events, &Event::track), IsSupersetOf({"CPU 0", "CPU 1", "CPU 2", "CPU 3", "lock guard"}));
  EXPECT_THAT(all(events, &Event::name),
              IsSupersetOf({"hold guard", "spin on guard", "hold by thread 2", "wait for a line"}));
}

TEST(Trace, SlicesAddUpToWhatTheRunMeasured) {
  const RunSpec spec = spec_of(contended);
  const RunResult result = simulate(spec);
  const auto events = events_of(trace_run(spec, {}));
  const double spin = static_cast<double>(result.locks[0].spin_time) / nanosecond;
  const double hold = static_cast<double>(result.locks[0].hold_time) / nanosecond;
  EXPECT_NEAR(total_ns(events, "CPU", "spin"), spin, spin / 100);
  EXPECT_NEAR(total_ns(events, "CPU", "hold"), hold, hold / 100);
  EXPECT_EQ(total_ns(events, "lock", "hold"), total_ns(events, "CPU", "hold"));
}

TEST(Trace, SlicesNestHoweverLocksAreReleased) {
  const auto events = events_of(trace_run(spec_of(tangled), {.length = 20 * millisecond}));
  std::map<std::string, std::vector<std::int64_t>> open_until;
  for (const Event& event : events) {
    if (event.phase != "X") continue;
    std::vector<std::int64_t>& ends = open_until[event.track];
    while (!ends.empty() && ends.back() <= event.start) ends.pop_back();
    ASSERT_TRUE(ends.empty() || event.end <= ends.back()) << event.name << " at " << event.start;
    ends.push_back(event.end);
  }
  EXPECT_THAT(all(events, &Event::name),
              IsSupersetOf({"hold outer", "hold inner", "shared hold", "kernel: page fault", "sleep"}));
}

TEST(Trace, AnArrowGoesFromOneHoldToTheNext) {
  const auto events = events_of(trace_run(spec_of(contended), {.length = 10 * microsecond}));
  int arrows = 0;
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (events[i].phase != "s") continue;
    ++arrows;
    const Event& from = events[i];
    const Event& to = events.at(i + 1);
    const auto is_hold_on = [](const Event& hold, const Event& end) {
      return hold.name == "hold guard" && hold.track == end.track;
    };
    EXPECT_NE(from.track, to.track);
    EXPECT_TRUE(std::ranges::any_of(
        events, [&](const Event& e) { return is_hold_on(e, from) && e.end == from.start + 1; }));
    EXPECT_TRUE(std::ranges::any_of(
        events, [&](const Event& e) { return is_hold_on(e, to) && e.start == to.start; }));
  }
  EXPECT_GT(arrows, 5);
}

TEST(Trace, ALoneThreadHandsNothingOff) {
  const auto events =
      events_of(trace_run(spec_of("{machine: toy, threads: 1}"), {.length = 10 * microsecond}));
  EXPECT_THAT(all(events, &Event::name),
              testing::AllOf(Contains("hold guard"), testing::Not(Contains("hand-off"))));
}

TEST(Trace, StaysInsideItsWindow) {
  const Trace trace = trace_run(spec_of(contended), {.from = 30 * microsecond, .length = 5 * microsecond});
  const auto events = events_of(trace);
  EXPECT_FALSE(trace.cut);
  EXPECT_EQ(std::ranges::min(events, {}, &Event::start).start, 30'000);
  EXPECT_EQ(std::ranges::max(events, {}, &Event::end).end, 35'000);
}

TEST(Trace, GoesOnThroughAQuietEnd) {
  const Trace trace =
      trace_run(spec_of("{machine: toy, threads: 1, warmup: 0, duration: 50us, workload.hold: 1ms}"), {});
  EXPECT_GT(total_ns(events_of(trace), "lock", "hold"), 49'000);
}

TEST(Trace, CanStartJustBeforeTheFirstHolderPreemption) {
  const Trace trace = trace_run(spec_of(stalled), {.at_preemption = true});
  const auto events = events_of(trace);
  EXPECT_NEAR(static_cast<double>(*trace.preemption), 300 * microsecond, 2 * microsecond);
  EXPECT_EQ(trace.from, *trace.preemption - 100 * microsecond);
  EXPECT_THAT(all(events, &Event::name),
              IsSupersetOf({"holder preemption: scripted", "preempted: scripted"}));
  EXPECT_NEAR(total_ns(events, "lock", "holder off its CPU"), 200'000, 2'000);
}

TEST(Trace, SaysWhenNoHolderIsPreempted) {
  EXPECT_THAT(refusal([] { trace_run(spec_of(contended), {.at_preemption = true}); }),
              HasSubstr("no lock holder is preempted"));
}

TEST(Trace, SaysWhenTheRunEndsBeforeTheWindow) {
  EXPECT_THAT(refusal([] { trace_run(spec_of(contended), {.from = second}); }),
              HasSubstr("the run ends at 120us"));
}

TEST(Trace, EndsEarlyToStayWithinItsSize) {
  const Trace trace = trace_run(spec_of(contended), {.most_bytes = 20'000});
  EXPECT_TRUE(trace.cut);
  EXPECT_LE(trace.json.size(), 20'000);
  EXPECT_GT(trace.json.size(), 18'000);
  EXPECT_EQ(Json::parse(trace.json)["otherData"]["cut"], true);
  EXPECT_EQ(std::ranges::max(events_of(trace), {}, &Event::end).end, trace.to / nanosecond);
}

TEST(Trace, IsTheSameWithoutFastForward) {
  RunSpec spec = spec_of(stalled);
  const TraceOptions options{.length = 400 * microsecond, .at_preemption = true};
  const std::string fast = trace_run(spec, options).json;
  spec.fast_forward = false;
  EXPECT_TRUE(trace_run(spec, options).json == fast);
}

TEST(Trace, ShowsTheLastMomentsOfALockThatBreaksInTheWarmUp) {
  const Trace trace = trace_run(spec_of("{machine: toy, start: stampede, lock: {code: 'shared w; acquire() { "
                                        "load(w); } release() { store(w, 0); }'}}"),
                                {});
  EXPECT_EQ(trace.status, RunStatus::broken);
  EXPECT_THAT(all(events_of(trace), &Event::name), Contains("spin on guard"));
}

TEST(Trace, ShowsThemWhereverTheWindowWasToStart) {
  const RunSpec spec =
      spec_of("{machine: toy, lock: {code: 'shared w; acquire() { load(w); } release() {}'}}");
  EXPECT_EQ(trace_run(spec, {.from = 10 * millisecond}).status, RunStatus::broken);
  EXPECT_EQ(trace_run(spec, {.at_preemption = true}).status, RunStatus::broken);
}

TEST(Trace, KeepsATitleAsText) {
  const Trace trace = trace_run(spec_of(contended), {.length = microsecond, .title = "\"]}</script>\n"});
  EXPECT_EQ(Json::parse(trace.json)["otherData"]["title"], "\"]}</script>\n");
}

TEST(Trace, NamesTheStatesOfTheMachinesProtocol) {
  const auto trace_under = [](const std::string& protocol) {
    const Point point =
        Experiment::from_text(contended, {.sets = {"machine.coherence.protocol=" + protocol}}).point(0);
    return trace_run(point.spec(point.replicas[0]), {.length = 5 * microsecond}).json;
  };
  EXPECT_THAT(trace_under("moesi"), HasSubstr("Owned in core "));
  EXPECT_THAT(trace_under("mesif"), HasSubstr("Forward in core "));
  EXPECT_THAT(trace_under("mesi"), testing::AllOf(HasSubstr("Modified in core "), HasSubstr("\"Shared\""),
                                                  testing::Not(HasSubstr("Owned"))));
}

}  // namespace
}  // namespace spinlab
