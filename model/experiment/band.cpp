#include "experiment/band.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/point.h"
#include "numerics/portable_math.h"
#include "settings/keys.h"

namespace spinlab {
namespace {

// An interval for 80% is about this much of one for 95%.
constexpr double share_of_ci95 = 0.65;

double reach_of_rate(const Metrics& metrics) {
  return natural_log(metrics.ops_per_s_high / metrics.ops_per_s);
}

bool loses_its_cpus(const RunSpec& spec) {
  return spec.pinned_to.size() > spec.cpus.size() || spec.kernel.cpu_quota > 0 || spec.kernel.steal > 0 ||
         !spec.events.empty();
}

}  // namespace

// A family's fitted values are a mean over its hosts, so a new host differs from them as a new draw does from
// the mean of a sample. With none, they are the other families' values, and count as half a host.
double BandTable::reach(const RateShares& shares, int measured_hosts) const {
  double sum = 0;
  for (std::size_t cause = 0; cause < shares.size(); ++cause) sum += shares.at(cause) * reaches.at(cause);
  return sum * std::sqrt(1 + 1 / std::max<double>(measured_hosts, 0.5));
}

double BandTable::reach_of_speedup(double one, double other) const {
  return speedup * std::sqrt(one * one + other * other);
}

BandTable read_band_table(const Node& file) {
  Keys<RateShares> reaches;
  for (std::size_t cause = 0; cause < rate_causes.size(); ++cause) {
    const auto set = [cause](RateShares& all, double reach) { all.at(cause) = reach; };
    reaches.add(rate_causes.at(cause), set, Real{0, 10}, "A natural log", required);
  }
  const auto set_hosts = [](BandTable& table, const auto& families) {
    for (const auto& [family, hosts] : families) table.hosts[family] = static_cast<int>(hosts);
  };
  return Keys<BandTable>()
      .add("reaches", &BandTable::reaches, reaches, "By what a rate rests on", required)
      .add("speedup", &BandTable::speedup, Real{0, 10}, "A factor on a speedup's reach", required)
      .add("hosts", set_hosts, Named(Integer{1, 1000}), "How many were measured, by family", required)
      .read(file);
}

std::string band_file(const BandTable& table) {
  std::string text =
      "# How wide the band is. tools/fit/run writes this file, and docs/validation.md explains "
      "it.\nreaches:\n";
  for (std::size_t cause = 0; cause < rate_causes.size(); ++cause)
    text += fmt::format("  {}: {:.2f}\n", rate_causes.at(cause), table.reaches.at(cause));
  text += fmt::format("speedup: {:.2f}\nhosts:\n", table.speedup);
  for (const auto& [family, hosts] : table.hosts) text += fmt::format("  {}: {}\n", family, hosts);
  return text;
}

const BandTable& bundled_band_table() {
  static const BandTable table = [] {
    const std::string location = std::string(bundled_prefix) + band_path;
    return read_band_table(parse_yaml(read_text(location), location));
  }();
  return table;
}

std::string why_no_band(const Point& point) {
  const std::string& family = point.family;
  if (family.empty()) return "the machine names no `family` of measured hosts";
  if (!bundled_band_table().hosts.contains(family))
    return fmt::format("no real host of the family {} was measured", in_quotes(family));
  if (point.has_fitted_workload) return "the workload is fitted, and is not cross-validated";
  if (loses_its_cpus(point.shared)) return "threads lose their CPUs, and no such run is cross-validated";
  return "";
}

void add_rate_band(Metrics& metrics, const Point& point, const RateShares& shares) {
  if (!(metrics.ops_per_s > 0) || !why_no_band(point).empty()) return;
  const BandTable& table = bundled_band_table();
  double reach = table.reach(shares, table.hosts.at(point.family));
  // The measured errors include the chance of ordinary runs, but not that of a very rough one.
  if (metrics.ops_per_s_ci95 > 0)
    reach = std::max(reach, natural_log(1 + share_of_ci95 * metrics.ops_per_s_ci95 / metrics.ops_per_s));
  metrics.ops_per_s_low = metrics.ops_per_s / exponential(reach);
  metrics.ops_per_s_high = metrics.ops_per_s * exponential(reach);
}

void add_speedup_band(Metrics& metrics, const Metrics& baseline, bool is_the_baseline) {
  metrics.speedup_low = metrics.speedup_high = no_value;
  if (std::isnan(metrics.ops_per_s_high) || std::isnan(baseline.ops_per_s_high)) return;
  const double factor = is_the_baseline ? 1
                                        : exponential(bundled_band_table().reach_of_speedup(
                                              reach_of_rate(metrics), reach_of_rate(baseline)));
  metrics.speedup_low = metrics.speedup / factor;
  metrics.speedup_high = metrics.speedup * factor;
}

}  // namespace spinlab
