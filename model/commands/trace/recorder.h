#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "commands/trace/marks.h"
#include "simulation/observer.h"
#include "simulation/run_spec.h"

namespace spinlab {

// Follows a run from its start, and keeps the marks that fall in a window. It ends the run once the window
// has passed or it has `most_marks`.
class Recorder : public Observer {
 public:
  Recorder(const RunSpec& spec, Picoseconds from, Picoseconds to, std::size_t most_marks);

  // A run can end long after its last event.
  void note_result(const RunSpec& spec, const RunResult& result);
  // How far the run got, or the end of the window if that came first.
  [[nodiscard]] Picoseconds end() const;
  // Closes every slice at end(), and returns all marks in order.
  std::vector<Mark> finish();

  void on_start(const LockLedger& ledger) override { ledger_ = &ledger; }
  void on_lock(CpuId cpu, ThreadId thread, LockId lock, LockEvent event, bool shared,
               Picoseconds time) override;
  void on_state(CoreId core, LineId line, LineState state, Picoseconds time) override;
  void on_activity(CpuId cpu, Activity activity, Picoseconds time) override;
  void on_trap(CpuId cpu, ThreadId thread, Trap::Kind kind, Picoseconds time) override;
  void on_switch_in(CpuId cpu, ThreadId thread, Picoseconds time) override;
  void on_switch_out(CpuId cpu, ThreadId thread, SwitchCause cause, Picoseconds time) override;
  [[nodiscard]] bool has_seen_enough(Picoseconds now) const override;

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

  void mark_handoff(CpuId cpu, ThreadId thread, LockId lock, Picoseconds time);
  void show_locks_of(ThreadId thread, Picoseconds time);
  [[nodiscard]] Caption absence_of(ThreadId thread, SwitchCause cause) const;

  void show_cpu(CpuId cpu, Picoseconds time);
  void show_lock(LockId lock, Picoseconds time);
  // From `time` on, the track has these slices open. One that outlasts the slice around it is split there,
  // so slices always nest, in whatever order locks are released.
  void show(TrackId id, const std::vector<Caption>& captions, Picoseconds time);
  void keep_if_inside(const Mark& mark);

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

}  // namespace spinlab
