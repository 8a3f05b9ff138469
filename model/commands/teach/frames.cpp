#include <algorithm>
#include <utility>

#include "commands/teach/stepped_runs.h"

namespace spinlab::teach {
namespace {

constexpr std::size_t most_remarks_at_once = 2;

Role role_of(const RunState& run, CpuId id, Detail detail) {
  const RunState::Cpu& cpu = run.cpu(id);
  if (cpu.thread == none) return cpu.activity == Activity::kernel ? Role::kernel : Role::idle;
  const bool stalled = detail == Detail::caches && cpu.stalled;
  const bool asleep = detail == Detail::caches && cpu.asleep;
  if (cpu.activity == Activity::kernel && !run.is_holder(cpu.thread)) return Role::kernel;
  if (run.is_waiting(cpu.thread)) return asleep ? Role::asleep : Role::waiting;
  if (run.is_holder(cpu.thread)) return stalled ? Role::holder_stalled : Role::holding;
  if (asleep) return Role::asleep;
  return stalled ? Role::stalled : Role::working;
}

// Null unless the thread is among Frame::sleeping.
const char* how_asleep(const RunState::Thread& thread) {
  if (!thread.has_left_cpu) return nullptr;
  if (thread.last_trap == Trap::Kind::futex_wait) return "on a futex";
  if (thread.last_trap == Trap::Kind::sleep) return "for a time";
  return thread.last_trap == Trap::Kind::sched_yield ? "has yielded" : nullptr;
}

class FrameRecorder {
 public:
  FrameRecorder(Panel& panel, const Scope& scope, const std::vector<Picoseconds>& times)
      : panel_(panel),
        scope_(scope),
        times_(times),
        names_(panel.spec),
        run_(panel.spec),
        narrator_(names_, run_, scope.detail) {
    panel.spans.resize(panel.cpus.size());
  }

  bool see(const Event& event) {
    if (event.time > scope_.until) return false;
    if (event.time != now_) close_instant(event.time);
    if (event.time < scope_.from) {
      run_.apply(event);
      run_.reset_counts();
    } else {
      std::optional<Remark> remark = narrator_.describe(event);
      if (remark && scope_.tells(event.time) &&
          (remark->weight != Remark::Weight::repeated || is_featured(remark->cpu)))
        remarks_.push_back(std::move(*remark));
      run_.apply(event);
    }
    const auto* message = std::get_if<Sent>(&event.what);
    if (message != nullptr && scope_.detail == Detail::caches &&
        scope_.next_told(message->departs) <= message->arrives)
      panel_.messages.push_back(*message);
    return true;
  }

  // Everything at the present time has been seen, and nothing more happens until `next`.
  void close_instant(Picoseconds next) {
    if (next > scope_.next_told(now_)) extend_spans();
    while (panel_.frames.size() < times_.size() && times_[panel_.frames.size()] < next) {
      panel_.frames.push_back(frame_at(times_[panel_.frames.size()]));
    }
    now_ = next;
  }

 private:
  // Whether a chapter could be about this CPU at this instant.
  [[nodiscard]] bool is_featured(CpuId cpu) const {
    return std::ranges::any_of(panel_.moments, [&](const auto& found) {
      return found.second.time == now_ && found.second.cpu == cpu;
    });
  }

  void extend_spans() {
    for (std::size_t row = 0; row < panel_.cpus.size(); ++row) {
      const CpuId cpu = panel_.cpus[row];
      const Span span{scope_.next_told(now_), role_of(run_, cpu, scope_.detail), run_.cpu(cpu).thread};
      std::vector<Span>& spans = panel_.spans[row];
      if (spans.empty() || spans.back().role != span.role || spans.back().thread != span.thread)
        spans.push_back(span);
    }
  }

  [[nodiscard]] CpuView view_of(CpuId cpu) const {
    CpuView view{run_.cpu(cpu).thread, role_of(run_, cpu, scope_.detail)};
    if (view.thread != none && run_.thread(view.thread).pc != none &&
        run_.cpu(cpu).activity != Activity::kernel) {
      view.line = panel_.spec.program->origin[run_.thread(view.thread).pc];
    }
    for (const LineId line : panel_.lines) view.copies.push_back(run_.copy(names_.core_of(cpu), line));
    return view;
  }

  Frame frame_at(Picoseconds time) {
    keep_best(remarks_, most_remarks_at_once, [](const Remark& remark) { return remark.weight; });
    Frame frame{.counts = run_.counts(), .remarks = std::exchange(remarks_, {})};
    for (const CpuId cpu : panel_.cpus) frame.cpus.push_back(view_of(cpu));
    for (const ShownWord& word : panel_.words) frame.values.push_back(run_.word(word.address));
    for (const LineId line : panel_.lines) {
      const RunState::Home& home = run_.home(line);
      if (home.free_at > time) frame.home.push_back({home.latest, true});
      for (const Request& request : home.queue) frame.home.push_back({request, false});
    }
    for (ThreadId id = 0; id < run_.thread_count(); ++id) {
      if (run_.thread(id).preempted)
        frame.preempted.push_back({id, run_.is_holder(id) ? "holds the lock" : ""});
      if (const char* how = how_asleep(run_.thread(id))) frame.sleeping.push_back({id, how});
    }
    return frame;
  }

  Panel& panel_;
  const Scope& scope_;
  const std::vector<Picoseconds>& times_;
  Names names_;
  RunState run_;
  Narrator narrator_;
  Picoseconds now_ = 0;
  std::vector<Remark> remarks_;
};

}  // namespace

void record_frames(Panel& panel, const Scope& scope, const std::vector<Picoseconds>& times) {
  FrameRecorder recorder(panel, scope, times);
  replay(panel.spec, scope.fast_forward, [&](const Event& event) { return recorder.see(event); });
  recorder.close_instant(never);
}

}  // namespace spinlab::teach
