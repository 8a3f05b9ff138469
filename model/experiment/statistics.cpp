#include "experiment/statistics.h"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include "engine/transformed.h"

namespace spinlab {
namespace {

// Ratios of the larger rate to the smaller.
constexpr double material_gap = 1.25;
constexpr double material_drift = 1.1;
constexpr double jump = 1.5;

constexpr int batches = 4;  // in each third of a window

// The two-sided quantile of Student's t. Rounding hides the last bits, in which hosts' maths libraries
// differ.
double students_t(double confidence, std::size_t freedom) {
  constexpr double scale = 1e4;
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDoubles> distribution(static_cast<double>(freedom));
  return std::round(scale * boost::math::quantile(distribution, (1 + confidence) / 2)) / scale;
}

double count_of(const Sample& sample) {
  return static_cast<double>(sample.size());
}

double squares_of(const Sample& sample) {
  const double mean = mean_of(sample);
  return std::accumulate(sample.begin(), sample.end(), 0.0,
                         [&](double sum, double x) { return sum + (x - mean) * (x - mean); });
}

double standard_error(const Sample& sample) {
  return std::sqrt(squares_of(sample) / (count_of(sample) - 1) / count_of(sample));
}

bool apart(double a, double b, double ratio) {
  return std::max(a, b) > ratio * std::min(a, b);
}

// A t-test at 99% on the difference of the means. `step` is what one operation adds, and so a floor on
// the noise.
bool beyond_noise(const Sample& a, const Sample& b, double squares, std::size_t freedom, double step) {
  const double deviation = std::max(step, std::sqrt(squares / static_cast<double>(freedom)));
  return std::abs(mean_of(a) - mean_of(b)) >
         students_t(0.99, freedom) * deviation * std::sqrt(1 / count_of(a) + 1 / count_of(b));
}

bool differ(const Sample& a, const Sample& b, double step) {
  return beyond_noise(a, b, squares_of(a) + squares_of(b), a.size() + b.size() - 2, step);
}

bool starts_disagree(const Sample& calm, const Sample& stampede, double step) {
  if (calm.empty() || stampede.empty() || !apart(mean_of(calm), mean_of(stampede), material_gap))
    return false;
  const bool far_apart = apart(mean_of(calm), mean_of(stampede), jump);
  // With one replica of each, nothing measures the noise.
  if (calm.size() + stampede.size() == 2) return far_apart && std::abs(calm[0] - stampede[0]) > 30 * step;
  // A calm replica that collapsed unprompted inflates the pooled noise, so the stampede's own is tried too.
  return differ(calm, stampede, step) ||
         (far_apart && stampede.size() > 2 &&
          beyond_noise(calm, stampede, squares_of(stampede), stampede.size() - 1, step));
}

// Operations in each batch of the window's first or last third.
Sample third_of(const Course& course, bool last) {
  const auto width = static_cast<std::ptrdiff_t>(course.timeline.size() / (3 * batches));
  auto from = last ? course.timeline.end() - batches * width : course.timeline.begin();
  Sample third;
  for (int batch = 0; batch < batches; ++batch, from += width)
    third.push_back(std::accumulate(from, from + width, 0.0));
  return third;
}

double early_ops(const Course& course) {
  return batches * mean_of(third_of(course, false));
}

double late_ops(const Course& course) {
  return batches * mean_of(third_of(course, true));
}

// Under a quota, operations come in a burst in each period. A third of the window that is not whole periods
// may therefore hold up to one burst more than another.
double burst_of(const Course& course) {
  if (course.slices_in_period == 0) return 0;
  const std::size_t slices = batches * (course.timeline.size() / (3 * batches));
  const double periods = static_cast<double>(slices) / course.slices_in_period;
  const bool is_whole = std::abs(periods - std::round(periods)) < 1e-6 * periods;
  return is_whole ? 0 : course.ops * course.slices_in_period / count_of(course.timeline);
}

bool drifted(double early, double late, double burst, double ratio) {
  return std::max(early, late) - burst > ratio * std::min(early, late);
}

double rate_in(const Course& course) {
  return course.seconds > 0 ? course.ops / course.seconds : 0;
}

// A paired t-test at 99%, from each replica's first third to its last.
bool drift_together(const std::vector<Course>& replicas) {
  if (replicas.size() < 2) return false;
  const Sample early = transformed(replicas, early_ops);
  Sample change = transformed(replicas, late_ops);
  if (!drifted(mean_of(early), mean_of(change), mean_of(transformed(replicas, burst_of)), material_drift))
    return false;
  std::transform(change.begin(), change.end(), early.begin(), change.begin(), std::minus());
  return std::abs(mean_of(change)) > students_t(0.99, change.size() - 1) *
                                         std::max(standard_error(change), 1 / std::sqrt(count_of(change)));
}

bool shifts(const Course& course, double ratio) {
  return drifted(early_ops(course), late_ops(course), burst_of(course), ratio) &&
         differ(third_of(course, false), third_of(course, true), 1);
}

}  // namespace

double mean_of(const Sample& sample) {
  return sample.empty() ? std::numeric_limits<double>::quiet_NaN()
                        : std::accumulate(sample.begin(), sample.end(), 0.0) / count_of(sample);
}

double ci95_of(const Sample& sample) {
  return sample.size() < 2 ? std::numeric_limits<double>::quiet_NaN()
                           : students_t(0.95, sample.size() - 1) * standard_error(sample);
}

double ci95_of_ratio(double ratio, double top_ci95, double bottom, double bottom_ci95) {
  const double from_bottom = ratio * bottom_ci95;
  return bottom > 0 ? std::sqrt(top_ci95 * top_ci95 + from_bottom * from_bottom) / bottom : NAN;
}

bool exceeds_intervals(double gap, double one_ci95, double other_ci95) {
  const double noise = one_ci95 + other_ci95;
  return gap > (std::isnan(noise) ? 0 : noise);
}

const char* name_of(Regime regime) {
  constexpr std::array names{"steady", "unsettled", "bistable"};
  return names[static_cast<int>(regime)];
}

Regime judge_regime(const std::vector<Course>& replicas) {
  std::vector<Course> calm;
  std::vector<Course> stampede;
  for (const Course& course : replicas) (course.start == Start::calm ? calm : stampede).push_back(course);
  const bool has_timeline = replicas[0].timeline.size() >= 3 * batches;
  const double one_op = replicas[0].seconds > 0 ? 1 / replicas[0].seconds : 0;

  if (starts_disagree(transformed(calm, rate_in), transformed(stampede, rate_in), one_op)) {
    const bool have_met = has_timeline && !apart(mean_of(transformed(calm, late_ops)),
                                                 mean_of(transformed(stampede, late_ops)), material_gap);
    return have_met ? Regime::unsettled : Regime::bistable;
  }
  if (!has_timeline) return Regime::steady;
  const double lone_ratio = replicas.size() <= 2 ? material_drift : jump;
  const bool drifts =
      drift_together(replicas) || drift_together(calm) || drift_together(stampede) ||
      std::ranges::any_of(replicas, [&](const Course& course) { return shifts(course, lone_ratio); });
  return drifts ? Regime::unsettled : Regime::steady;
}

}  // namespace spinlab
