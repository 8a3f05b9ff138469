#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "commands/explain/sentences.h"
#include "experiment/experiment.h"
#include "output/note_tally.h"

namespace spinlab {

// A point's summary, with its speedup.
using SummaryAt = std::function<Summary(std::size_t index)>;

// Whether the value can stand on an axis: a count or a time, say, but not a name or a truth value.
bool is_number(const PointParam& param);

// Looks through an experiment's points for what is worth saying. It keeps a few numbers of each.
class Survey {
 public:
  struct Gap {
    std::size_t slow = 0;
    std::size_t fast = 0;
  };

  explicit Survey(Experiment experiment) : experiment_(std::move(experiment)) {}

  // Each point once, in order.
  void add(const Summary& point);

  // The two points furthest apart among those that it is fair to compare: a point and its baseline; failing
  // that, two with the same swept numbers; failing that, any two. A gap that exceeds the noise comes before
  // a wider one that does not. Points are passed over if their lock broke with other numbers, such as more
  // threads. Empty unless two points ran.
  [[nodiscard]] std::optional<Gap> widest_gap() const;

  [[nodiscard]] Sentences findings(const SummaryAt& summary_at) const;

 private:
  // The lowest and highest of some figure, and which points had them.
  struct Range {
    std::size_t count = 0;
    double low = 0;
    double high = 0;
    std::size_t lowest = 0;
    std::size_t highest = 0;
    double low_noise = 0;
    double high_noise = 0;

    void add(std::size_t index, double value, double noise = 0);
    [[nodiscard]] bool exceeds_noise() const { return exceeds_intervals(high - low, low_noise, high_noise); }
  };

  // What is kept of a point that ran.
  struct Rate {
    std::size_t index = 0;
    std::size_t numbers = 0;  // the same for points whose numeric params are the same
    std::size_t family = 0;   // likewise for the other params, such as the lock
    double rate = 0;
    double rate_ci95 = 0;
    double speedup = 0;
    double speedup_ci95 = 0;
  };

  struct Ranges {
    Range rates;
    std::map<std::size_t, Range> rates_by_numbers;
    Range speedups;
    Range clear_speedups;  // those whose interval leaves 1 out
  };

  [[nodiscard]] std::vector<Rate> sound_rates() const;
  [[nodiscard]] Ranges ranges() const;
  [[nodiscard]] Sentences main_findings(const SummaryAt& summary_at) const;
  [[nodiscard]] std::string failure(const SummaryAt& summary_at) const;
  void add_caveats(Sentences& sentences, const SummaryAt& summary_at) const;

  Experiment experiment_;
  std::vector<Rate> rates_;
  std::map<std::string, std::size_t> ids_;  // for Rate::numbers and Rate::family
  std::set<std::size_t> broken_families_;
  Range bistable_;  // of the faster start's rate over the slower's
  NoteTally notes_;
  std::size_t unsettled_ = 0;
  std::size_t failed_ = 0;
  std::size_t first_failed_ = 0;  // a broken one, if there is any
};

}  // namespace spinlab
