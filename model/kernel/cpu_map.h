#pragma once

#include <cstdint>
#include <vector>

#include "engine/ids.h"
#include "engine/time.h"
#include "machine/machine.h"

namespace spinlab {

// Which of the allowed CPUs are idle and which have tasks to spare, by cache domain: the CPUs of one
// cluster and socket. Searches read bitmaps, and return `none` when they find nothing.
class CpuMap {
 public:
  CpuMap(const Machine& machine, const std::vector<CpuId>& allowed, std::int64_t scan_limit_percent);

  [[nodiscard]] int size() const { return static_cast<int>(seats_.size()); }
  [[nodiscard]] bool share_cache(CpuId a, CpuId b) const { return seat(a).domain == seat(b).domain; }
  // The allowed CPUs form a ring.
  [[nodiscard]] CpuId after(CpuId cpu) const { return seats_[(index_of_[cpu] + 1) % size()].cpu; }
  // The order in which new threads fill the machine: whole cores first, fast ones first, domains in turn.
  [[nodiscard]] std::vector<CpuId> spread_order(const Machine& machine) const;

  void set_idle(CpuId cpu, bool idle, Picoseconds now);
  void set_overloaded(CpuId cpu, bool overloaded);

  // A wake-up's search of the domain. It shortens as the domain gets busier, down to nothing.
  CpuId scan_for_idle(CpuId from, Picoseconds now);
  // These search the domain, and then the whole machine.
  [[nodiscard]] CpuId nearest_idle(CpuId from) const;
  [[nodiscard]] CpuId nearest_overloaded(CpuId from) const;

 private:
  using Bitmap = std::vector<std::uint64_t>;

  // An allowed CPU's place in the bitmaps.
  struct Seat {
    CpuId cpu = none;
    int domain = 0;
    int core_begin = 0;  // the seats of it and its SMT siblings
    int core_end = 0;
  };

  struct Domain {
    int begin = 0;
    int end = 0;
    int busy_cpus = 0;
    int scan_length = 0;
    std::int64_t utilisation = 0;
    Picoseconds updated = 0;
    Picoseconds sample_length = 0;
    Picoseconds sample_busy_time = 0;
  };

  [[nodiscard]] const Seat& seat(CpuId cpu) const { return seats_[index_of_[cpu]]; }
  [[nodiscard]] CpuId search(const Bitmap& bits, const Domain& domain, CpuId from, int length) const;
  [[nodiscard]] CpuId nearest(const Bitmap& bits, CpuId from) const;
  void update_utilisation(Domain& domain, Picoseconds now) const;

  std::int64_t scan_limit_;
  std::vector<Seat> seats_;  // the allowed CPUs by domain and core; bitmaps use this order
  std::vector<int> index_of_;
  std::vector<Domain> domains_;
  Bitmap idle_;
  Bitmap on_idle_core_;
  Bitmap overloaded_;
};

// Linux's imb_numa_nr: so few tasks may all stay on this NUMA node, though others are idle.
int tasks_kept_on_node(const Machine& machine, int socket);

}  // namespace spinlab
