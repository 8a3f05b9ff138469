#include "simulation/meter.h"

namespace spinlab {

Meter::Meter(const RunSpec& spec) : opens_(spec.iterations > 0 ? 0 : spec.warmup), closes_(spec.end()) {
  totals_.ops_by_thread.resize(spec.pinned_to.size());
  totals_.role_by_thread.resize(spec.pinned_to.size(), none);
  totals_.roles.resize(spec.program->roles.size());
  totals_.counters.resize(spec.program->counters.size());
  totals_.timers.resize(spec.program->timers.size());
  totals_.timeline.resize(timeline_slices);
  totals_.timeline_step =
      spec.iterations > 0 ? nanosecond : std::max<Picoseconds>(1, (spec.duration - 1) / timeline_slices + 1);
  totals_.locks.resize(spec.program->locks.size());
  totals_.lines.resize(spec.program->line_count());
  totals_.instruction_time.resize(spec.program->code.size());
}

// The length of a run of `iterations` is not known in advance.
void Meter::widen_timeline() {
  std::vector<std::uint64_t>& slices = totals_.timeline;
  for (int slice = 0; slice < timeline_slices; ++slice) {
    slices[slice] = slice < timeline_slices / 2 ? slices[2 * slice] + slices[2 * slice + 1] : 0;
  }
  totals_.timeline_step *= 2;
}

RunResult Meter::read(Picoseconds now) const {
  RunResult result = totals_;
  for (const LineResult& line : result.lines) result.requests += line.requests;
  result.window = clip(now) - opens_;
  result.timeline.resize(std::min<Picoseconds>(timeline_slices, result.window / result.timeline_step + 1));
  return result;
}

}  // namespace spinlab
