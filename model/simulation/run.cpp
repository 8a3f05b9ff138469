#include "simulation/run.h"

#include <optional>

#include "simulation/diagnosis.h"
#include "simulation/instruction_costs.h"
#include "simulation/processors.h"
#include "simulation/run_ended.h"
#include "simulation/simulate.h"
#include "simulation/stragglers.h"
#include "simulation/watchdog.h"

namespace spinlab {

class Run::Parts {
 public:
  Parts(const RunSpec& spec, Observer* observer, Stragglers::Manner manner = Stragglers::Manner::hasty)
      : world_(spec, observer),
        script_(world_),
        processors_(world_, script_),
        watchdog_(world_),
        stragglers_(world_, manner) {
    world_.queue.schedule(window_edge_event, world_.meter.opens());
    if (std::string reason = missing_instruction(spec); !reason.empty()) {
      result_ = {.status = RunStatus::unsupported, .reason = std::move(reason)};
      over_ = true;
    }
  }

  bool advance_to(Picoseconds time) {
    if (over_ || time <= world_.queue.now()) return !over_;
    if (time < never) world_.queue.schedule(pause_event, time);
    try {
      for (EventId event = none; !over_;) {
        event = processors_.run_until_control_event();
        if (event == pause_event) return true;
        over_ = !handle(event);
      }
      close_window();
    } catch (const RunEnded& ending) {
      over_ = true;
      if (stragglers_.were_left_alone_early()) return run_again_patiently();
      close_window();
      result_->status = ending.status();
      result_->reason = ending.what();
      if (ending.status() == RunStatus::broken) result_->details = diagnose(world_);
    }
    return false;
  }

  RunResult take_result() { return std::move(*result_); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] std::uint64_t skipped_passes() const { return processors_.skipped_passes(); }

 private:
  bool run_again_patiently() {
    Parts again(world_.spec, nullptr, Stragglers::Manner::patient);
    again.advance_to(never);
    result_ = again.take_result();
    return false;
  }

  // False ends the run.
  bool handle(EventId event) {
    if (event == none) return false;
    switch (static_cast<ControlEvent>(event)) {
      case script_event:
        processors_.unpark_all();
        script_.handle_event(processors_.kernel());
        return true;
      case watchdog_event:
        processors_.unpark_all();
        // Threads that were told to stop are no evidence of a deadlock.
        if (!stragglers_.are_alone()) watchdog_.check();
        return true;
      case window_edge_event:
        if (!opened_) return open_window();
        close_window();
        return (!stragglers_.are_alone() && watchdog_.wants_overtime()) ||
               stragglers_.wants_overtime(watchdog_.limit());
      case pause_event:
      case control_event_count: break;
    }
    return false;
  }

  bool open_window() {
    opened_ = true;
    processors_.unpark_all();
    settle_accounts();
    std::ranges::fill(world_.meter.totals().instruction_time, 0);
    if (world_.meter.closes() != never) world_.queue.schedule(window_edge_event, world_.meter.closes());
    return true;
  }

  void close_window() {
    processors_.unpark_all();
    if (result_) return;
    settle_accounts();
    result_ = world_.meter.read(world_.queue.now());
    world_.locks.count_open_waits(*result_, world_.queue.now());
    // What follows only decides the verdict, so observers are spared it.
    world_.set_observer(nullptr);
  }

  void settle_accounts() {
    for (const CpuId cpu : world_.spec.cpus) {
      world_.time.settle(cpu, world_.cpus[cpu].mode != CpuMode::away, world_.queue.now());
    }
  }

  World world_;
  Script script_;
  Processors processors_;
  Watchdog watchdog_;
  Stragglers stragglers_;
  bool opened_ = false;
  bool over_ = false;
  std::optional<RunResult> result_;
};

Run::Run(const RunSpec& spec, Observer* observer) : parts_(std::make_unique<Parts>(spec, observer)) {}

Run::~Run() = default;

bool Run::advance_to(Picoseconds time) {
  return parts_->advance_to(time);
}

RunResult Run::finish() {
  parts_->advance_to(never);
  return parts_->take_result();
}

Picoseconds Run::now() const {
  return parts_->world().queue.now();
}

LineState Run::state(CoreId core, LineId line) const {
  return parts_->world().caches.state(core, line);
}

Word Run::read(int address) const {
  return parts_->world().memory.read(address, word_bytes);
}

std::int64_t Run::operations(ThreadId thread) const {
  return parts_->world().threads[thread].operations;
}

HostCounts Run::counts() const {
  const World& world = parts_->world();
  return {world.queue.popped(), world.meter.all_requests(), parts_->skipped_passes()};
}

RunResult simulate(const RunSpec& spec, Observer* observer, HostCounts* counts) {
  Run run(spec, observer);
  RunResult result = run.finish();
  if (counts != nullptr) *counts = run.counts();
  return result;
}

}  // namespace spinlab
