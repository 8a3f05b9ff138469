#pragma once

#include <string>
#include <vector>

#include "program/compiler.h"
#include "simulation/simulate.h"

namespace spinlab {

inline constexpr const char* ttas_code = R"(
  shared word;
  acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) pause(); } }
  release() { store(word, 0); }
)";

inline constexpr const char* critical_section_code = R"(
  lock guard;
  shared data;
  loop() { acquire(guard); store(data, load(data) + 1); work(100ns); release(guard); work(300ns); }
)";

Machine bundled_machine(const std::string& name);
KernelSettings bundled_kernel(const std::string& name);

// One run of code written in a test. Thread i is pinned to allowed CPU i mod n, and all start at once.
struct Scenario {
  std::string workload = critical_section_code;
  std::vector<Param> workload_params;
  std::string lock = ttas_code;
  Machine machine = bundled_machine("toy");
  int threads = 4;
  bool llsc = false;
  std::vector<CpuId> cpus;  // all, if empty
  RunSpec spec{.duration = 100 * microsecond};

  [[nodiscard]] RunSpec build() const;
  RunResult run(Observer* observer = nullptr, HostCounts* counts = nullptr) const {
    return simulate(build(), observer, counts);
  }
};

}  // namespace spinlab
