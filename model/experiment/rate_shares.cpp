#include <algorithm>

#include "experiment/profile.h"
#include "program/opcodes.h"

namespace spinlab {
namespace {

double share_of(double part, double whole) {
  return whole > 0 ? std::clamp(part / whole, 0.0, 1.0) : 0;
}

double time_in(const Histogram& times) {
  return times.count() > 0 ? times.mean() * static_cast<double>(times.count()) : 0;
}

struct WorkTime {
  double all = 0;   // but for a lock's own delays
  double held = 0;  // under a lock that excludes the others
};

// Every call is inlined, so the brackets before an instruction say whether it is in a lock or under one.
WorkTime time_in_work(const Program& program, const Runs& runs) {
  WorkTime work;
  bool acquiring = false;
  int holds = 0;
  for (std::size_t pc = 0; pc < program.code.size(); ++pc) {
    const Instruction& instruction = program.code[pc];
    const Op op = instruction.op;
    if (op == Op::acquire_begin || op == Op::acquire_end) acquiring = op == Op::acquire_begin;
    if ((op == Op::acquire_end || op == Op::try_end) && instruction.target == 0) ++holds;
    if (op == Op::release_begin && instruction.target == 0) holds = std::max(holds - 1, 0);
    if (op != Op::work || acquiring) continue;
    const double time = total(runs, [&](const RunResult& run) { return run.instruction_time[pc]; });
    work.all += time;
    if (holds > 0) work.held += time;
  }
  return work;
}

}  // namespace

RateShares rate_shares(const Program& program, const Runs& runs) {
  const auto cpu_time = [&](Activity activity) {
    return total(runs,
                 [&](const RunResult& run) { return run.cpu_time.at(static_cast<std::size_t>(activity)); });
  };
  const double window = total(runs, &RunResult::window);
  double lock_waits = 0;
  double holds = 0;
  double longest_holds = 0;
  for (std::size_t lock = 0; lock < program.locks.size(); ++lock) {
    lock_waits += total(runs, [&](const RunResult& run) { return time_in(run.locks[lock].waits); });
    const double held = total(runs, [&](const RunResult& run) { return run.locks[lock].hold_time; });
    holds += held;
    longest_holds = std::max(longest_holds, held);
  }
  const double line_waits = total(runs, [](const RunResult& run) {
    Picoseconds sum = 0;
    for (const LineResult& line : run.lines) sum += line.wait_time;
    return sum;
  });

  // Stated times decide the rate if they fill the threads' time, or else if they fill the busiest lock's.
  const WorkTime work = time_in_work(program, runs);
  const double kernel = cpu_time(Activity::kernel);
  const double accesses = cpu_time(Activity::work) - work.all + cpu_time(Activity::line_wait);
  const double thread_time = total(runs, [](const RunResult& run) { return time_in(run.op_latency); });
  const double stated = std::max(1 - share_of(lock_waits + accesses + kernel, thread_time),
                                 share_of(longest_holds, window) * share_of(work.held, holds));

  const double spinning = cpu_time(Activity::spin_on_running) + cpu_time(Activity::spin_on_preempted);
  const double in_kernel = (1 - stated) * share_of(kernel, kernel + accesses + spinning);
  // Lines decide the rest for as much of the time as some CPU is waiting for one.
  const double in_lines = (1 - stated - in_kernel) * share_of(line_waits, window);
  return {stated, 1 - stated - in_kernel - in_lines, in_lines, in_kernel};
}

}  // namespace spinlab
