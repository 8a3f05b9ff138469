#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/teach/lesson_file.h"

namespace spinlab::teach {

// One moment of the runs, with its text. Its three steps index SteppedRuns::times.
struct Chapter {
  std::string title;
  std::string text;
  bool found = false;                // or else the text says that these runs have no such moment
  std::optional<std::size_t> panel;  // none if it is about them all
  CpuId cpu = none;
  std::size_t begins = 0;
  std::size_t step = 0;
  std::size_t ends = 0;
};

struct CountInfo {
  const char* name;  // as a placeholder
  const char* noun;
  std::int64_t Counts::* member;
};

// Those that mean something in this story.
std::vector<CountInfo> counts_shown(const SteppedRuns& runs);

// Throws an InputError for a chapter that names a run or a placeholder which does not exist.
void check_chapters(const std::vector<ChapterPlan>& plans, const std::vector<std::string>& names);

// A chapter about a run that was left out, by --case say, is left out too.
std::vector<Chapter> make_chapters(const std::vector<ChapterPlan>& plans, const SteppedRuns& runs);

}  // namespace spinlab::teach
