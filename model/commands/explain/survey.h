#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "commands/explain/contest.h"
#include "output/note_tally.h"

namespace spinlab {

// Looks through an experiment's points for what is worth saying. It keeps a few numbers of each.
class Survey {
 public:
  explicit Survey(Experiment experiment) : experiment_(std::move(experiment)) {}

  // Each point once, in order.
  void add(const Summary& point);

  // A lock that broke with some numbers, such as more threads, is left out with all of them.
  [[nodiscard]] std::optional<Contest> contest() const { return contest_of(experiment_, sound_rates()); }

  [[nodiscard]] Sentences findings(const SummaryAt& summary_at) const;

 private:
  [[nodiscard]] std::vector<PointRate> sound_rates() const;
  [[nodiscard]] std::string failure(const SummaryAt& summary_at) const;
  void add_caveats(Sentences& sentences, const SummaryAt& summary_at) const;

  Experiment experiment_;
  std::vector<PointRate> rates_;
  // A family is the points that differ only in numbers.
  std::map<std::string, std::size_t> family_ids_;
  std::vector<std::size_t> families_;  // as `rates_`
  std::set<std::size_t> broken_families_;
  std::size_t bistable_ = 0;
  std::size_t most_bistable_ = 0;  // the point whose starts are furthest apart
  double widest_between_starts_ = 0;
  NoteTally notes_;
  std::size_t unsettled_ = 0;
  std::size_t failed_ = 0;
  std::size_t first_failed_ = 0;  // a broken one, if there is any
};

}  // namespace spinlab
