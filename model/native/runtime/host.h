#pragma once

#include <algorithm>
#include <fstream>
#include <iterator>
#include <numeric>
#include <set>
#include <string>
#include <thread>
#include <vector>

#if defined(__linux__)
#include <sched.h>
#include <sys/auxv.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

// What differs between operating systems and instruction sets.
namespace spinlab::native {

#if defined(__aarch64__)
inline constexpr bool on_arm = true;
#else
inline constexpr bool on_arm = false;
#endif

#if defined(__linux__)
inline constexpr bool on_linux = true;
#else
inline constexpr bool on_linux = false;
#endif

inline std::vector<int> allowed_cpus() {
  std::vector<int> cpus;
#if defined(__linux__)
  if (cpu_set_t set; sched_getaffinity(0, sizeof set, &set) == 0) {
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
      if (CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
    }
    return cpus;
  }
#endif
  cpus.resize(std::max(std::thread::hardware_concurrency(), 1U));
  std::iota(cpus.begin(), cpus.end(), 0);
  return cpus;
}

// Keeps the calling thread on these CPUs. False where that cannot be done, as on macOS.
inline bool pin_to([[maybe_unused]] const std::vector<int>& cpus) {
#if defined(__linux__)
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int cpu : cpus) CPU_SET(cpu, &set);
  return sched_setaffinity(0, sizeof set, &set) == 0;
#else
  return false;
#endif
}

// Negative if the host does not say.
inline int socket_of(int cpu) {
  std::ifstream file("/sys/devices/system/cpu/cpu" + std::to_string(cpu) + "/topology/physical_package_id");
  int package = 0;
  return file >> package ? package : -1;
}

// Each CPU's socket, counted from 0. The ids themselves can be anything: on Arm, 36 and 8442.
inline std::vector<int> ranks_of_packages(const std::vector<int>& cpus, int (*package_of)(int)) {
  std::vector<int> ranks(cpus.size());
  std::transform(cpus.begin(), cpus.end(), ranks.begin(), package_of);
  const std::set<int> packages(ranks.begin(), ranks.end());
  for (int& rank : ranks) rank = static_cast<int>(std::distance(packages.begin(), packages.find(rank)));
  return ranks;
}

// Asked of the kernel at run time, since one binary serves every AArch64 core.
inline bool has_arm_feature([[maybe_unused]] int hwcap_bit, [[maybe_unused]] const char* sysctl_name) {
#if defined(__aarch64__) && defined(__linux__)
  return (getauxval(AT_HWCAP) >> hwcap_bit & 1) != 0;
#elif defined(__aarch64__) && defined(__APPLE__)
  int present = 0;
  std::size_t size = sizeof present;
  return sysctlbyname(sysctl_name, &present, &size, nullptr, 0) == 0 && present != 0;
#else
  return false;
#endif
}

inline bool has_lse() {
  return has_arm_feature(8, "hw.optional.armv8_1_atomics");
}

inline bool has_sb() {
  return has_arm_feature(29, "hw.optional.arm.FEAT_SB");
}

}  // namespace spinlab::native
