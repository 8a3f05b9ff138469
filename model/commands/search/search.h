#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/search/trials.h"

namespace spinlab {

// A point's own best figure, for a goal that several points must share.
struct OwnBest {
  std::size_t point = 0;
  Steps setting;
  double figure = 0;
  double loss = 0;  // the share by which the setting found was worse, on the same seeds
};

// A run in which the lock broke, or the code made an error.
struct BrokenRun {
  Steps setting;
  int round = 0;
  Summary point;
};

struct SearchOutcome {
  // With every point, on seeds that had no part in choosing it. Nothing if no setting qualifies.
  std::optional<Trial> found;
  std::vector<std::string> at_range_end;  // keys whose best value may lie beyond their range
  std::vector<std::string> notes;         // sentences for people
  std::vector<BrokenRun> broken;          // the first of each setting
  std::vector<Steps> unjudged;            // the settings whose figures were too unsound to judge

  std::vector<OwnBest> own_bests;    // --maximize or --minimize, over several points
  std::vector<Trial> other_matches;  // --match: on the same seeds as `found`, the most different first
  bool is_ambiguous = false;         // whether one of those is very different
  std::optional<Steps> last_false;   // --until: the greatest value below `found` at which it did not hold
};

SearchOutcome search(Trials& trials);

// About how many runs of a point that will take.
double expected_runs(const Trials& trials);

// One for each aim.
SearchOutcome search_for_best(Trials& trials);
SearchOutcome search_for_match(Trials& trials);
SearchOutcome search_for_edge(Trials& trials);

// The points whose figures a match holds against the user's: the baselines, if there are any.
PointIndices matched_points(const Trials& trials);

// The settings that qualified, with the least loss first.
std::vector<Steps> ranked(const Losses& losses);

// The first of a few candidates that still passes on fresh seeds. `why_not` is empty for one that passes.
std::optional<Trial> confirm(Trials& trials, const std::vector<Steps>& candidates,
                             const std::function<std::string(const Trial&)>& why_not, SearchOutcome& result);

// For a search that found nothing.
void note_closest(const Trials& trials, const Steps& setting, const std::string& why_not,
                  SearchOutcome& result);

// "a=1 b=2"
std::string label_of(const Trials& trials, const Steps& setting);

}  // namespace spinlab
