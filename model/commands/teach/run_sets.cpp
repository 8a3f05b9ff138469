#include "commands/teach/run_sets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "experiment/experiment.h"

namespace spinlab::teach {
namespace {

constexpr int most_threads_shown = 32;
constexpr int largest_choice = 4;
constexpr std::size_t most_runs_named = 100;

std::string run_name(const Experiment& experiment, const Point& point) {
  if (point.params.size() == 1 && (point.params[0].key == case_key || is_whole_part(point.params[0].key)))
    return point.params[0].text;
  if (!point.params.empty()) return label_of(point.params);
  const bool has_lock = !point.shared.program->locks.empty();
  for (const PointParam& constant : experiment.constants()) {
    const bool is_named = !constant.text.starts_with('(');
    if (is_named && constant.key == (has_lock ? "lock" : "workload")) return constant.text;
  }
  return "The run";
}

int cpu_count(const RunSpec& spec) {
  return static_cast<int>(cpus_in_use(spec).size());
}

RunSet run_set_of(const Experiment& experiment) {
  RunSet result;
  for (std::size_t index = 0; index < std::min(experiment.size(), most_panels); ++index) {
    const Point point = experiment.point(index);
    if (!point.unsupported.empty())
      throw InputError({}, label_of(point.params) + " cannot run: " + point.unsupported);
    result.names.push_back(run_name(experiment, point));
    result.points.push_back(point);
    const int cpus = cpu_count(point.shared);
    result.cpus = index == 0 || cpus == result.cpus ? cpus : 0;
  }
  return result;
}

const RunSpec* too_large(const RunSet& runs) {
  for (const Point& point : runs.points) {
    if (cpu_count(point.shared) > most_cpus_shown || point.shared.pinned_to.size() > most_threads_shown)
      return &point.shared;
  }
  return nullptr;
}

// The keys that give a run this many CPUs. If its threads outnumber its CPUs, they still will.
std::vector<std::string> resizing(const RunSpec& spec, int cpus) {
  const std::string set_cpus = fmt::format("cpus={}", cpus);
  const std::string set_threads = fmt::format("threads={}", cpus);
  const auto threads = static_cast<int>(spec.pinned_to.size());
  if (threads > cpu_count(spec)) {
    if (threads <= most_threads_shown) return {set_cpus};
    return {set_cpus, fmt::format("threads={}", 2 * cpus)};
  }
  if (spec.pinned_to.front() == none || std::ssize(spec.cpus) < cpus) return {set_cpus, set_threads};
  return {set_threads};
}

Overrides with_sets(Overrides overrides, const std::vector<std::string>& sets) {
  overrides.sets.insert(overrides.sets.end(), sets.begin(), sets.end());
  return overrides;
}

bool sets_key(const Overrides& overrides, const std::string& key) {
  return std::ranges::any_of(overrides.sets,
                             [&](const std::string& set) { return set.starts_with(key + "="); });
}

// The keys that would make the experiment small enough. Those that the user has set stay.
std::vector<std::string> shrinking(const RunSet& runs, const Overrides& overrides) {
  const RunSpec* large = too_large(runs);
  if (large == nullptr) return {};
  std::vector<std::string> sets = resizing(*large, largest_choice);
  std::erase_if(sets,
                [&](const std::string& set) { return sets_key(overrides, set.substr(0, set.find('='))); });
  return sets;
}

// Each replay runs the whole warm-up without fast-forward, and threads that outnumber CPUs get a long one.
std::vector<std::string> shortening(const RunSet& runs, const Node& file, const Overrides& overrides) {
  constexpr Picoseconds longest_default_warmup = 20 * millisecond;
  const RunSpec& spec = runs.points.front().shared;
  const auto is_given = [&](const char* key) {
    return file.find(key) != nullptr || sets_key(overrides, key);
  };
  if (spec.iterations > 0 || spec.warmup <= longest_default_warmup || !spec.events.empty()) return {};
  if (is_given("warmup")) return {};
  if (is_given("duration")) return {"warmup=20ms"};
  return {"warmup=20ms", "duration=100ms"};
}

}  // namespace

std::vector<std::string> run_names(const Node& file) {
  // Even a run that is beyond the first few can be picked with --case.
  const Experiment experiment = Experiment::from_node(file);
  std::vector<std::string> names(std::min(experiment.size(), most_runs_named));
  for (std::size_t index = 0; index < names.size(); ++index)
    names[index] = run_name(experiment, experiment.point(index));
  return names;
}

std::vector<RunSet> choose_runs(const Node& file, const Overrides& given, Lesson& lesson) {
  Experiment experiment = Experiment::from_node(file, given);
  lesson.title = experiment.title();
  lesson.warnings = experiment.warnings();
  const RunSet whole = run_set_of(experiment);
  std::vector<std::string> smaller = shrinking(whole, given);
  for (const std::string& set : shortening(whole, file, given)) smaller.push_back(set);
  const Overrides overrides = with_sets(given, smaller);
  if (!smaller.empty()) {
    experiment = Experiment::from_node(file, overrides);
    lesson.omissions.push_back(
        fmt::format("the experiment is too large to step through, so it is shown with --set {}",
                    fmt::join(smaller, " --set ")));
  }
  RunSet written = run_set_of(experiment);
  written.as_written = true;
  if (too_large(written) != nullptr) {
    throw InputError(
        {}, fmt::format("a lesson can show at most {} CPUs and {} threads; set `threads` or `cpus` lower",
                        most_cpus_shown, most_threads_shown));
  }
  if (experiment.size() > most_panels) {
    lesson.omissions.push_back(
        fmt::format("only the first {} of the {} points are shown; choose with --case or --set", most_panels,
                    experiment.size()));
  }
  std::vector<RunSet> sets{written};
  for (int cpus = 2; cpus <= largest_choice && written.cpus != 0; ++cpus) {
    if (cpus == written.cpus) continue;
    try {
      RunSet other = run_set_of(
          Experiment::from_node(file, with_sets(overrides, resizing(written.points.front().shared, cpus))));
      if (other.cpus == cpus && other.points.size() == written.points.size())
        sets.push_back(std::move(other));
    } catch (const InputError&) {
      continue;  // The machine or the workload rules this size out, so it is not offered.
    }
  }
  std::ranges::sort(sets, {}, &RunSet::cpus);
  return sets;
}

std::vector<Panel> panels_of(const RunSet& runs, const OnProgress& on_progress) {
  double replicas = 0;
  for (const Point& point : runs.points) replicas += static_cast<double>(point.replicas.size());
  double judged = 0;
  std::vector<Panel> panels;
  for (const Point& point : runs.points) {
    Panel& panel = panels.emplace_back(Panel{runs.names[panels.size()]});
    for (const Replica& replica : point.replicas) {
      const RunSpec spec = point.spec(replica);
      Verdict verdict = judge(spec, [&](double done) { on_progress((judged + done) / replicas); });
      ++judged;
      if (verdict.status == RunStatus::unsupported) throw InputError({}, panel.name + ": " + verdict.reason);
      const bool is_first = &replica == &point.replicas.front();
      const bool decides = is_final(verdict.status);
      const bool has_first_preemption =
          !verdict.holder_preemptions.empty() && panel.verdict.holder_preemptions.empty();
      const bool shows_more = !panel.verdict.fault && (verdict.fault || has_first_preemption);
      if (is_first || decides || shows_more) {
        if (!is_first && verdict.fault) verdict.reason += fmt::format(" (in replica {})", replica.number);
        panel.spec = spec;
        panel.verdict = std::move(verdict);
      }
      if (decides || !runs.as_written) break;
    }
  }
  return panels;
}

}  // namespace spinlab::teach
