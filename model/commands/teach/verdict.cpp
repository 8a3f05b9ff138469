#include "commands/teach/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "commands/teach/wording.h"
#include "simulation/simulate.h"

namespace spinlab::teach {
namespace {

constexpr std::int64_t steps_between_reports = 1 << 18;
constexpr std::size_t most_preemptions_listed = 20'000;

// Remembers the latest thing of each kind that happened, from which a fault can be traced afterwards.
class FaultFinder : public HolderPreemptionFinder {
 public:
  FaultFinder(const RunSpec& spec, const OnProgress& on_progress)
      : HolderPreemptionFinder(spec),
        program_(*spec.program),
        names_(spec),
        threads_(spec.pinned_to.size()),
        on_progress_(on_progress),
        end_(spec.end()) {}

  void on_step(const Step& step) override {
    if (++steps_ % steps_between_reports == 0)
      on_progress_(std::min(1.0, static_cast<double>(step.time) / static_cast<double>(end_)));
    last_step_ = {step.time, step.cpu, step.thread};
    Thread& thread = threads_[step.thread];
    if (step.address == none || step.failed) return;
    const bool was_buffered = !thread.buffered_in_release.extract(step.pc).empty();
    if (!only_reads(names_.op_at(step.pc)) && (was_buffered || is_in_release(thread, step.pc))) {
      const auto lock = locks_.find(thread.last_released);
      if (lock != locks_.end() && lock->second.releaser == step.thread)
        lock->second.release_writes.push_back(step);
    } else if (thread.awaited != none) {
      thread.last_look = step;
    }
  }

  void on_buffered(CpuId /*cpu*/, ThreadId id, int pc, LineId /*line*/, Picoseconds /*time*/) override {
    if (is_in_release(threads_[id], pc)) threads_[id].buffered_in_release.insert(pc);
  }

  void on_lock(CpuId cpu, ThreadId id, LockId lock_id, LockEvent event, bool shared,
               Picoseconds time) override {
    HolderPreemptionFinder::on_lock(cpu, id, lock_id, event, shared, time);
    Thread& thread = threads_[id];
    Lock& lock = locks_[lock_id];
    const Act act{time, cpu, id};
    last_lock_event = std::max(last_lock_event, time);
    if (event == LockEvent::wait_begins) {
      thread.awaited = lock_id;
      thread.asked = time;
      thread.acquisitions_before = lock.acquisitions;
      thread.last_look.reset();
      wait_afresh(act, false);
    } else if (event == LockEvent::acquired) {
      if (!lock.holders.empty() && !(shared && lock.is_shared)) contested_ = lock_id;
      thread.awaited = thread.last_released = none;
      lock.holders.push_back(act);
      lock.is_shared = shared;
      ++lock.acquisitions;
    } else if (event == LockEvent::release_begins) {
      thread.last_released = lock_id;
      lock.releaser = id;
      lock.release_writes.clear();
    } else if (event == LockEvent::released) {
      std::erase_if(lock.holders, [&](const Act& holder) { return holder.thread == id; });
      lock.last_release = act;
      for (Thread& waiter : threads_) {
        if (waiter.awaited == lock_id && !waiter.passed_over_by) waiter.passed_over_by = act;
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
  std::vector<Picoseconds> preemptions;

 private:
  struct Act {
    Picoseconds time = 0;
    CpuId cpu = none;
    ThreadId thread = none;
  };
  struct Thread {
    LockId awaited = none;
    Picoseconds asked = 0;  // for its latest lock
    Act waits_from;         // its latest sleep in this wait, or else the wait's start
    bool asks_for_futex = false;
    bool is_asleep = false;
    std::optional<Act> passed_over_by;  // the first release since `waits_from`
    std::int64_t acquisitions_before = 0;
    std::optional<Step> last_look;  // at shared memory, in this wait
    LockId last_released = none;
    std::multiset<int> buffered_in_release;  // stores that have yet to take effect, by pc
  };
  struct Lock {
    std::vector<Act> holders;
    bool is_shared = false;
    std::int64_t acquisitions = 0;
    std::optional<Act> last_release;
    ThreadId releaser = none;  // of the latest release to begin
    std::vector<Step> release_writes;
  };

  // No event marks the end of release(). It is the lock's code that runs before the thread next asks for one.
  [[nodiscard]] bool is_in_release(const Thread& thread, int pc) const {
    constexpr int workload_source = 0;
    return thread.last_released != none && thread.awaited == none &&
           program_.origin[pc].source != workload_source;
  }

  void wait_afresh(const Act& act, bool is_asleep) {
    Thread& thread = threads_[act.thread];
    thread.waits_from = act;
    thread.is_asleep = is_asleep;
    thread.passed_over_by.reset();
  }

  static Fault fault_at(const Act& act, const std::string& title, const std::string& text,
                        const std::vector<Picoseconds>& causes = {}) {
    return {act.time, act.cpu, act.thread, title, text, causes};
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
                    "now in the critical section. The story goes back to where each of them asked for it.",
                    names_.thread(holders.back().thread), names_.lock(contested_),
                    names_.thread(holders.front().thread),
                    spell_duration(std::max<Picoseconds>(0, holders.back().time - holders.front().time))),
        {threads_[holders.front().thread].asked, threads_[holders.back().thread].asked,
         holders.front().time});
  }

  [[nodiscard]] Fault left_behind(const Thread& thread, std::int64_t overtaken) const {
    const Act release = thread.passed_over_by.value_or(thread.waits_from);
    const std::string waiter = names_.thread(thread.waits_from.thread);
    const std::string lock = names_.lock(thread.awaited);
    const std::string opening =
        !thread.passed_over_by
            ? fmt::format("{} waits for {} from here on.", waiter, lock)
            : fmt::format("{} releases {} here, and {} {}, which has been {} for {}.",
                          names_.thread(release.thread), lock,
                          thread.is_asleep ? "does not wake" : "passes over", waiter,
                          thread.is_asleep ? "asleep on a futex" : "waiting",
                          spell_duration(std::max<Picoseconds>(0, release.time - thread.waits_from.time)));
    return fault_at(release, "A waiter is left behind",
                    fmt::format("{} {} never gets the lock, though others take it {} during that wait.",
                                opening, waiter, counted(overtaken, "time")),
                    {thread.waits_from.time});
  }

  [[nodiscard]] Fault stuck(const Thread& waiter) const {
    const Lock& lock = locks_.at(waiter.awaited);
    const std::string name = names_.lock(waiter.awaited);
    if (!lock.holders.empty()) {
      return fault_at(lock.holders.back(), "The lock is never released",
                      fmt::format("{} takes {} here and never releases it, so every waiter waits for ever.",
                                  names_.thread(lock.holders.back().thread), name));
    }
    std::string waiting;
    if (waiter.is_asleep) {
      waiting = " The longest waiter is asleep on a futex, and nothing wakes it.";
    } else if (waiter.last_look) {
      waiting = fmt::format(" The longest waiter last finds that {} is {}.",
                            names_.word(waiter.last_look->address), waiter.last_look->after);
    }
    if (!lock.last_release) {
      return fault_at(waiter.waits_from, "Nobody gets in",
                      fmt::format("{} asks for {}. Nobody holds it, yet no thread ever gets it.{}",
                                  names_.thread(waiter.waits_from.thread), name, waiting));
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
    return fault_at(release, "The lock sticks",
                    fmt::format("{} releases {} here, and no thread ever takes it again. {}{}",
                                names_.thread(release.thread), name, effect, waiting));
  }

  const Program& program_;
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
  Verdict verdict{result.status,          result.reason,  std::nullopt,
                  finder.last_lock_event, finder.found(), finder.preemptions};
  if (result.status != RunStatus::ok) verdict.fault = finder.fault_behind(result);
  return verdict;
}

}  // namespace spinlab::teach
