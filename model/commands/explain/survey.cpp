#include "commands/explain/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "output/figures.h"

namespace spinlab {
namespace {

// "The run is", "1 of the 8 points is" or "3 of the 8 points are".
std::string how_many(std::size_t count, std::size_t total, const char* singular, const char* plural) {
  const std::string subject = total == 1 ? "The run" : fmt::format("{} of the {} points", count, total);
  return subject + " " + (count == 1 ? singular : plural);
}

std::string at(const Summary& point) {
  return point.params.empty() ? "" : " at " + label_of(point.params);
}

}  // namespace

void Survey::add(const Summary& point) {
  std::string words;
  for (const PointParam& param : point.params) words += is_number(param) ? "" : param.text + "\n";
  const std::size_t family = family_ids_.emplace(words, family_ids_.size()).first->second;
  if (point.status != RunStatus::ok) {
    const bool is_broken = point.status == RunStatus::broken;
    if (failed_++ == 0 || (is_broken && broken_families_.empty())) first_failed_ = point.index;
    if (is_broken) broken_families_.insert(family);
    return;
  }
  rates_.emplace_back(point);
  families_.push_back(family);
  if (point.regime == Regime::bistable) {
    const Metrics& metrics = point.metrics;
    const double apart = std::fmax(metrics.ops_per_s_calm, metrics.ops_per_s_stampede) / rates_.back().mean;
    ++bistable_;
    if (apart > widest_between_starts_)
      std::tie(widest_between_starts_, most_bistable_) = std::tuple(apart, point.index);
  }
  if (point.is_drifting()) ++unsettled_;
  notes_.add(point);
}

// A lock that breaks must not be praised for the points at which it happened to hold, unless no other ran.
std::vector<PointRate> Survey::sound_rates() const {
  std::vector<PointRate> sound;
  for (std::size_t i = 0; i < rates_.size(); ++i) {
    if (!broken_families_.contains(families_[i])) sound.push_back(rates_[i]);
  }
  return sound.empty() ? rates_ : sound;
}

void Survey::add_caveats(Sentences& sentences, const SummaryAt& summary_at) const {
  const std::size_t total = rates_.size() + failed_;
  if (bistable_ > 0) {
    const Summary point = summary_at(most_bistable_);
    sentences.push_back(fmt::format(
        "{} bistable{}: {} operations/s after a calm start, but {} after a stampede. The other figures of a "
        "bistable point are the slower start's.",
        how_many(bistable_, total, "is", "are"), bistable_ > 1 ? ", most of all" + at(point) : at(point),
        short_number(point.metrics.ops_per_s_calm), short_number(point.metrics.ops_per_s_stampede)));
  }
  if (unsettled_ > 0) {
    sentences.push_back(how_many(unsettled_, total, "is", "are") +
                        " still drifting; lengthen `warmup` or `duration`.");
  }
  for (const std::string& note : notes_.sentences()) sentences.push_back("Note, " + note);
}

std::string Survey::failure(const SummaryAt& summary_at) const {
  const Summary point = summary_at(first_failed_);
  return fmt::format("{} no result{}{} ({}: {}).", how_many(failed_, rates_.size() + failed_, "has", "have"),
                     failed_ > 1 ? ", such as the one" : "", at(point), name_of(point.status), point.reason);
}

Sentences Survey::findings(const SummaryAt& summary_at) const {
  Sentences sentences;
  if (const std::optional<Contest> found = contest()) {
    sentences = describe_contest(experiment_, *found, summary_at);
  } else if (!rates_.empty()) {
    const Summary point = summary_at(sound_rates().front().index);
    sentences = describe_point(point, *experiment_.point(point.index).shared.program);
    if (rates_.size() + failed_ > 1) sentences[0] = "With " + label_of(point.params) + ": " + sentences[0];
  }
  add_caveats(sentences, summary_at);
  if (failed_ > 0)
    sentences.insert(broken_families_.empty() ? sentences.end() : sentences.begin(), failure(summary_at));
  return sentences;
}

}  // namespace spinlab
