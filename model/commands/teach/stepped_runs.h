#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/teach/moments.h"
#include "commands/teach/narrator.h"
#include "commands/teach/scope.h"
#include "commands/teach/verdict.h"

// Several runs on one clock, as a series of steps with everything that is shown at each.
namespace spinlab::teach {

inline constexpr int most_cpus_shown = 8;
inline constexpr int most_lines_shown = 6;

enum class Role { idle, kernel, working, stalled, waiting, asleep, holding, holder_stalled };

// As the page's styles know it, and as people read it.
const char* name_of(Role role);
const char* caption_of(Role role);

struct CpuView {
  ThreadId thread = none;
  Role role = Role::idle;
  std::optional<SourceLine> line;
  std::vector<LineState> copies;  // of each line shown
};

struct HomeEntry : Request {
  bool served = false;
};

struct PreemptedThread {
  ThreadId thread = 0;
  bool holds_lock = false;
};

// A thread that has given its CPU up, other than to wait for input.
struct SleepingThread {
  ThreadId thread = 0;
  const char* how = "";  // "on a futex"
};

// One run at one step, after everything that happens at that time.
struct Frame {
  std::vector<CpuView> cpus;
  std::vector<Word> values;  // of the words shown
  std::vector<HomeEntry> home;
  std::vector<PreemptedThread> preempted;
  std::vector<SleepingThread> sleeping;
  Counts counts;
  std::vector<Remark> remarks;  // none if only another run has something to say
};

struct ShownWord {
  std::string name;
  int address = 0;
  int column = 0;  // indexes Panel::lines
};

// A stretch of one CPU's time, which lasts until its next span.
struct Span {
  Picoseconds begins = 0;
  Role role = Role::idle;
  ThreadId thread = none;
};

struct Panel {
  std::string name;
  RunSpec spec;
  Verdict verdict;

  std::vector<CpuId> cpus;
  std::vector<LineId> lines;
  std::vector<ShownWord> words;
  std::vector<Frame> frames;  // as SteppedRuns::times
  std::vector<Message> messages;
  std::vector<std::vector<Span>> spans;  // as `cpus`
  Moments moments;
};

struct SteppedRuns {
  Detail detail = Detail::caches;
  std::vector<Picoseconds> times;  // of the steps
  std::vector<Panel> panels;
  std::vector<Gap> gaps;

  // The last step at or before this time.
  [[nodiscard]] std::size_t step_at(Picoseconds time) const;
  // "1,240 ns", or in a story of threads, "1,240.5 µs".
  [[nodiscard]] std::string clock(std::size_t step) const;
};

// Each panel needs only its name, its spec and its verdict.
SteppedRuns step_through(std::vector<Panel> panels, const Window& window);

}  // namespace spinlab::teach
