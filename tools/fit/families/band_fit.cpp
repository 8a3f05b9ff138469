#include "fit/families/band_fit.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/transformed.h"
#include "numerics/portable_math.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

constexpr double band_step = 0.02;  // of a reach, and of the speedup's factor
constexpr int band_steps = 100;
constexpr int band_evaluations = 800;

struct Miss {
  std::string host;
  std::string rivals;
  int other_hosts = 0;  // of its family
  RateShares shares{};
  double error = 0;  // the log of simulated over measured

  [[nodiscard]] double reach(const BandTable& table) const { return table.reach(shares, other_hosts); }
};

// A rate, or one rate over another.
struct Trial {
  const Miss* one = nullptr;
  const Miss* other = nullptr;

  [[nodiscard]] double error() const { return std::abs(one->error - (other != nullptr ? other->error : 0)); }
  [[nodiscard]] double reach(const BandTable& table) const {
    return other != nullptr ? table.reach_of_speedup(one->reach(table), other->reach(table))
                            : one->reach(table);
  }
};

std::vector<Miss> misses_of(const FamilyPlan& plan, const CrossValidation& result) {
  std::vector<Miss> misses;
  for (const Curve& curve : result.host_left_out) {
    const auto hosts = static_cast<int>(result.families[plan.family_of(curve.machine)].hosts.size());
    for (const Row& row : curve.rows) {
      if (row.is_fairness() || row.reading.over || !(row.simulated.value > 0)) continue;
      misses.push_back({curve.host, row.rivals, hosts - 1, row.simulated.shares, natural_log(row.ratio())});
    }
  }
  return misses;
}

// Quantile regression: this loss is least where the wanted share of the errors is within reach.
Steps best_steps(const std::vector<Trial>& trials, const std::string& left_out, std::size_t dimensions,
                 const std::function<BandTable(const Steps&)>& table_at) {
  std::map<std::string, double> counts;
  for (const Trial& trial : trials) ++counts[trial.one->host];
  const auto weights = transformed(trials, [&](const Trial& trial) {
    return trial.one->host == left_out ? 0 : weight_of_each(counts[trial.one->host]);
  });
  const auto loss = [&](const Steps& position) {
    const BandTable table = table_at(position);
    double total = 0;
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const double beyond = trials[i].error() - trials[i].reach(table);
      total += weights[i] * beyond * (beyond > 0 ? band_coverage : band_coverage - 1);
    }
    return total;
  };
  const std::vector<int> sizes(dimensions, band_steps);
  return minimise({sizes, {Steps(dimensions, band_steps / 4)}, band_evaluations}, loss).position;
}

BandTable fit_table(const std::vector<Trial>& rates, const std::vector<Trial>& speedups,
                    const std::string& left_out) {
  const auto with_reaches = [](const Steps& position) {
    BandTable table;
    for (std::size_t i = 0; i < position.size(); ++i) table.reaches.at(i) = band_step * (position[i] + 1);
    return table;
  };
  const BandTable of_rates = with_reaches(best_steps(rates, left_out, rate_causes.size(), with_reaches));
  const auto with_factor = [&](const Steps& position) {
    BandTable table = of_rates;
    table.speedup = band_step * (position[0] + 1);
    return table;
  };
  return with_factor(best_steps(speedups, left_out, 1, with_factor));
}

BandRecord record_of(const std::vector<Trial>& trials, const std::map<std::string, BandTable>& without_host) {
  std::vector<double> reaches;
  double inside = 0;
  for (const Trial& trial : trials) {
    reaches.push_back(trial.reach(without_host.at(trial.one->host)));
    if (trial.error() <= reaches.back()) ++inside;
  }
  const auto points = static_cast<int>(trials.size());
  return {points, inside / std::max(points, 1), exponential(median(reaches))};
}

}  // namespace

BandFit fit_band(const FamilyPlan& plan, const CrossValidation& result) {
  const std::vector<Miss> misses = misses_of(plan, result);
  std::vector<Trial> rates;
  std::vector<Trial> speedups;
  for (const Miss& miss : misses) {
    rates.push_back({&miss});
    for (const Miss* other = misses.data(); other != &miss; ++other) {
      if (other->host == miss.host && other->rivals == miss.rivals) speedups.push_back({&miss, other});
    }
  }
  std::map<std::string, BandTable> without_host;
  for (const Miss& miss : misses) {
    if (!without_host.contains(miss.host)) without_host[miss.host] = fit_table(rates, speedups, miss.host);
  }
  BandFit fit{fit_table(rates, speedups, ""), record_of(rates, without_host),
              record_of(speedups, without_host)};
  for (std::size_t family = 0; family < plan.families.size(); ++family) {
    const auto hosts = static_cast<int>(result.families[family].hosts.size());
    if (hosts > 0) fit.table.hosts[plan.families[family].name] = hosts;
  }
  return fit;
}

}  // namespace spinlab
