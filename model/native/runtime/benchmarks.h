#pragma once

#include <sys/wait.h>

#include <csignal>
#include <system_error>

#include "native/runtime/trial.h"

namespace spinlab::native {

inline const Version& version_for_host(const Benchmark& benchmark) {
  const Version* chosen = nullptr;
  for (const Version& version : benchmark.versions) {
    if (version.arm == on_arm && (chosen == nullptr || chosen->refusal != nullptr)) chosen = &version;
  }
  return *chosen;
}

// False if the benchmark failed, which its last line of CSV then explains.
inline bool run_trial(const Benchmark& benchmark, int repeat, double turns_per_ps, const char* arguments) {
  Trial trial(benchmark, repeat, arguments);
  const pid_t child = fork();
  if (child == 0) {
#if defined(__linux__)
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    try {
      trial.run(*version_for_host(benchmark).code, turns_per_ps);
    } catch (const std::system_error&) {
      trial.fail("unsupported", "the host cannot start that many threads");
    }
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    std::perror("cannot start a process");
    std::exit(1);
  }
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE) std::exit(1);
  if (WIFSIGNALED(status)) trial.print("unsupported", strsignal(WTERMSIG(status)));
  return status == 0;
}

// Prints a line of CSV for each repeat. The benchmarks take turns, so that a slow spell of the host's
// shows as disagreement between repeats, and not as a slow lock.
inline int run_benchmarks(const std::vector<Benchmark>& benchmarks, const char* arguments) {
  std::puts(csv_heading);
  std::fflush(stdout);
  std::vector<const Benchmark*> left;
  for (const Benchmark& benchmark : benchmarks) {
    if (const char* refusal = version_for_host(benchmark).refusal) {
      Trial(benchmark, 0, arguments).print("unsupported", refusal);
    } else {
      left.push_back(&benchmark);
    }
  }
  int exit_code = 0;
  for (int repeat = 0; !left.empty(); ++repeat) {
    const double turns_per_ps = calibrate_turns();
    std::vector<const Benchmark*> unfinished;
    for (const Benchmark* benchmark : left) {
      const bool is_skipped = repeat == 0 && !benchmark->is_checked;
      if (!is_skipped && !run_trial(*benchmark, repeat, turns_per_ps, arguments)) {
        exit_code = exit_broken;
      } else if (repeat < benchmark->repeats) {
        unfinished.push_back(benchmark);
      }
    }
    left = std::move(unfinished);
  }
  return exit_code;
}

}  // namespace spinlab::native
