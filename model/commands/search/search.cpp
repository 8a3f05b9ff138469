#include "commands/search/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "numerics/portable_math.h"

namespace spinlab {
namespace {

using Aim = SearchRequest::Aim;

constexpr std::size_t most_confirmations = 5;

void note_range_ends(const Trials& trials, const Steps& setting, SearchOutcome& result) {
  constexpr double near_an_end = 0.04;
  for (std::size_t axis = 0; axis < setting.size(); ++axis) {
    const VariedKey& varied = trials.request().keys[axis];
    const double share = varied.shares[setting[axis]];
    const bool is_a_scale = varied.is_ordered && varied.values.size() > (varied.range.is_interval ? 1 : 2);
    if (!is_a_scale || (share > near_an_end && share < 1 - near_an_end)) continue;
    result.at_range_end.push_back(varied.key);
    result.notes.push_back(
        fmt::format("{} is {} the {} end of its range, so a better value may lie beyond it.", varied.key,
                    share == 0 || share == 1 ? "at" : "near", share < 0.5 ? "lower" : "upper"));
  }
}

void note_broken(const Trials& trials, SearchOutcome& result) {
  for (const auto& [trial, index] : trials.used()) {
    const Summary& point = trial->points.at(index);
    const bool is_broken = point.status == RunStatus::broken || point.status == RunStatus::program_error;
    if (is_broken && (result.broken.empty() || result.broken.back().setting != trial->setting))
      result.broken.push_back({trial->setting, trial->round, point});
  }
  if (result.broken.empty()) return;
  const BrokenRun& first = result.broken[0];
  result.notes.push_back(fmt::format(
      "The {} with {} of the settings tried, so trust it with none. The first is {}: {}{}.",
      first.point.status == RunStatus::broken ? "lock broke" : "code failed", result.broken.size(),
      label_of(trials, first.setting), at_point(first.point), first.point.reason));
}

void note_unjudged(const Trials& trials, SearchOutcome& result) {
  std::string first;
  for (const auto& [trial, index] : trials.used()) {
    const std::string doubt = trials.doubt_about(*trial, {index});
    if (doubt.empty() || std::ranges::count(result.unjudged, trial->setting) > 0) continue;
    result.unjudged.push_back(trial->setting);
    if (first.empty()) first = label_of(trials, trial->setting) + ": " + doubt;
  }
  if (first.empty()) return;
  result.notes.push_back(
      fmt::format("{} of the settings tried could not be judged, and may qualify with a longer "
                  "`duration`. The first is {}.",
                  result.unjudged.size(), first));
}

}  // namespace

SearchOutcome search(Trials& trials) {
  const Aim aim = trials.request().aim;
  SearchOutcome result = aim == Aim::until   ? search_for_edge(trials)
                         : aim == Aim::match ? search_for_match(trials)
                                             : search_for_best(trials);
  if (result.found && (aim == Aim::maximize || aim == Aim::minimize))
    note_range_ends(trials, result.found->setting, result);
  if (result.found && result.found->is_lengthened)
    result.notes.emplace_back(
        "Its window was lengthened until its waits ended, so `run` gives other figures.");
  note_unjudged(trials, result);
  note_broken(trials, result);
  return result;
}

double expected_runs(const Trials& trials) {
  constexpr int confirming_settings = 4;
  const SearchRequest& request = trials.request();
  const double settings = request.settings();
  const auto points = static_cast<double>(trials.shape().size());
  if (request.aim == Aim::until)
    return (confirming_settings + natural_log(settings) / natural_log(2)) * points;
  const auto searched =
      request.aim == Aim::match ? static_cast<double>(matched_points(trials).size()) : points;
  // Points that must share a setting each descend alone before they descend together.
  const double budget = request.budget * (request.aim != Aim::match && points > 1 ? 1.25 : 1);
  return std::min(settings, budget) * searched + confirming_settings * points;
}

std::vector<Steps> ranked(const Losses& losses) {
  std::vector<Steps> settings;
  for (const auto& [setting, loss] : losses) {
    if (loss < unqualified_loss) settings.push_back(setting);
  }
  std::ranges::stable_sort(settings, {}, [&](const Steps& setting) { return losses.at(setting); });
  return settings;
}

// Seeds that have ruled one candidate out have had a part in the choice, so the next gets new ones.
std::optional<Trial> confirm(Trials& trials, const std::vector<Steps>& candidates,
                             const std::function<std::string(const Trial&)>& why_not, SearchOutcome& result) {
  for (std::size_t i = 0; i < std::min(candidates.size(), most_confirmations); ++i) {
    const Trial& trial = trials.run(candidates[i], trials.new_round(), trials.all_points());
    const std::string cause = why_not(trial);
    if (cause.empty()) return trial;
    result.notes.push_back(
        fmt::format("{} qualified, but not on fresh seeds: {}.", label_of(trials, candidates[i]), cause));
  }
  return std::nullopt;
}

void note_closest(const Trials& trials, const Steps& setting, const std::string& why_not,
                  SearchOutcome& result) {
  result.notes.push_back(fmt::format("The closest was {}: {}.", label_of(trials, setting), why_not));
  note_range_ends(trials, setting, result);
}

std::string label_of(const Trials& trials, const Steps& setting) {
  return fmt::format("{}", fmt::join(trials.assignments(setting), " "));
}

}  // namespace spinlab
