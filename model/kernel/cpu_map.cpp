#include "kernel/cpu_map.h"

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

namespace spinlab {
namespace {

constexpr std::int64_t fully_used = 1 << 16;
// Linux's load tracking samples every millisecond and has a half-life of 32 ms.
constexpr Picoseconds sample_period = millisecond;
constexpr Picoseconds utilisation_memory = 46 * millisecond;

bool test(const std::vector<std::uint64_t>& bits, int index) {
  return ((bits[index / 64] >> (index % 64)) & 1) != 0;
}

void assign(std::vector<std::uint64_t>& bits, int index, bool value) {
  if (test(bits, index) != value) bits[index / 64] ^= std::uint64_t{1} << (index % 64);
}

int first_set(const std::vector<std::uint64_t>& bits, int begin, int end) {
  for (int index = begin; index < end; index = (index / 64 + 1) * 64) {
    const std::uint64_t rest = bits[index / 64] >> (index % 64);
    if (rest == 0) continue;
    const int found = index + std::countr_zero(rest);
    return found < end ? found : none;
  }
  return none;
}

}  // namespace

int tasks_kept_on_node(const Machine& machine, int socket) {
  std::set<int> caches;
  int cpus = 0;
  for (const Cpu& cpu : machine.cpus) {
    if (cpu.socket != socket) continue;
    caches.insert(cpu.cluster);
    ++cpus;
  }
  // Whatever that number, an imbalance of two is tolerated while the other node is empty.
  return std::max(caches.size() == 1 ? cpus / 8 : static_cast<int>(caches.size()), 2);
}

CpuMap::CpuMap(const Machine& machine, const std::vector<CpuId>& allowed, std::int64_t scan_limit_percent)
    : scan_limit_(scan_limit_percent * fully_used / 100),
      index_of_(machine.cpus.size(), none),
      idle_(allowed.size() / 64 + 1, ~std::uint64_t{0}),
      on_idle_core_(idle_),
      overloaded_(idle_.size()) {
  const auto domain_of = [&](CpuId cpu) {
    return std::pair(machine.cpus[cpu].socket, machine.cpus[cpu].cluster);
  };
  const auto core_of = [&](CpuId cpu) { return machine.cpus[cpu].core; };
  std::vector<CpuId> order = allowed;
  std::ranges::sort(order, {}, [&](CpuId cpu) { return std::tuple(domain_of(cpu), core_of(cpu), cpu); });

  for (int index = 0; index < static_cast<int>(order.size()); ++index) {
    const CpuId cpu = order[index];
    if (index == 0 || domain_of(cpu) != domain_of(order[index - 1])) domains_.push_back({.begin = index});
    domains_.back().end = index + 1;
    if (scan_limit_ > 0) ++domains_.back().scan_length;

    const bool sibling = index > 0 && core_of(cpu) == core_of(order[index - 1]);
    const int core_begin = sibling ? seats_.back().core_begin : index;
    seats_.push_back({cpu, static_cast<int>(domains_.size()) - 1, core_begin});
    for (int other = core_begin; other <= index; ++other) seats_[other].core_end = index + 1;
    index_of_[cpu] = index;
  }
}

std::vector<CpuId> CpuMap::spread_order(const Machine& machine) const {
  std::vector<CpuId> order;
  order.reserve(seats_.size());
  for (const Seat& each : seats_) order.push_back(each.cpu);
  std::ranges::sort(order, {}, [&](CpuId cpu) {
    const int index = index_of_[cpu];
    const double speed = machine.core_types[machine.cpus[cpu].type].gigahertz;
    return std::tuple(index - seat(cpu).core_begin, -speed, index - domains_[seat(cpu).domain].begin, index);
  });
  return order;
}

void CpuMap::set_idle(CpuId cpu, bool idle, Picoseconds now) {
  if (test(idle_, index_of_[cpu]) == idle) return;
  assign(idle_, index_of_[cpu], idle);

  const Seat& changed = seat(cpu);
  bool core_idle = true;
  for (int index = changed.core_begin; index < changed.core_end; ++index) core_idle &= test(idle_, index);
  for (int index = changed.core_begin; index < changed.core_end; ++index)
    assign(on_idle_core_, index, core_idle);

  Domain& domain = domains_[changed.domain];
  update_utilisation(domain, now);
  domain.busy_cpus += idle ? -1 : 1;
}

void CpuMap::set_overloaded(CpuId cpu, bool overloaded) {
  assign(overloaded_, index_of_[cpu], overloaded);
}

CpuId CpuMap::scan_for_idle(CpuId from, Picoseconds now) {
  Domain& domain = domains_[seat(from).domain];
  update_utilisation(domain, now);
  const CpuId whole_core = search(on_idle_core_, domain, from, domain.scan_length);
  return whole_core != none ? whole_core : search(idle_, domain, from, domain.scan_length);
}

CpuId CpuMap::nearest_idle(CpuId from) const {
  const CpuId whole_core = nearest(on_idle_core_, from);
  return whole_core != none ? whole_core : nearest(idle_, from);
}

CpuId CpuMap::nearest_overloaded(CpuId from) const {
  return nearest(overloaded_, from);
}

// Looks at the `length` seats after that of `from`, wrapping within the domain.
CpuId CpuMap::search(const Bitmap& bits, const Domain& domain, CpuId from, int length) const {
  const int start = index_of_[from] + 1;
  int found = first_set(bits, start, std::min(start + length, domain.end));
  if (found == none) found = first_set(bits, domain.begin, domain.begin + start + length - domain.end);
  return found == none ? CpuId(none) : seats_[found].cpu;
}

CpuId CpuMap::nearest(const Bitmap& bits, CpuId from) const {
  const Domain& domain = domains_[seat(from).domain];
  const CpuId found = search(bits, domain, from, domain.end - domain.begin);
  if (found != none || domains_.size() == 1) return found;
  return search(bits, Domain{.end = size()}, from, size());
}

void CpuMap::update_utilisation(Domain& domain, Picoseconds now) const {
  // After a second the old utilisation has faded anyway, and the cap keeps the products below from
  // overflowing.
  const Picoseconds elapsed = std::min(now - domain.updated, second);
  domain.updated = now;
  domain.sample_length += elapsed;
  domain.sample_busy_time += elapsed * domain.busy_cpus;
  if (domain.sample_length < sample_period) return;

  const int cpus = domain.end - domain.begin;
  domain.utilisation =
      (domain.utilisation * utilisation_memory + domain.sample_busy_time / cpus * fully_used) /
      (utilisation_memory + domain.sample_length);
  domain.sample_length = domain.sample_busy_time = 0;

  // SIS_UTIL: the scan covers 1 - (utilisation / limit)^2 of the domain.
  const std::int64_t headroom = scan_limit_ * scan_limit_ - domain.utilisation * domain.utilisation;
  domain.scan_length = headroom <= 0 ? 0 : static_cast<int>(cpus * headroom / (scan_limit_ * scan_limit_));
}

}  // namespace spinlab
