#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "commands/explain/causes.h"
#include "commands/trace/marks.h"
#include "program/source_lines.h"
#include "simulation/lock_ledger.h"
#include "simulation/observer.h"
#include "simulation/simulate.h"

namespace spinlab {
namespace {

using Group = TrackId::Group;

// By Trap::Kind.
constexpr std::array trap_names{"interrupt",        "system call", "serialised system call",
                                "page fault",       "sleep call",  "I/O call",
                                "sched_yield",      "futex_wait",  "futex_wake",
                                "end of extension", "exit"};
static_assert(trap_names.size() == static_cast<int>(Trap::Kind::exit) + 1);

std::string label_of(SwitchCause cause) {
  return preemption_causes.at(static_cast<int>(cause)).label;
}

class Recorder : public Observer {
 public:
  Recorder(const RunSpec& spec, Picoseconds from, Picoseconds to, std::size_t most_marks)
      : program_(*spec.program),
        from_(from),
        to_(std::min(to, spec.end())),
        most_marks_(most_marks),
        cpus_(spec.machine->cpus.size()),
        last_traps_(spec.pinned_to.size(), Trap::Kind::interrupted) {}

  Recording record(const RunSpec& spec) {
    const RunResult result = simulate(spec, this);
    // A run can end long after its last event.
    if (spec.iterations == 0 && result.window > 0) reached_ = std::max(reached_, spec.warmup + result.window);
    to_ = std::min(reached_, to_);
    for (const auto& track : tracks_) show(track.first, {}, to_);
    std::ranges::sort(marks_);
    return {result, to_, std::move(marks_)};
  }

  void on_start(const LockLedger& ledger) override { ledger_ = &ledger; }

  [[nodiscard]] bool has_seen_enough(Picoseconds now) const override {
    reached_ = std::max(reached_, now);
    return now >= to_ || marks_.size() > most_marks_;
  }

  void on_lock(CpuId cpu, ThreadId thread, LockId lock, LockEvent event, bool, Picoseconds time) override {
    if (event == LockEvent::release_begins) return;
    if (event == LockEvent::acquired) mark_handoff(cpu, thread, lock, time);
    if (event == LockEvent::released) last_releases_[lock] = {thread, cpu, time};
    if (event != LockEvent::wait_begins) show_lock(lock, time);
    show_cpu(cpu, time);
  }

  // A line is drawn in the state of its leading copy. Between two writers it has none, and leaves a gap.
  void on_state(CoreId core, LineId line, LineState state, Picoseconds time) override {
    CoreId& leader = leaders_.try_emplace(line, none).first->second;
    const bool leads = state != LineState::invalid && state != LineState::shared;
    if (!leads && leader != none && leader != core) return;
    leader = leads ? core : CoreId(none);
    std::vector<Caption> captions;
    if (leads) captions.push_back({"state", fmt::format("{} in core {}", state_name(state), core)});
    if (state == LineState::shared) captions.push_back({"state", std::string(state_name(state))});
    // The change is announced in advance, so it does not show how far the run has got.
    const Picoseconds reached = reached_;
    show({Group::line, line}, captions, time);
    reached_ = reached;
  }

  void on_activity(CpuId cpu, Activity activity, Picoseconds time) override {
    cpus_[cpu].activity = activity;
    cpus_[cpu].in_kernel_for = "scheduler";
    show_cpu(cpu, time);
  }

  void on_trap(CpuId cpu, ThreadId thread, Trap::Kind kind, Picoseconds time) override {
    cpus_[cpu].in_kernel_for = trap_names.at(static_cast<int>(kind));
    last_traps_[thread] = kind;
    show_cpu(cpu, time);
  }

  void on_switch_in(CpuId cpu, ThreadId thread, Picoseconds time) override {
    cpus_[cpu].thread = thread;
    show_cpu(cpu, time);
    show({Group::thread, thread}, {}, time);
    show_locks_of(thread, time);
  }

  void on_switch_out(CpuId cpu, ThreadId thread, SwitchCause cause, Picoseconds time) override {
    cpus_[cpu].thread = none;
    cpus_[cpu].in_kernel_for = "scheduler";
    show_cpu(cpu, time);
    show_locks_of(thread, time);
    if (cause != SwitchCause::exited) show({Group::thread, thread}, {absence_of(thread, cause)}, time);
    if (is_preemption(cause)) {
      const char* words = ledger_->account(thread).held.empty() ? "preemption: " : "holder preemption: ";
      keep_if_inside(
          {time / nanosecond, {Group::cpu, cpu}, Mark::innermost, {"preemption", words + label_of(cause)}});
    }
  }

 private:
  struct Track {
    struct OpenSlice {
      Caption caption;
      Nanoseconds since = 0;
    };
    std::vector<OpenSlice> open;  // the outermost first
    Nanoseconds changed = 0;
  };
  struct CpuView {
    ThreadId thread = none;
    Activity activity = Activity::idle;
    const char* in_kernel_for = "scheduler";
  };
  struct Release {
    ThreadId thread = none;
    CpuId cpu = none;
    Picoseconds time = 0;
  };

  void mark_handoff(CpuId cpu, ThreadId thread, LockId lock, Picoseconds time) {
    const Release& release = last_releases_[lock];
    const bool handed_over = release.thread != none && release.thread != thread &&
                             ledger_->lock(lock).holders == 1 &&
                             ledger_->account(thread).waiting_since <= release.time;
    // An arrow starts from the slice around its first moment, which must therefore be inside the old hold.
    const Nanoseconds leaves = std::min(release.time, time) / nanosecond - 1;
    if (handed_over && leaves >= from_ / nanosecond)
      keep_if_inside({time / nanosecond,
                      {Group::cpu, cpu},
                      Mark::innermost,
                      {"hand-off", "hand-off"},
                      leaves,
                      release.cpu});
  }

  [[nodiscard]] Caption absence_of(ThreadId thread, SwitchCause cause) const {
    if (is_preemption(cause)) return {"off-cpu", "preempted: " + label_of(cause)};
    if (cause == SwitchCause::yielded) return {"off-cpu", "yielded"};
    if (last_traps_[thread] == Trap::Kind::wait_for_io) return {"sleep", "wait for I/O"};
    const LockId lock = ledger_->account(thread).waiting_for;
    return {"sleep", lock == none ? "sleep" : "sleep on " + lock_name(program_, lock)};
  }

  void show_locks_of(ThreadId thread, Picoseconds time) {
    for (const LockLedger::Hold& hold : ledger_->account(thread).held) show_lock(hold.lock, time);
  }

  void show_cpu(CpuId cpu, Picoseconds time) {
    const CpuView& view = cpus_[cpu];
    std::vector<Caption> captions;
    if (view.thread != none) {
      const LockLedger::Account& thread = ledger_->account(view.thread);
      captions.push_back({"run", "thread " + std::to_string(view.thread)});
      for (const LockLedger::Hold& hold : thread.held)
        captions.push_back({"hold", "hold " + lock_name(program_, hold.lock)});
      if (thread.waiting_for != none)
        captions.push_back({"spin", "spin on " + lock_name(program_, thread.waiting_for)});
    }
    if (view.activity == Activity::line_wait) captions.push_back({"line", "wait for a line"});
    if (view.activity == Activity::kernel)
      captions.push_back({"kernel", std::string("kernel: ") + view.in_kernel_for});
    if (view.activity == Activity::throttled) captions.push_back({"off-cpu", "throttled by the CPU quota"});
    if (view.activity == Activity::stolen) captions.push_back({"off-cpu", "stolen by the hypervisor"});
    show({Group::cpu, cpu}, captions, time);
  }

  void show_lock(LockId lock, Picoseconds time) {
    const LockLedger::Lock& view = ledger_->lock(lock);
    std::vector<Caption> captions;
    if (view.holders > 0)
      captions.push_back(
          {"hold", view.shared ? "shared hold" : fmt::format("hold by thread {}", view.last_taker)});
    if (view.absent_holders > 0) captions.push_back({"off-cpu", "holder off its CPU"});
    show({Group::lock, lock}, captions, time);
  }

  // From `time` on, the track has these slices open. One that outlasts the slice around it is split there,
  // so slices always nest, in whatever order locks are released.
  void show(TrackId id, const std::vector<Caption>& captions, Picoseconds time) {
    reached_ = std::max(reached_, time);
    Track& track = tracks_[id];
    // Threads' clocks run a little ahead of each other, but a track never goes back.
    track.changed = std::max(track.changed, time / nanosecond);
    std::size_t kept = 0;
    while (kept < std::min(captions.size(), track.open.size()) && captions[kept] == track.open[kept].caption)
      ++kept;

    const Nanoseconds ends = std::min(track.changed, to_ / nanosecond);
    for (std::size_t depth = kept; depth < track.open.size(); ++depth) {
      const Nanoseconds starts = std::max(track.open[depth].since, from_ / nanosecond);
      if (starts < ends)
        marks_.push_back({starts, id, static_cast<int>(depth), track.open[depth].caption, ends});
    }
    track.open.resize(kept);
    for (; kept < captions.size(); ++kept) track.open.push_back({captions[kept], track.changed});
  }

  void keep_if_inside(const Mark& mark) {
    if (mark.time >= from_ / nanosecond && mark.time < to_ / nanosecond) marks_.push_back(mark);
  }

  const Program& program_;
  Picoseconds from_;
  Picoseconds to_;
  std::size_t most_marks_;
  mutable Picoseconds reached_ = 0;  // has_seen_enough is the only news of time passing in a quiet run

  const LockLedger* ledger_ = nullptr;
  std::vector<CpuView> cpus_;
  std::vector<Trap::Kind> last_traps_;  // by thread
  std::map<LockId, Release> last_releases_;
  std::map<LineId, CoreId> leaders_;  // the core whose copy is more than Shared
  std::map<TrackId, Track> tracks_;
  std::vector<Mark> marks_;
};

}  // namespace

Recording record_marks(const RunSpec& spec, Picoseconds from, Picoseconds to, std::size_t most_marks) {
  return Recorder(spec, from, to, most_marks).record(spec);
}

}  // namespace spinlab
