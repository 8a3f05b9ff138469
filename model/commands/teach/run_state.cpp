#include "commands/teach/run_state.h"

#include <algorithm>

#include "simulation/lock_ledger.h"

namespace spinlab::teach {

RunState::RunState(const RunSpec& spec)
    : program_(*spec.program),
      core_count_(spec.machine->core_count),
      memory_(program_.memory),
      copies_(core_count_ * program_.line_count()),
      homes_(program_.line_count()),
      cpus_(spec.machine->cpus.size()),
      threads_(spec.pinned_to.size()) {}

void RunState::apply(const Event& event) {
  dispatch(event, [this](const auto& what) -> decltype(on(what)) { on(what); });
}

int RunState::copy_count(LineId line) const {
  const auto first = copies_.begin() + line * core_count_;
  return static_cast<int>(core_count_ - std::count(first, first + core_count_, LineState::invalid));
}

int RunState::running_waiters(LockId lock) const {
  return static_cast<int>(std::count_if(cpus_.begin(), cpus_.end(), [&](const Cpu& cpu) {
    return cpu.thread != none && threads_[cpu.thread].awaited == lock;
  }));
}

bool RunState::is_from_buffer(const Step& step) const {
  const std::deque<Buffered>& stores = threads_[step.thread].stores;
  return !stores.empty() && stores.front().pc == step.pc;
}

void RunState::on(const Buffered& store) {
  threads_[store.thread].pc = store.pc;
  threads_[store.thread].stores.push_back(store);
  cpus_[store.cpu].stalled = false;
}

void RunState::on(const Issued& request) {
  ++counts_.requests;
  cpus_[request.cpu].asked_for.insert(request.line);
}

void RunState::on(const Step& step) {
  const Op op = program_.code[step.pc].op;
  Thread& thread = threads_[step.thread];
  if (is_from_buffer(step)) {
    thread.stores.pop_front();
  } else {
    thread.pc = step.pc;
    cpus_[step.cpu].stalled = false;
    cpus_[step.cpu].asleep = op == Op::wfe;
  }
  if (step.address == none) return;
  const bool was_fetched = !step.forwarded && cpus_[step.cpu].asked_for.erase(line_of(step.address)) > 0;
  memory_.apply(step.address, {step.before, step.after});
  if (op == Op::load_exclusive) thread.monitored = step.address;
  if (op == Op::store_exclusive) thread.monitored = none;
  if (step.failed) {
    ++counts_.failed_exclusives;
  } else if (!step.missed && !step.forwarded && !was_fetched) {
    ++counts_.hits;
  }
}

void RunState::on(const Missed& miss) {
  threads_[miss.thread].pc = miss.pc;
  cpus_[miss.cpu].stalled = true;
  cpus_[miss.cpu].awaited_line = miss.line;
  cpus_[miss.cpu].asleep = false;
}

void RunState::on(const Served& turn) {
  Home& home = homes_[turn.line];
  std::erase_if(home.queue, [&](const Request& request) { return request.cpu == turn.cpu; });
  home.latest = turn;
  home.free_at = turn.home_free;
}

void RunState::on(const LockChanged& change) {
  Thread& thread = threads_[change.thread];
  // A release can still be in the store buffer when its thread begins the next wait.
  if (change.event == LockEvent::release_begins || change.event == LockEvent::released) {
    thread.releasing = change.event == LockEvent::release_begins;
  } else {
    thread.awaited = change.event == LockEvent::wait_begins ? change.lock : none;
  }
  if (change.event == LockEvent::acquired) thread.held.push_back(change.lock);
  if (change.event == LockEvent::released) {
    thread.held.erase(std::find(thread.held.begin(), thread.held.end(), change.lock));
  }
}

void RunState::on(const Trapped& trap) {
  cpus_[trap.cpu].asleep = false;
  threads_[trap.thread].monitored = none;
  threads_[trap.thread].last_trap = trap.kind;
}

void RunState::on(const SwitchedIn& change) {
  cpus_[change.cpu].thread = change.thread;
  threads_[change.thread].preempted = threads_[change.thread].has_left_cpu = false;
}

void RunState::on(const SwitchedOut& change) {
  Thread& thread = threads_[change.thread];
  cpus_[change.cpu].thread = none;
  thread.preempted = is_preemption(change.cause);
  thread.has_left_cpu = !thread.preempted;
  if (thread.preempted) counts_.holder_preemptions += static_cast<std::int64_t>(thread.held.size());
}

}  // namespace spinlab::teach
