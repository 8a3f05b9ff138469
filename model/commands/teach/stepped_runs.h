#pragma once

#include <algorithm>
#include <array>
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

struct RoleInfo {
  const char* name;  // as the page's styles know it
  const char* caption;
};

// By Role.
inline constexpr std::array<RoleInfo, 8> roles{{{"idle", "idle"},
                                                {"kernel", "in the kernel"},
                                                {"working", "working"},
                                                {"stalled", "waits for a line"},
                                                {"waiting", "wants the lock"},
                                                {"asleep", "dozes in WFE"},
                                                {"holding", "holds the lock"},
                                                {"holder-stalled", "holder is stalled"}}};

struct CpuView {
  ThreadId thread = none;
  Role role = Role::idle;
  std::optional<SourceLine> line;
  std::vector<LineState> copies;  // of each line shown
};

struct HomeEntry : Request {
  bool served = false;
};

struct AbsentThread {
  ThreadId thread = 0;
  std::string remark;  // such as "on a futex", or nothing
};

// One run at one step, after everything that happens at that time.
struct Frame {
  std::vector<CpuView> cpus;
  std::vector<Word> values;  // of the words shown
  std::vector<HomeEntry> home;
  std::vector<AbsentThread> preempted;  // only a holder has a remark
  std::vector<AbsentThread> sleeping;   // but not to wait for input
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

// step_through replays each run twice. The survey fills in the panel's moments, and the CPUs, lines and words
// that are worth showing. Its frames, messages and spans are then recorded, at the times of all the surveys.
struct RunSurvey {
  std::vector<Picoseconds> times;  // at which the narrator has something to say
  Picoseconds until = 0;           // the scope's, or the last of `times` if there were too many
};
RunSurvey survey_run(Panel& panel, const Scope& scope);
void record_frames(Panel& panel, const Scope& scope, const std::vector<Picoseconds>& times);

// Drops the items of least worth, the latest first, until at most `most` are left.
template <class Item, class Worth>
void keep_best(std::vector<Item>& items, std::size_t most, const Worth& worth) {
  const auto is_less = [&](const Item& a, const Item& b) { return worth(a) < worth(b); };
  while (items.size() > most) items.erase(std::min_element(items.rbegin(), items.rend(), is_less).base() - 1);
}

}  // namespace spinlab::teach
