// Prints what the engine tells an observer, as it is told, for the browser tests to check a lesson's page
// against. It shares no code with the lessons. A line is: time in picoseconds, kind, and that kind's numbers.
//
//   engine_events LESSON_FILE CASE UNTIL [KEY=VALUE...]
//
// If threads outnumber CPUs, the story is of threads and milliseconds long, so no caches or steps are
// printed.
#include <fmt/format.h>

#include <cstdio>

#include "experiment/experiment.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "settings/units.h"
#include "simulation/simulate.h"

namespace spinlab {
namespace {

class ThreadPrinter : public Observer {
 public:
  explicit ThreadPrinter(Picoseconds until) : until_(until) {}

  void on_operation(ThreadId, Picoseconds time) override { fmt::print("{} operation\n", time); }
  void on_lock(CpuId, ThreadId thread, LockId, LockEvent event, bool, Picoseconds time) override {
    if (event == LockEvent::acquired) fmt::print("{} acquired {}\n", time, thread);
    if (event == LockEvent::released) fmt::print("{} released {}\n", time, thread);
  }
  void on_switch_in(CpuId cpu, ThreadId thread, Picoseconds time) override {
    fmt::print("{} runs {} {}\n", time, cpu, thread);
  }
  void on_switch_out(CpuId cpu, ThreadId, SwitchCause, Picoseconds time) override {
    fmt::print("{} runs {} {}\n", time, cpu, none);
  }
  void on_holder_preempted(CpuId, ThreadId, LockId, SwitchCause, Picoseconds time) override {
    fmt::print("{} holder_preempted\n", time);
  }

  [[nodiscard]] bool has_seen_enough(Picoseconds now) const override { return now > until_; }

 private:
  Picoseconds until_;
};

class CachePrinter : public ThreadPrinter {
 public:
  CachePrinter(const Program& program, Picoseconds until) : ThreadPrinter(until), program_(program) {}

  void on_request(CpuId cpu, LineId line, RequestKind, Picoseconds issued, Picoseconds arrives) override {
    fmt::print("{} request {}\n{} queued {} {}\n", issued, cpu, arrives, cpu, line);
  }
  void on_service(CpuId cpu, LineId line, RequestKind, Picoseconds starts, Picoseconds home_free) override {
    fmt::print("{} served {} {} {}\n", starts, cpu, line, home_free);
  }
  void on_message(const Message& message) override {
    fmt::print("{} message {} {} {}\n", message.departs, message.from, message.to, message.arrives);
  }
  void on_state(CoreId core, LineId line, LineState state, Picoseconds time) override {
    fmt::print("{} state {} {} {}\n", time, core, line, letter_of(state));
  }
  void on_step(const Step& step) override {
    print_source(step.time, step.cpu, step.pc);
    if (step.address != none) fmt::print("{} touch {}\n", step.time, step.address / line_bytes);
    if (step.address != none && !step.missed && !step.failed && !step.forwarded)
      fmt::print("{} hit\n", step.time);
  }
  void on_miss(CpuId cpu, ThreadId, int pc, LineId line, Picoseconds time) override {
    print_source(time, cpu, pc);
    fmt::print("{} touch {}\n", time, line);
  }

 private:
  void print_source(Picoseconds time, CpuId cpu, int pc) const {
    const SourceLine origin = program_.origin[pc];
    fmt::print("{} source {} {}\n", time, cpu, program_.sources[origin.source].lines[origin.line]);
  }

  const Program& program_;
};

void print_events(const std::vector<std::string>& arguments) {
  const Node lesson = parse_yaml(read_text(arguments.at(0)), arguments.at(0));
  const Picoseconds until = parse_time(arguments.at(2));
  const Overrides overrides{.sets = {arguments.begin() + 3, arguments.end()}, .case_name = arguments.at(1)};
  const Point point = Experiment::from_node(*lesson.find("experiment"), overrides).point(0);
  RunSpec spec = point.spec(point.replicas.front());
  spec.fast_forward = spec.pinned_to.size() > spec.cpus.size();
  ThreadPrinter threads(until);
  CachePrinter caches(*spec.program, until);
  simulate(spec, spec.fast_forward ? &threads : &caches);
}

}  // namespace
}  // namespace spinlab

int main(int argc, char** argv) {
  try {
    spinlab::print_events({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
