#include "commands/teach/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "commands/teach/wording.h"
#include "program/opcodes.h"
#include "simulation/lock_ledger.h"
#include "simulation/run.h"

namespace spinlab::teach {
namespace {

constexpr std::int64_t steps_between_reports = 1 << 18;
constexpr std::size_t most_preemptions_listed = 20'000;

// Threads' clocks can run a little ahead of each other.
std::string time_between(const Act& earlier, const Act& later) {
  return spell_duration(std::max<Picoseconds>(0, later.time - earlier.time));
}

// Remembers the latest thing of each kind that happened, from which a fault can be traced afterwards.
class FaultFinder : public HolderPreemptionFinder {
 public:
  FaultFinder(const RunSpec& spec, const OnProgress& on_progress)
      : HolderPreemptionFinder(spec, spec.iterations > 0 ? 0 : spec.warmup,
                               spec.iterations > 0 ? never : spec.end()),
        spec_(spec),
        names_(spec),
        threads_(spec.pinned_to.size()),
        on_progress_(on_progress) {}

  void on_step(const Step& step) override {
    if (++steps_ % steps_between_reports == 0)
      on_progress_(std::min(1.0, static_cast<double>(step.time) / static_cast<double>(spec_.end())));
    last_step_ = {step.time, step.cpu, step.thread};
    Thread& thread = threads_[step.thread];
    if (step.address == none || step.failed) return;
    const bool was_buffered = !thread.buffered_in_release.extract(step.pc).empty();
    if (writes_memory(names_.op_at(step.pc)) && (was_buffered || is_in_release(step.thread, step.pc))) {
      Lock& lock = locks_[thread.last_released];
      if (lock.releaser == step.thread) lock.release_writes.push_back(step);
    } else if (awaited_by(step.thread) != none) {
      thread.last_look = step;
    }
  }

  void on_buffered(CpuId /*cpu*/, ThreadId id, int pc, LineId /*line*/, Picoseconds /*time*/) override {
    if (is_in_release(id, pc)) threads_[id].buffered_in_release.insert(pc);
  }

  void on_lock(CpuId cpu, ThreadId id, LockId lock_id, LockEvent event, bool shared,
               Picoseconds time) override {
    HolderPreemptionFinder::on_lock(cpu, id, lock_id, event, shared, time);
    Thread& thread = threads_[id];
    Lock& lock = locks_[lock_id];
    const Act act{time, cpu, id};
    last_lock_event = std::max(last_lock_event, time);
    if (event == LockEvent::wait_begins) {
      thread.acquisitions_before = lock.acquisitions;
      thread.last_look.reset();
      wait_afresh(act, false);
    } else if (event == LockEvent::acquired) {
      thread.last_released = none;
      thread.acquired_on = cpu;
      last_acquired_ = lock_id;
      ++lock.acquisitions;
    } else if (event == LockEvent::release_begins) {
      thread.last_released = lock_id;
      lock.releaser = id;
      lock.release_writes.clear();
    } else if (event == LockEvent::released) {
      lock.last_release = act;
      for (ThreadId waiter = 0; waiter < std::ssize(threads_); ++waiter) {
        if (awaited_by(waiter) == lock_id && !threads_[waiter].passed_over_by)
          threads_[waiter].passed_over_by = act;
      }
    }
  }

  void on_trap(CpuId /*cpu*/, ThreadId thread, Trap::Kind kind, Picoseconds /*time*/) override {
    threads_[thread].asks_for_futex = kind == Trap::Kind::futex_wait;
  }
  void on_switch_out(CpuId cpu, ThreadId thread, SwitchCause cause, Picoseconds time) override {
    if (is_preemption(cause) && preemptions.size() < most_preemptions_listed) preemptions.push_back(time);
    if (cause == SwitchCause::blocked && threads_[thread].asks_for_futex)
      wait_afresh({time, cpu, thread}, true);
  }
  void on_switch_in(CpuId /*cpu*/, ThreadId thread, Picoseconds /*time*/) override {
    threads_[thread].is_asleep = false;
  }
  void on_operation(ThreadId thread, Picoseconds time) override { last_operation_ = {time, none, thread}; }

  // The run must still exist, for its ledger.
  [[nodiscard]] Fault fault_behind(const std::string& reason) const {
    if (reason.starts_with("two holders")) return two_holders();
    const bool is_hung = reason.starts_with("hung");
    if (!is_hung && !reason.starts_with("deadlock") && !reason.starts_with("livelock"))
      return {last_step_, "The run stops",
              "This is the last step that is shown before the run stops: " + reason};
    std::vector<ThreadId> waiters;
    for (ThreadId id = 0; id < std::ssize(threads_); ++id) {
      if (awaited_by(id) != none) waiters.push_back(id);
    }
    if (waiters.empty())
      return {last_operation_, "No more progress", "From here on, no thread finishes an operation."};
    const ThreadId longest =
        *std::ranges::min_element(waiters, {}, [&](ThreadId id) { return threads_[id].waits_from.time; });
    const Thread& thread = threads_[longest];
    const LockId lock = awaited_by(longest);
    const std::int64_t overtaken = locks_.at(lock).acquisitions - thread.acquisitions_before;
    const bool others_go_on =
        is_hung ? overtaken > 0 : waiters.size() < threads_.size() && overtaken > std::ssize(threads_);
    return others_go_on ? left_behind(thread, names_.lock(lock), overtaken) : stuck(thread, lock);
  }

  Picoseconds last_lock_event = 0;
  std::vector<Picoseconds> preemptions;

 private:
  struct Thread {
    Act waits_from;  // its latest sleep in this wait, or else the wait's start
    bool asks_for_futex = false;
    bool is_asleep = false;
    std::optional<Act> passed_over_by;  // the first release since `waits_from`
    std::int64_t acquisitions_before = 0;
    std::optional<Step> last_look;  // at shared memory, in this wait
    CpuId acquired_on = none;
    LockId last_released = none;
    std::multiset<int> buffered_in_release;  // stores that have yet to take effect, by pc
  };
  struct Lock {
    std::int64_t acquisitions = 0;
    std::optional<Act> last_release;
    ThreadId releaser = none;  // of the latest release to begin
    std::vector<Step> release_writes;
  };

  [[nodiscard]] LockId awaited_by(ThreadId id) const { return ledger_->account(id).waiting_for; }

  // No event marks the end of release(). It is the lock's code that runs before the thread next asks for one.
  [[nodiscard]] bool is_in_release(ThreadId id, int pc) const {
    constexpr int workload_source = 0;
    return threads_[id].last_released != none && awaited_by(id) == none &&
           spec_.program->origin[pc].source != workload_source;
  }

  void wait_afresh(const Act& act, bool is_asleep) {
    Thread& thread = threads_[act.thread];
    thread.waits_from = act;
    thread.is_asleep = is_asleep;
    thread.passed_over_by.reset();
  }

  // Where each of the lock's holders took it. The latest is last.
  [[nodiscard]] std::vector<Act> holders_of(LockId lock) const {
    std::vector<Act> holders;
    for (ThreadId id = 0; id < std::ssize(threads_); ++id) {
      for (const LockLedger::Hold& hold : ledger_->account(id).held) {
        if (hold.lock == lock) holders.push_back({hold.since, threads_[id].acquired_on, id});
      }
    }
    std::ranges::stable_sort(holders, {},
                             [&](const Act& act) { return act.thread == ledger_->lock(lock).last_taker; });
    return holders;
  }

  [[nodiscard]] Fault two_holders() const {
    const std::vector<Act> holders = holders_of(last_acquired_);
    const Act& first = holders.front();
    const Act& latest = holders.back();
    return {
        latest,
        "Two holders",
        fmt::format("{} has just taken {}, which {} has held for {} and has not released. Both are "
                    "now in the critical section. The story goes back to where each of them asked for it.",
                    names_.thread(latest.thread), names_.lock(last_acquired_), names_.thread(first.thread),
                    time_between(first, latest)),
        {ledger_->account(first.thread).waiting_since, ledger_->account(latest.thread).waiting_since,
         first.time}};
  }

  [[nodiscard]] Fault left_behind(const Thread& thread, const std::string& lock,
                                  std::int64_t overtaken) const {
    const Act release = thread.passed_over_by.value_or(thread.waits_from);
    const std::string waiter = names_.thread(thread.waits_from.thread);
    const std::string opening = !thread.passed_over_by
                                    ? fmt::format("{} waits for {} from here on.", waiter, lock)
                                    : fmt::format("{} releases {} here, and {} {}, which has been {} for {}.",
                                                  names_.thread(release.thread), lock,
                                                  thread.is_asleep ? "does not wake" : "passes over", waiter,
                                                  thread.is_asleep ? "asleep on a futex" : "waiting",
                                                  time_between(thread.waits_from, release));
    return {release,
            "A waiter is left behind",
            fmt::format("{} {} never gets the lock, though others take it {} during that wait.", opening,
                        waiter, counted(overtaken, "time")),
            {thread.waits_from.time}};
  }

  [[nodiscard]] Fault stuck(const Thread& waiter, LockId id) const {
    const Lock& lock = locks_.at(id);
    const std::string name = names_.lock(id);
    if (const std::vector<Act> holders = holders_of(id); !holders.empty()) {
      return {holders.back(), "The lock is never released",
              fmt::format("{} takes {} here and never releases it, so every waiter waits for ever.",
                          names_.thread(holders.back().thread), name)};
    }
    std::string waiting;
    if (waiter.is_asleep) {
      waiting = " The longest waiter is asleep on a futex, and nothing wakes it.";
    } else if (waiter.last_look) {
      waiting = fmt::format(" The longest waiter last finds that {} is {}.",
                            names_.word(waiter.last_look->address), waiter.last_look->after);
    }
    if (!lock.last_release) {
      return {waiter.waits_from, "Nobody gets in",
              fmt::format("{} asks for {}. Nobody holds it, yet no thread ever gets it.{}",
                          names_.thread(waiter.waits_from.thread), name, waiting)};
    }
    Act release = *lock.last_release;
    std::string effect = "The release writes nothing.";
    if (!lock.release_writes.empty()) {
      // Of several writes, the one that matters is the last to the word that the waiter watches.
      const Step* write = &lock.release_writes.back();
      for (const Step& step : lock.release_writes) {
        if (waiter.last_look && step.address == waiter.last_look->address) write = &step;
      }
      effect = fmt::format("The release leaves {} at {}.", names_.word(write->address), write->after);
      if (write != &lock.release_writes.front()) release.time = write->time;
    }
    return {release, "The lock sticks",
            fmt::format("{} releases {} here, and no thread ever takes it again. {}{}",
                        names_.thread(release.thread), name, effect, waiting)};
  }

  const RunSpec& spec_;
  Names names_;
  std::vector<Thread> threads_;
  std::map<LockId, Lock> locks_;
  LockId last_acquired_ = none;
  Act last_step_;
  Act last_operation_;
  const OnProgress& on_progress_;
  std::int64_t steps_ = 0;
};

}  // namespace

Verdict judge(const RunSpec& spec, const OnProgress& on_progress) {
  FaultFinder finder(spec, on_progress);
  Run run(spec, &finder);
  const RunResult result = run.finish();
  Verdict verdict{result.status,          result.reason,  std::nullopt,
                  finder.last_lock_event, finder.found(), finder.preemptions};
  if (result.status != RunStatus::ok) verdict.fault = finder.fault_behind(result.reason);
  return verdict;
}

}  // namespace spinlab::teach
