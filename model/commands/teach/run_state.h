#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <vector>

#include "commands/teach/events.h"
#include "program/shared_memory.h"
#include "simulation/lock_ledger.h"

namespace spinlab::teach {

struct Counts {
  std::int64_t operations = 0;
  std::int64_t requests = 0;
  std::int64_t hits = 0;
  std::int64_t failed_exclusives = 0;
  std::int64_t holder_preemptions = 0;
};

// What a run looks like at one instant, kept up to date from its events alone.
class RunState {
 public:
  struct Thread {
    int pc = none;  // of its last timed instruction
    bool preempted = false;
    bool has_left_cpu = false;  // of its own accord
    Trap::Kind last_trap = Trap::Kind::interrupted;
    std::deque<Buffered> stores;  // that have not taken effect, oldest first
    LineId monitored = none;      // by its last load-exclusive, until the store
  };

  struct Cpu {
    ThreadId thread = none;
    Activity activity = Activity::idle;
    bool stalled = false;  // waiting for a line
    LineId awaited_line = none;
    std::set<LineId> asked_for;  // and not used since
    bool asleep = false;         // in WFE
  };

  struct Home {
    std::vector<Request> queue;  // in order of arrival
    Request latest;
    Picoseconds free_at = 0;  // `latest` is being served until then
  };

  explicit RunState(const RunSpec& spec);

  void apply(const Event& event);
  void reset_counts() { counts_ = {}; }

  [[nodiscard]] const Thread& thread(ThreadId id) const { return threads_[id]; }
  [[nodiscard]] int thread_count() const { return static_cast<int>(threads_.size()); }
  [[nodiscard]] const Cpu& cpu(CpuId id) const { return cpus_[id]; }
  [[nodiscard]] const Home& home(LineId line) const { return homes_[line]; }
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] Word word(int address) const { return memory_.read(address, word_bytes); }
  [[nodiscard]] LineState copy(CoreId core, LineId line) const { return copies_[line * core_count_ + core]; }
  [[nodiscard]] int copy_count(LineId line) const;
  // Whether the step is a buffered store taking effect, after its thread has moved on.
  [[nodiscard]] bool is_from_buffer(const Step& step) const;

  [[nodiscard]] LockId awaited_by(ThreadId id) const { return locks_.account(id).waiting_for; }
  // The lock that the thread took last, of those that it holds, or `none`.
  [[nodiscard]] LockId held_by(ThreadId id) const;
  [[nodiscard]] bool holds(ThreadId id, LockId lock) const { return locks_.holds(id, lock); }
  [[nodiscard]] bool is_waiting(ThreadId id) const { return awaited_by(id) != none; }
  [[nodiscard]] bool is_holder(ThreadId id) const { return held_by(id) != none; }
  [[nodiscard]] bool is_releasing(ThreadId id) const { return locks_.account(id).releasing != none; }
  // Threads that wait for this lock, and are on a CPU.
  [[nodiscard]] int running_waiters(LockId lock) const;
  // The same, for all the locks that this thread holds.
  [[nodiscard]] int waiters_behind(ThreadId holder) const;

 private:
  void on(const auto& /*other*/) {}
  void on(const Step& step);
  void on(const Missed& miss);
  void on(const Buffered& store);
  void on(const Issued& request);
  void on(const Queued& request) { homes_[request.line].queue.push_back(request); }
  void on(const Served& turn);
  void on(const CopyChanged& change) { copies_[change.line * core_count_ + change.core] = change.state; }
  void on(const OperationDone&) { ++counts_.operations; }
  void on(const LockChanged& change);
  void on(const ActivityChanged& change) { cpus_[change.cpu].activity = change.activity; }
  void on(const Trapped& trap);
  void on(const SwitchedIn& change);
  void on(const SwitchedOut& change);

  const Program& program_;
  std::size_t core_count_;
  SharedMemory memory_;
  std::vector<LineState> copies_;
  std::vector<Home> homes_;
  std::vector<Cpu> cpus_;
  std::vector<Thread> threads_;
  Counts counts_;
  Picoseconds now_ = 0;
  // The run's own ledger is ahead of the story's clock, so this one is given the same events in order of
  // time.
  Meter meter_;
  RecentEvents recent_;
  LockLedger locks_;
};

}  // namespace spinlab::teach
