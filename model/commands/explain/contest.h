#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "commands/explain/sentences.h"
#include "experiment/experiment.h"
#include "experiment/summary.h"

// Which of an experiment's points are to be compared, and what the comparisons show.
namespace spinlab {

// Whether the value can stand on an axis: a count or a time, say, but not a name or a truth value.
bool is_number(const PointParam& param);

// What is kept of a point that ran. An unknown rate is 0.
struct PointRate {
  explicit PointRate(const Summary& point);

  std::size_t index;
  double mean;
  double ci95;
  double slowest_replica = no_value;
  double fastest_replica = no_value;
};

struct RateGap {
  // What shows that the gap is real, from the weakest to the strongest.
  enum class Evidence {
    noise,      // it is small, and the 95% intervals overlap
    size,       // it is large, but even the replicas overlap
    replicas,   // it is large, and every replica of one point beats every replica of the other
    intervals,  // the 95% intervals are apart
  };

  PointRate slow;
  PointRate fast;

  [[nodiscard]] double ratio() const { return fast.mean > 0 ? fast.mean / slow.mean : 1; }
  [[nodiscard]] Evidence evidence() const;
};

struct Contest {
  RateGap widest;  // one within the noise only if all are
  // The widest that goes the other way: a loss beside a gain over the baseline, or a setting in which the
  // winner of `widest` loses.
  std::optional<RateGap> contrary;
  bool is_against_baseline = false;
  std::size_t comparisons = 0;
  std::vector<PointRate> field;  // all that compete with the two of `widest`, the fastest first
};

// Each point is compared with its baseline. Without one, the fastest is compared with the slowest wherever
// only the lock differs, or whichever axis stands in for it. `rates` are in order of index. Empty unless two
// points have a rate.
std::optional<Contest> contest_of(const Experiment& experiment, const std::vector<PointRate>& rates);

// A point's summary, with its speedup.
using SummaryAt = std::function<Summary(std::size_t index)>;

// The headline, then the causes of the widest gap, and then how the other points stand.
Sentences describe_contest(const Experiment& experiment, const Contest& contest, const SummaryAt& summary_at);

}  // namespace spinlab
