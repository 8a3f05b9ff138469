#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/embedded_file.h"
#include "engine/time.h"
#include "native/translate.h"

namespace spinlab::native {

// What to run on real threads, and for how long.
struct Job {
  std::string label;
  int threads = 1;
  bool pinned = true;
  // Each thread's if they are pinned, and otherwise those that all may use. They count from 0 among those
  // that the host allows.
  std::vector<int> cpus;
  Picoseconds warmup = 0;
  Picoseconds window = 0;
  std::int64_t iterations = 0;        // if positive, it takes the window's place
  Picoseconds patience = 3 * second;  // with no operation for this long, the run has hung
  int repeats = 1;
  bool is_checked = true;         // by a run of its own, for two holders and for hangs
  bool needs_a_cpu_each = false;  // or else threads share the CPUs of a smaller host
  std::uint64_t seed = 1;
  // For each architecture, in order of preference.
  std::vector<Translation> on_arm;
  std::vector<Translation> on_x86;
};

// Changes with the job's code and placement.
std::string digest_of(const Job& job);

// These files in this order, without the lines that tie them to the others of this project.
std::string pasted(std::span<const EmbeddedFile> files, std::initializer_list<std::string_view> names);

// What a file holds beside its jobs.
struct Extras {
  std::string introduction;            // comment lines
  std::vector<std::string> arguments;  // repeated in the CSV
  std::string sources;                 // which may include only each other and the runtime
  std::string first_statement;         // of main()
};

// One C++17 file that needs no other, and prints a line of CSV for each repeat of each job.
std::string source_file(const std::vector<Job>& jobs, const Extras& extras = {});

}  // namespace spinlab::native
