#include "commands/calibrate/pair_errors.h"

#include <algorithm>
#include <cmath>

#include "commands/calibrate/groups.h"
#include "machine/handoff.h"
#include "numerics/quantiles.h"
#include "settings/units.h"

namespace spinlab {

PairClass class_of_pair(const Machine& machine, CpuId a, CpuId b) {
  const Cpu& one = machine.cpus[a];
  const Cpu& other = machine.cpus[b];
  if (one.core == other.core) return PairClass::core;
  if (one.socket != other.socket) return PairClass::nothing;
  if (one.cluster == other.cluster && one.cluster < machine.site_count - machine.home_count)
    return PairClass::cluster;
  return one.socket == 0 ? PairClass::home_socket : PairClass::other_socket;
}

double Stretch::largest() const {
  const auto [least, most] = std::ranges::minmax(ratios_);
  return std::max(most - 1, 1 - least);
}

double Stretch::handoff_ns(const Machine& machine, CpuId a, CpuId b, HomeId home) const {
  return in_ns(handoff_time(machine, a, b, home)) * (*this)[class_of_pair(machine, a, b)];
}

std::vector<ClassFit> fit_by_class(const Machine& machine, const Stretch& stretch,
                                   const LatencyMatrix& measured) {
  struct Pairs {
    const char* name;
    std::vector<double> measured, model, errors;
  };
  std::array<Pairs, pair_class_count + 1> classes{
      {{"SMT siblings"},
       {"within a cluster"},
       {machine.socket_count > 1 ? "within the line's socket" : "across the socket"},
       {"within another socket"},
       {"between sockets"},
       {"nearest neighbours"}}};
  const auto add = [&](Pairs& pairs, CpuId a, CpuId b) {
    pairs.measured.push_back(measured.at(a, b));
    pairs.model.push_back(stretch.handoff_ns(machine, a, b));
    pairs.errors.push_back(std::abs(pairs.model.back() / pairs.measured.back() - 1));
  };
  for (CpuId a = 0; a < measured.size(); ++a) {
    bool is_nearest = true;
    for (const CpuId b : by_distance(measured, a)) {
      const PairClass kind = class_of_pair(machine, a, b);
      if (b < a) add(classes.at(static_cast<std::size_t>(kind)), a, b);
      if (kind == PairClass::core || !is_nearest) continue;
      add(classes.back(), a, b);
      is_nearest = false;
    }
  }
  std::vector<ClassFit> fits;
  for (const Pairs& pairs : classes) {
    if (!pairs.errors.empty())
      fits.push_back(
          {pairs.name, median(pairs.measured), median(pairs.model), summarise_errors(pairs.errors)});
  }
  return fits;
}

}  // namespace spinlab
