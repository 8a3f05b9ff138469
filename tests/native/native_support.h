#pragma once

#include <map>
#include <string>
#include <vector>

#include "commands/measure/repeats.h"
#include "native/build_and_run.h"
#include "native/source_file.h"

namespace spinlab {

// For whichever host the compiler is for: tools/dev/check-arm runs these tests under emulation too.
inline native::Job job_of(const std::string& label, const PartSource& workload, const PartSource& lock,
                          int threads, std::int64_t iterations, const LockResolver& resolve = {}) {
  const auto translation = [&](bool arm, bool llsc) {
    const Target target{.threads = threads, .cpus = 2, .arm = arm, .llsc = llsc};
    return native::translate(compile(workload, lock, target, resolve), target);
  };
  return {.label = label,
          .threads = threads,
          .pinned = false,
          .cpus = {0, 1},
          .window = 20 * millisecond,
          .iterations = iterations,
          .patience = 20 * second,
          .on_arm = {translation(true, false), translation(true, true)},
          .on_x86 = {translation(false, false)}};
}

// Each job's last line, by its label. One program holds them all, since compiling takes seconds.
inline std::map<std::string, measure::Repeat> run_jobs(const std::vector<native::Job>& jobs) {
  std::map<std::string, measure::Repeat> results;
  for (const measure::Repeat& repeat :
       measure::read_repeats(native::build_and_run(native::source_file(jobs)), "output"))
    results[repeat.label] = repeat;
  return results;
}

}  // namespace spinlab
