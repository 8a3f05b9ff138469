#include "commands/teach/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "commands/teach/wording.h"
#include "simulation/simulate.h"

namespace spinlab::teach {
namespace {

constexpr std::int64_t steps_between_reports = 1 << 18;

// Remembers the latest thing of each kind that happened, from which a fault can be traced afterwards.
class FaultFinder : public Observer {
 public:
  FaultFinder(const RunSpec& spec, const OnProgress& on_progress)
      : names_(spec), threads_(spec.pinned_to.size()), on_progress_(on_progress), end_(spec.end()) {}

  void on_step(const Step& step) override {
    if (++steps_ % steps_between_reports == 0)
      on_progress_(std::min(1.0, static_cast<double>(step.time) / static_cast<double>(end_)));
    last_step_ = {step.time, step.cpu, step.thread};
    Thread& thread = threads_[step.thread];
    if (step.address == none || step.failed) return;
    if (thread.releasing != none && !only_reads(names_.op_at(step.pc))) {
      locks_[thread.releasing].release_writes = step;
      thread.releasing = none;
    }
    if (thread.awaited != none) thread.last_look = step;
  }

  void on_lock(CpuId cpu, ThreadId id, LockId lock_id, LockEvent event, bool shared,
               Picoseconds time) override {
    Thread& thread = threads_[id];
    Lock& lock = locks_[lock_id];
    const Act act{time, cpu, id};
    last_lock_event = std::max(last_lock_event, time);
    if (event == LockEvent::wait_begins) {
      thread = {lock_id, thread.releasing, act, lock.acquisitions};
    } else if (event == LockEvent::acquired) {
      if (!lock.holders.empty() && !(shared && lock.is_shared)) contested_ = lock_id;
      thread.awaited = none;
      lock.holders.push_back(act);
      lock.is_shared = shared;
      ++lock.acquisitions;
    } else if (event == LockEvent::release_begins) {
      thread.releasing = lock_id;
      lock.release_writes.reset();
    } else if (event == LockEvent::released) {
      std::erase_if(lock.holders, [&](const Act& holder) { return holder.thread == id; });
      lock.last_release = act;
    }
  }

  void on_trap(CpuId cpu, ThreadId thread, Trap::Kind kind, Picoseconds time) override {
    if (kind == Trap::Kind::futex_wait) threads_[thread].waits_from = {time, cpu, thread};
  }
  void on_operation(ThreadId thread, Picoseconds time) override { last_operation_ = {time, none, thread}; }

  [[nodiscard]] Fault fault_behind(const RunResult& result) const {
    if (contested_ != none) return two_holders();
    const bool is_hung = result.reason.starts_with("hung");
    if (!is_hung && !result.reason.starts_with("deadlock") && !result.reason.starts_with("livelock"))
      return fault_at(last_step_, "The run stops",
                      "This is the last step that is shown before the run stops: " + result.reason);
    const ThreadId waiter = longest_waiter();
    if (waiter == none) {
      return fault_at(last_operation_, "No more progress", "From here on, no thread finishes an operation.");
    }
    const Thread& thread = threads_[waiter];
    const std::int64_t overtaken = locks_.at(thread.awaited).acquisitions - thread.acquisitions_before;
    const bool all_wait =
        std::all_of(threads_.begin(), threads_.end(), [](const Thread& one) { return one.awaited != none; });
    return (is_hung && overtaken > 0) || (!all_wait && overtaken > std::ssize(threads_))
               ? left_behind(thread, overtaken)
               : stuck(thread);
  }

  Picoseconds last_lock_event = 0;

 private:
  struct Act {
    Picoseconds time = 0;
    CpuId cpu = none;
    ThreadId thread = none;
  };
  struct Thread {
    LockId awaited = none;
    LockId releasing = none;  // until its first write
    Act waits_from;           // its latest sleep in this wait, or else the wait's start
    std::int64_t acquisitions_before = 0;
    std::optional<Step> last_look;  // at shared memory, in this wait
  };
  struct Lock {
    std::vector<Act> holders;
    bool is_shared = false;
    std::int64_t acquisitions = 0;
    std::optional<Act> last_release;
    std::optional<Step> release_writes;
  };

  static Fault fault_at(const Act& act, const std::string& title, const std::string& text) {
    return {act.time, act.cpu, act.thread, title, text};
  }

  [[nodiscard]] ThreadId longest_waiter() const {
    const auto since = [](const Thread& one) { return one.awaited == none ? never : one.waits_from.time; };
    const auto found =
        std::min_element(threads_.begin(), threads_.end(),
                         [&](const Thread& a, const Thread& b) { return since(a) < since(b); });
    return found->awaited == none ? ThreadId(none) : ThreadId(found - threads_.begin());
  }

  [[nodiscard]] Fault two_holders() const {
    const std::vector<Act>& holders = locks_.at(contested_).holders;
    return fault_at(
        holders.back(), "Two holders",
        fmt::format("{} has just taken {}, which {} has held for {} and has not released. Both are "
                    "now in the critical section. Step back to see what let each of them in.",
                    names_.thread(holders.back().thread), names_.lock(contested_),
                    names_.thread(holders.front().thread),
                    spell_duration(std::max<Picoseconds>(0, holders.back().time - holders.front().time))));
  }

  [[nodiscard]] Fault left_behind(const Thread& thread, std::int64_t overtaken) const {
    return fault_at(thread.waits_from, "A waiter is left behind",
                    fmt::format("{} waits for {} from here on, and never gets it, though others take it {} "
                                "during that wait. Step forward to see the release that passes it over.",
                                names_.thread(thread.waits_from.thread), names_.lock(thread.awaited),
                                counted(overtaken, "time")));
  }

  [[nodiscard]] Fault stuck(const Thread& waiter) const {
    const Lock& lock = locks_.at(waiter.awaited);
    const std::string name = names_.lock(waiter.awaited);
    if (!lock.holders.empty()) {
      return fault_at(lock.holders.back(), "The lock is never released",
                      fmt::format("{} takes {} here and never releases it, so every waiter waits for ever.",
                                  names_.thread(lock.holders.back().thread), name));
    }
    const auto sees = [&](const char* lead, const std::optional<Step>& step, const char* verb) {
      return step ? fmt::format(" {} {} {} {}.", lead, names_.word(step->address), verb, step->after) : "";
    };
    const std::string waiting = sees("The longest waiter last finds that", waiter.last_look, "is");
    if (!lock.last_release) {
      return fault_at(waiter.waits_from, "Nobody gets in",
                      fmt::format("{} asks for {}. Nobody holds it, yet no thread ever gets it.{}",
                                  names_.thread(waiter.waits_from.thread), name, waiting));
    }
    return fault_at(*lock.last_release, "The lock sticks",
                    fmt::format("{} releases {} here, and no thread ever takes it again.{}{}",
                                names_.thread(lock.last_release->thread), name,
                                sees("The release leaves", lock.release_writes, "at"), waiting));
  }

  Names names_;
  std::vector<Thread> threads_;
  std::map<LockId, Lock> locks_;
  LockId contested_ = none;  // has two holders
  Act last_step_;
  Act last_operation_;
  const OnProgress& on_progress_;
  Picoseconds end_;
  std::int64_t steps_ = 0;
};

}  // namespace

Verdict judge(const RunSpec& spec, const OnProgress& on_progress) {
  FaultFinder finder(spec, on_progress);
  const RunResult result = simulate(spec, &finder);
  Verdict verdict{result.status, result.reason, std::nullopt, finder.last_lock_event};
  if (result.status != RunStatus::ok) verdict.fault = finder.fault_behind(result);
  return verdict;
}

}  // namespace spinlab::teach
