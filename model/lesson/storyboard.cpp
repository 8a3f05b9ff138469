#include "lesson/storyboard.h"

#include <algorithm>
#include <set>

#include "lesson/filming.h"
#include "settings/input_error.h"
#include "simulation/simulate.h"

namespace spinlab::teach {
namespace {

class LastLockEvent : public Observer {
 public:
  void on_lock(CpuId, ThreadId, LockId, LockEvent, bool, Picoseconds time) override { time_ = time; }
  [[nodiscard]] Picoseconds time() const { return time_; }

 private:
  Picoseconds time_ = 0;
};

Detail natural_detail(const RunSpec& spec) {
  return spec.pinned_to.size() > cpus_in_use(spec).size() || !spec.events.empty() ? Detail::threads
                                                                                  : Detail::caches;
}

// Runs every panel to its end, to learn whether it fails. The earliest trouble is the best place to start.
Picoseconds judge_runs(std::vector<Panel>& panels, Detail detail) {
  const Picoseconds lead = detail == Detail::caches ? 300 * nanosecond : 20 * microsecond;
  Picoseconds failure = never;
  Picoseconds scripted = never;
  Picoseconds warm = 0;
  for (Panel& panel : panels) {
    LastLockEvent last;
    const RunResult result = simulate(panel.spec, &last);
    if (result.status == RunStatus::unsupported) throw InputError({}, panel.name + ": " + result.reason);
    panel.status = result.status;
    panel.failure = result.reason;
    if (result.status != RunStatus::ok) failure = std::min(failure, last.time());
    for (const ScriptedPreemption& event : panel.spec.events) {
      if (event.at <= last.time()) scripted = std::min(scripted, event.at);
    }
    if (panel.spec.iterations == 0) warm = std::max(warm, panel.spec.warmup);
  }
  const Picoseconds trouble = failure != never ? failure : scripted;
  return trouble == never ? warm : std::max<Picoseconds>(0, trouble - lead);
}

// A first showing of one run: when it has something to say, up to `most_steps` times.
struct Survey {
  std::vector<Picoseconds> times;
  bool cut_short = false;
};

Survey survey(const RunSpec& spec, const Take& take, std::size_t most_steps) {
  const Cast cast(spec);
  Scene scene(spec);
  Narrator narrator(cast, scene, take.detail);
  Survey result;
  replay(spec, [&](const Event& event) {
    if (event.time > take.until) return false;
    const bool is_new = result.times.empty() || result.times.back() != event.time;
    const std::optional<Remark> remark = event.time >= take.from ? narrator.describe(event) : std::nullopt;
    if (remark && remark->weight != Remark::Weight::repeated && is_new) {
      result.cut_short = result.times.size() == most_steps;
      if (!result.cut_short) result.times.push_back(event.time);
    }
    scene.apply(event);
    return !result.cut_short;
  });
  return result;
}

}  // namespace

Picoseconds end_of(const std::vector<Panel>& panels) {
  Picoseconds end = 0;
  for (const Panel& panel : panels)
    end = std::max(end, panel.spec.iterations > 0 ? never : panel.spec.warmup + panel.spec.duration);
  return end;
}

std::size_t Storyboard::step_at(Picoseconds time) const {
  return std::upper_bound(times.begin() + 1, times.end(), time) - times.begin() - 1;
}

std::string Storyboard::clock(std::size_t step) const {
  const Picoseconds time = times[step];
  if (detail == Detail::caches) return spell_whole(time / nanosecond) + " ns";
  return spell_whole(time / microsecond) + "." + std::to_string(10 * time / microsecond % 10) + " µs";
}

Storyboard make_storyboard(std::vector<Panel> panels, const Window& window) {
  Take take;
  for (const Panel& panel : panels) take.detail = std::max(take.detail, natural_detail(panel.spec));
  take.detail = window.detail.value_or(take.detail);
  take.from = window.from.value_or(judge_runs(panels, take.detail));
  take.until = window.length ? std::min(take.from + *window.length, end_of(panels)) : never;

  std::set<Picoseconds> times{take.from};
  for (const Panel& panel : panels) {
    const Survey found = survey(panel.spec, take, window.length ? most_steps_of_a_run : usual_steps_of_a_run);
    times.insert(found.times.begin(), found.times.end());
    if (found.cut_short) take.until = found.times.back();
  }
  if (take.until == never) take.until = *times.rbegin();
  times.erase(times.upper_bound(take.until), times.end());
  times.insert(take.until);

  for (Panel& panel : panels) {
    scout(panel, take);
    for (const std::optional<Moment>& moment : panel.moments) {
      if (moment) times.insert({moment->begins, moment->time, moment->ends});
    }
  }
  Storyboard board{take.detail, {times.begin(), times.end()}, std::move(panels)};
  for (Panel& panel : board.panels) film(panel, take, board.times);
  return board;
}

}  // namespace spinlab::teach
