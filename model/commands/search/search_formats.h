#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/search/search.h"
#include "experiment/figure_spread.h"
#include "output/printout.h"
#include "store/results.h"

namespace spinlab {

// A finished search, as its writers see it.
class SearchReport {
 public:
  SearchReport(const Trials& trials, SearchOutcome result);

  [[nodiscard]] const SearchOutcome& result() const { return result_; }
  // What `run` would give for the setting found, on the fresh seeds. Only if one was found.
  [[nodiscard]] Results results() const { return {*experiment_, *saved_}; }
  // The varied keys' values, as a point's params would have them.
  [[nodiscard]] std::vector<PointParam> params_of(const Steps& setting) const;

  // It refers to this report.
  [[nodiscard]] Printout printout() const;
  // What was searched and found, and then `run`'s page for the setting found, if there is one.
  void write_page(const Sink& out) const;

 private:
  // A point's figure over all the matches.
  [[nodiscard]] FigureSpread predicted(std::size_t point, double Metrics::* metric) const;
  void add_own_bests(Printout& printout) const;
  void add_matches(Printout& printout) const;
  [[nodiscard]] Table data() const;
  void write_json(const Sink& out) const;
  [[nodiscard]] std::string conclusion() const;

  const Trials& trials_;
  SearchOutcome result_;
  std::optional<Experiment> experiment_;
  std::optional<SavedRuns> saved_;
};

// For --dry-run: the keys, and the values that each may take.
Printout search_plan(const Trials& trials);

}  // namespace spinlab
