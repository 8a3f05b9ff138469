#include "commands/teach/scope.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "commands/teach/stepped_runs.h"

namespace spinlab::teach {
namespace {

Detail natural_detail(const RunSpec& spec) {
  return spec.pinned_to.size() > cpus_in_use(spec).size() || !spec.events.empty() ? Detail::threads
                                                                                  : Detail::caches;
}

// Every run's fault, and what led to it.
std::set<Picoseconds> instants_of_faults(const std::vector<Panel>& panels) {
  std::set<Picoseconds> instants;
  for (const Panel& panel : panels) {
    if (const std::optional<Fault>& fault = panel.verdict.fault) {
      instants.insert(fault->act.time);
      instants.insert(fault->causes.begin(), fault->causes.end());
    }
  }
  return instants;
}

Picoseconds first_scripted_event(const std::vector<Panel>& panels) {
  Picoseconds first = never;
  for (const Panel& panel : panels) {
    for (const ScriptedPreemption& event : panel.spec.events) {
      if (event.at <= panel.verdict.last_lock_event) first = std::min(first, event.at);
    }
  }
  return first;
}

// The stretch that tells of a holder's preemption, from its taking the lock until a little after its release.
Gap stretch_of(const HolderPreemption& preemption, Picoseconds lead) {
  constexpr Picoseconds aftermath = 200 * microsecond;
  return {std::max(preemption.acquired, preemption.time - 4 * lead),
          preemption.released == never ? never : preemption.released + aftermath};
}

// The clearest is in the run that has most of them. No other holder of any run is away at the time, it comes
// in a page fault, and waiters then fill every CPU, where there were none before. The other runs preempt a
// thread soon after, so that the two can be compared.
std::optional<HolderPreemption> featured_preemption(const std::vector<Panel>& panels, Picoseconds lead) {
  const auto count_in = [](const Panel& panel) { return panel.verdict.holder_preemptions.size(); };
  const Panel& worst = *std::ranges::max_element(panels, {}, count_in);
  const auto is_alone = [&](const HolderPreemption& preemption) {
    const Gap stretch = stretch_of(preemption, lead);
    const auto overlaps = [&](const HolderPreemption& other) {
      return &other != &preemption && other.time <= stretch.until &&
             stretch_of(other, lead).until >= stretch.from;
    };
    return std::ranges::none_of(panels, [&](const Panel& panel) {
      return std::ranges::any_of(panel.verdict.holder_preemptions, overlaps);
    });
  };
  const auto has_counterparts = [&](const HolderPreemption& preemption) {
    const Picoseconds soon = std::min(stretch_of(preemption, lead).until, preemption.time + 2 * millisecond);
    return std::ranges::all_of(panels, [&](const Panel& panel) {
      const auto next = std::ranges::lower_bound(panel.verdict.preemptions, preemption.time);
      return &panel == &worst || (next != panel.verdict.preemptions.end() && *next < soon);
    });
  };
  const auto clarity = [&](const HolderPreemption& preemption) {
    return std::tuple(preemption.in_fault, is_alone(preemption),
                      std::min(preemption.waiters, worst.spec.cpus.size()), has_counterparts(preemption),
                      !preemption.was_contended);
  };
  if (count_in(worst) == 0) return std::nullopt;
  return *std::ranges::max_element(worst.verdict.holder_preemptions, {}, clarity);
}

std::vector<Gap> gaps_between(const std::set<Picoseconds>& instants, Picoseconds margin) {
  std::vector<Gap> gaps;
  Picoseconds previous = *instants.begin();
  for (const Picoseconds instant : instants) {
    if (instant - previous > 4 * margin) gaps.push_back({previous + margin, instant - margin});
    previous = instant;
  }
  return gaps;
}

}  // namespace

Picoseconds Scope::next_told(Picoseconds time) const {
  for (const Gap& gap : gaps) {
    if (time > gap.from && time < gap.until) return gap.until;
  }
  return std::max(time, from);
}

Scope scope_of(const std::vector<Panel>& panels, const Window& window) {
  Scope scope{.until = never};
  Picoseconds end = 0;
  for (const Panel& panel : panels) {
    scope.detail = std::max(scope.detail, natural_detail(panel.spec));
    end = std::max(end, panel.spec.end());
    if (panel.spec.iterations == 0) scope.from = std::max(scope.from, panel.spec.warmup);
  }
  scope.detail = window.detail.value_or(scope.detail);
  scope.fast_forward = scope.detail == Detail::threads && !window.counts_hits;
  scope.most_steps = window.length ? most_steps_of_a_run : usual_steps_of_a_run;

  const Picoseconds lead = scope.lead();
  const auto just_before = [&](Picoseconds time) {
    return std::max<Picoseconds>(0, time - std::min(lead, window.length.value_or(never) / 2));
  };
  const std::set<Picoseconds> faults = instants_of_faults(panels);
  const Picoseconds scripted = first_scripted_event(panels);
  const std::optional<HolderPreemption> preemption = featured_preemption(panels, lead);
  if (window.from) {
    scope.from = *window.from;
  } else if (!faults.empty()) {
    scope.from = just_before(*faults.begin());
    scope.gaps = gaps_between(faults, lead);
    scope.must_reach = *faults.rbegin();
    // A stuck run would otherwise be replayed, with nothing to tell, until the watchdog ends it.
    scope.until = scope.must_reach + 4 * lead;
  } else if (scripted != never) {
    scope.from = just_before(scripted);
  } else if (preemption && scope.detail == Detail::threads && !window.length) {
    const Gap stretch = stretch_of(*preemption, lead);
    scope.from = just_before(stretch.from);
    scope.until = stretch.until;
    scope.must_reach = preemption->time;
    scope.most_steps *= 2;
  }
  if (window.length) scope.until = std::max(std::min(scope.from + *window.length, end), scope.must_reach);
  return scope;
}

}  // namespace spinlab::teach
