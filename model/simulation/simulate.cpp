#include "simulation/simulate.h"

#include <memory>
#include <optional>

#include "simulation/diagnosis.h"
#include "simulation/processors.h"
#include "simulation/run_ended.h"
#include "simulation/watchdog.h"

namespace spinlab {
namespace {

// One replica, from its warm-up to its verdict.
class Run {
 public:
  Run(const RunSpec& spec, Observer* observer)
      : world_(spec, observer), script_(world_), processors_(world_, script_), watchdog_(world_) {
    world_.queue.schedule(window_edge_event, world_.meter.opens());
  }

  RunResult play() {
    try {
      while (handle(processors_.run_until_control_event())) {
      }
      close_window();
    } catch (const RunEnded& ending) {
      close_window();
      result_->status = ending.status();
      result_->reason = ending.what();
      if (ending.status() == RunStatus::broken) result_->details = diagnose(world_);
    }
    return std::move(*result_);
  }

  HostCounts counts() {
    return {world_.queue.popped(), world_.meter.all_requests(), processors_.fast_forward().skipped_passes()};
  }

 private:
  // False ends the run.
  bool handle(EventId event) {
    switch (event) {
      case script_event: script_.handle_event(processors_.kernel()); return true;
      case watchdog_event:
        processors_.unpark_all();
        watchdog_.check();
        return true;
      case window_edge_event:
        if (!opened_) return open_window();
        close_window();
        return watchdog_.wants_overtime();
      default: return false;
    }
  }

  bool open_window() {
    opened_ = true;
    processors_.unpark_all();
    world_.settle_accounts();
    std::fill_n(world_.instruction_time, world_.program.code.size(), 0);
    if (world_.meter.closes() != never) world_.queue.schedule(window_edge_event, world_.meter.closes());
    return true;
  }

  void close_window() {
    processors_.unpark_all();
    if (result_) return;
    world_.settle_accounts();
    result_ = world_.meter.read(world_.queue.now());
    world_.locks.count_open_waits(*result_, world_.queue.now());
    // Overtime is no part of the story.
    world_.observer = nullptr;
    world_.coherence.set_observer(nullptr);
  }

  World world_;
  Script script_;
  Processors processors_;
  Watchdog watchdog_;
  bool opened_ = false;
  std::optional<RunResult> result_;
};

}  // namespace

RunResult simulate(const RunSpec& spec, Observer* observer, HostCounts* counts) {
  if (std::string reason = missing_instruction(spec); !reason.empty()) {
    return {.status = RunStatus::unsupported, .reason = std::move(reason)};
  }
  const auto run = std::make_unique<Run>(spec, observer);
  RunResult result = run->play();
  if (counts != nullptr) *counts = run->counts();
  return result;
}

}  // namespace spinlab
