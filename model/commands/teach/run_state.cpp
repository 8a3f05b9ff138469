#include "commands/teach/run_state.h"

#include <algorithm>

namespace spinlab::teach {

RunState::RunState(const RunSpec& spec)
    : program_(*spec.program),
      core_count_(spec.machine->core_count),
      memory_(program_.memory),
      copies_(core_count_ * program_.line_count()),
      homes_(program_.line_count()),
      cpus_(spec.machine->cpus.size()),
      threads_(spec.pinned_to.size()),
      meter_(spec),
      locks_(spec, meter_, recent_) {}

void RunState::apply(const Event& event) {
  now_ = event.time;
  std::visit([this](const auto& what) { on(what); }, event.what);
}

int RunState::copy_count(LineId line) const {
  const auto first = copies_.begin() + line * core_count_;
  return static_cast<int>(core_count_ - std::count(first, first + core_count_, LineState::invalid));
}

LockId RunState::held_by(ThreadId id) const {
  const std::vector<LockLedger::Hold>& held = locks_.account(id).held;
  return held.empty() ? LockId(none) : held.back().lock;
}

int RunState::running_waiters(LockId lock) const {
  const auto waits = [&](const Cpu& cpu) { return cpu.thread != none && awaited_by(cpu.thread) == lock; };
  return static_cast<int>(std::ranges::count_if(cpus_, waits));
}

int RunState::waiters_behind(ThreadId holder) const {
  int waiters = 0;
  for (const LockLedger::Hold& hold : locks_.account(holder).held) waiters += running_waiters(hold.lock);
  return waiters;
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
  if (op == Op::load_exclusive) thread.monitored = line_of(step.address);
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
  switch (change.event) {
    case LockEvent::wait_begins: locks_.begin_wait(change.thread, change.lock, now_); break;
    case LockEvent::acquired: locks_.acquire(change.thread, change.lock, change.shared, now_); break;
    case LockEvent::release_begins: locks_.begin_release(change.thread, change.lock, change.shared); break;
    case LockEvent::released:
      locks_.take_release(change.thread);
      locks_.complete_release(change.thread, change.lock, now_);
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
  if (thread.preempted) counts_.holder_preemptions += std::ssize(locks_.account(change.thread).held);
}

}  // namespace spinlab::teach
