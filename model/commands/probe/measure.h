#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

// The measuring part of `spinlab probe`. It needs only the standard library, so that it can be emitted as
// source.
namespace spinlab::probe {

struct Instructions {
  bool arm = false;
  bool has_lse = true;
  double gigahertz = 0;
  std::vector<std::pair<std::string, double>> ns;  // by the key of a machine file's core type
};

// Times the instructions that this host has, on the first CPU that the process may use.
// Throws std::runtime_error on anything but x86-64 and AArch64.
Instructions measure_instructions();
// In ns, of the sequentially consistent fence as this file's compiler emits it.
double measure_fence();

struct Handoffs {
  std::vector<int> cpus;       // the host's numbers
  bool pinned = false;         // if not, one pair was measured wherever it ran, and stands for all
  int sockets = 0;             // 0 if the host does not say
  std::vector<double> ns;      // [i * cpus.size() + j]; 0 on the diagonal, and where the host was too busy
  std::vector<double> rounds;  // the mean of a few pairs, each time that they were measured again
};

// Half a CAS round trip between every two CPUs that the process may use. `progress` goes from 0 to 1.
Handoffs measure_handoffs(const std::function<void(double)>& progress);

// Measures both, and prints them as a table of CSV.
void print_facts();

}  // namespace spinlab::probe
