#include "commands/validate/accuracy.h"

#include <fmt/format.h>

#include "commands/validate/project_files.h"
#include "settings/keys.h"

namespace spinlab {
namespace {

constexpr double median_allowance = 0.03;
constexpr double mean_allowance = 0.015;

std::string line_for(const char* key, const ErrorSummary& errors) {
  return fmt::format("{}: {{points: {}, median: {:.3f}, ninetieth_percentile: {:.3f}}}\n", key, errors.points,
                     errors.median, errors.ninetieth_percentile);
}

std::string line_for(const char* key, const BandRecord& band) {
  return fmt::format("{}: {{points: {}, inside: {:.3f}, median_reach: {:.2f}}}\n", key, band.points,
                     band.inside, band.median_reach);
}

}  // namespace

RecordedAccuracy read_accuracy(const Node& file) {
  const auto errors =
      Keys<ErrorSummary>()
          .add("points", &ErrorSummary::points, Integer{0}, "How many", required)
          .add("median", &ErrorSummary::median, Real{}, "A share", required)
          .add("ninetieth_percentile", &ErrorSummary::ninetieth_percentile, Real{}, "A share", required);
  const auto quick = Keys<QuickErrors>()
                         .add("median", &QuickErrors::median, Real{}, "A share", required)
                         .add("mean_log", &QuickErrors::mean_log, Real{}, "In natural logs", required);
  const auto band = Keys<BandRecord>()
                        .add("points", &BandRecord::points, Integer{0}, "How many", required)
                        .add("inside", &BandRecord::inside, Real{0, 1}, "A share", required)
                        .add("median_reach", &BandRecord::median_reach, Real{1}, "A factor", required);
  using T = RecordedAccuracy;
  return Keys<T>()
      .add("fitted", &T::fitted, errors, "With every point in the fit", required)
      .add("lock_left_out", &T::lock_left_out, errors, "With the point's kind of lock left out", required)
      .add("host_left_out", &T::host_left_out, errors, "With the point's host left out", required)
      .add("rate_band", &T::rate_band, band, "How often the band of a rate held", required)
      .add("speedup_band", &T::speedup_band, band, "The same, for one lock over another", required)
      .add("quick", &T::quick, quick, "What tools/fit/run --check holds the model to", required)
      .read(file);
}

std::string accuracy_file(const RecordedAccuracy& accuracy) {
  return "# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md "
         "explains it.\n" +
         line_for("fitted", accuracy.fitted) + line_for("lock_left_out", accuracy.lock_left_out) +
         line_for("host_left_out", accuracy.host_left_out) + line_for("rate_band", accuracy.rate_band) +
         line_for("speedup_band", accuracy.speedup_band) +
         fmt::format("quick: {{median: {:.3f}, mean_log: {:.3f}}}\n", accuracy.quick.median,
                     accuracy.quick.mean_log);
}

const RecordedAccuracy& recorded_accuracy() {
  static const RecordedAccuracy accuracy = read_accuracy(ProjectFiles().parse(accuracy_path));
  return accuracy;
}

std::string accuracy_sentence(const RecordedAccuracy& accuracy) {
  const ErrorSummary& lock = accuracy.lock_left_out;
  const ErrorSummary& host = accuracy.host_left_out;
  return fmt::format(
      "Over {} contended points, the model's median error is {:.0f}% for a kind of lock that its fit has not "
      "seen "
      "(90th percentile {:.0f}%), and {:.0f}% for a host that it has not seen ({:.0f}%).",
      lock.points, 100 * lock.median, 100 * lock.ninetieth_percentile, 100 * host.median,
      100 * host.ninetieth_percentile);
}

std::string band_sentence(const RecordedAccuracy& accuracy) {
  const BandRecord& rates = accuracy.rate_band;
  const BandRecord& speedups = accuracy.speedup_band;
  return fmt::format(
      "With the host left out, the band holds {:.0f}% of the measured rates, at a median reach of {:.2f}x "
      "either way, "
      "and {:.0f}% of the speedups, at {:.2f}x.",
      100 * rates.inside, rates.median_reach, 100 * speedups.inside, speedups.median_reach);
}

bool is_worse(const QuickErrors& now, const QuickErrors& recorded) {
  return now.median > recorded.median + median_allowance || now.mean_log > recorded.mean_log + mean_allowance;
}

}  // namespace spinlab
