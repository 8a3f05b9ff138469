#include "commands/search/trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/random.h"
#include "engine/transformed.h"
#include "experiment/loading/key_effects.h"
#include "experiment/window.h"
#include "store/results.h"

namespace spinlab {
namespace {

constexpr std::uint64_t seeds_between_rounds = 1'000;
constexpr double shortfall_of_no_figure = 100;

}  // namespace

Trials::Trials(ExperimentLoader load, Overrides overrides, SearchRequest request)
    : load_(std::move(load)), overrides_(std::move(overrides)), request_(std::move(request)) {
  for (const VariedKey& varied : request_.keys) {
    for (const auto& [flag, texts] :
         {std::pair("--set", overrides_.sets), std::pair("--sweep", overrides_.sweeps)}) {
      const auto has_key = [&, name = flag](const std::string& text) {
        return read_flag(name, text).key == varied.key;
      };
      if (std::ranges::any_of(texts, has_key))
        throw InputError(varied.range.place,
                         fmt::format("{} has both {} and --vary", in_quotes(varied.key), flag));
    }
  }
  overrides_.is_one_of_many = true;
  shape_ = load_some(std::nullopt, 0);
  KeyEffects effects = shape_->key_effects();
  for (std::size_t axis = 0; axis < request_.keys.size(); ++axis) {
    const VariedKey& varied = request_.keys[axis];
    for (int step = 0; step < std::ssize(varied.values) && !varied.is_ordered; ++step)
      effects.add(load_some(axis, step).key_effects());
  }
  for (const double share : {0.0, 1.0}) {
    if (const auto end = try_load(overrides_of(request_.setting_at(share)))) effects.add(end->key_effects());
  }
  refuse_idle_keys(effects);
  for (MetricTest& test : requirements_of(*shape_)) request_.requirements.push_back(std::move(test));
  tests_.insert(tests_.end(), request_.requirements.begin(), request_.requirements.end());
  if (std::ranges::count(shape_->columns(), "seed") > 0)
    throw InputError({},
                     "a search chooses its own seeds, so it cannot sweep `seed`; raise `replicas` instead");
  const Point first = shape_->point(0);
  seed_ = first.shared.seed;
  replicas_ = first.replicas.size();
  std::erase_if(overrides_.sets,
                [](const std::string& text) { return read_flag("--set", text).key == "seed"; });

  for (const MetricTest& test : tests_) {
    if (test.is_relative() && (!shape_->has_baseline() || shape_->size() == 1)) {
      throw InputError(test.place,
                       "there is no speedup without a `baseline`, and another point to compare with it; "
                       "a key that is varied or set cannot be the baseline's");
    }
    check_metric_name(test.metric, *shape_, test.place);
  }
}

// Only the flags' keys, since a file may have been written for more than this search varies.
void Trials::refuse_idle_keys(const KeyEffects& effects) const {
  for (const IdleKey& idle : effects.idle()) {
    const auto varied = std::ranges::find(request_.keys, idle.key, &VariedKey::key);
    if (varied != request_.keys.end()) throw InputError(varied->range.place, idle.cause);
    if (idle.place.is_flag) throw InputError(idle.place, idle.cause);
  }
}

std::optional<Experiment> Trials::try_load(const Overrides& overrides, std::string* refusal) const {
  try {
    return load_(overrides);
  } catch (const InputError& error) {
    if (refusal == nullptr) return std::nullopt;
    *refusal = error.what();
    for (const VariedKey& varied : request_.keys) {
      if (refusal->starts_with("--set " + varied.key + "="))
        refusal->replace(0, refusal->find(' '), "--vary");
    }
    return std::nullopt;
  }
}

// Keys may limit each other, as a least and a most do, so one refusal proves nothing. This tries the middle
// of the ranges, their ends, and then here and there, with one key held at a step if `axis` says so.
Experiment Trials::load_some(std::optional<std::size_t> axis, int step) const {
  constexpr std::array first_shares{0.5, 0.0, 1.0};
  constexpr std::size_t tries = 24;
  Random random(1);
  std::string first_refusal;
  for (std::size_t attempt = 0; attempt < tries; ++attempt) {
    Steps setting = transformed(request_.keys, [&](const VariedKey& varied) {
      return varied.step_nearest(attempt < first_shares.size() ? first_shares[attempt] : random.fraction());
    });
    if (axis) setting[*axis] = step;
    if (auto experiment = try_load(overrides_of(setting), attempt == 0 ? &first_refusal : nullptr))
      return *experiment;
  }
  throw InputError({}, first_refusal);
}

void Trials::start(SavedRuns& saved, const RunOptions& options) {
  saved_ = &saved;
  options_ = options;
}

std::string Trials::plain_title() const {
  return try_load(overrides_).value_or(*shape_).title();
}

PointIndices Trials::all_points() const {
  return points_of(Shard(), shape_->size());
}

int Trials::settings_to_fill_jobs(std::size_t points) const {
  return static_cast<int>(std::max<std::size_t>(1, options_.job_count() / (points * replicas_)));
}

std::uint64_t Trials::seed_of(int round) const {
  return (seed_ + round * seeds_between_rounds) & std::numeric_limits<std::int64_t>::max();
}

std::vector<std::string> Trials::assignments(const Steps& setting) const {
  std::vector<std::string> texts;
  texts.reserve(setting.size());
  for (std::size_t axis = 0; axis < setting.size(); ++axis)
    texts.push_back(request_.keys[axis].key + "=" + request_.keys[axis].values[setting[axis]]);
  return texts;
}

Overrides Trials::overrides_of(const Steps& setting) const {
  Overrides overrides = overrides_;
  for (std::string& text : assignments(setting)) overrides.sets.push_back(std::move(text));
  return overrides;
}

Overrides Trials::overrides_of(const Steps& setting, int round) const {
  Overrides overrides = overrides_of(setting);
  overrides.sets.push_back("seed=" + std::to_string(seed_of(round)));
  return overrides;
}

std::vector<PlannedRun> Trials::sample_runs() const {
  std::vector<PlannedRun> runs;
  for (const double share : {0.125, 0.375, 0.625, 0.875}) {
    const Experiment experiment = try_load(overrides_of(request_.setting_at(share))).value_or(*shape_);
    for (const std::size_t point : all_points())
      runs.push_back({"", [=] { return experiment.point(point); }});
  }
  return runs;
}

PointIndices Trials::with_baselines(const PointIndices& points) const {
  std::set<std::size_t> all(points.begin(), points.end());
  if (std::ranges::any_of(tests_, &MetricTest::is_relative)) {
    for (const std::size_t point : points) all.insert(*shape_->baseline_of(point));
  }
  return {all.begin(), all.end()};
}

void Trials::run_ahead(const std::vector<Steps>& settings, int round, const PointIndices& points) {
  // A built point holds its machine's tables, so only enough are built at once to keep every job busy.
  constexpr std::size_t fills_at_once = 32;
  const std::size_t most = fills_at_once * settings_to_fill_jobs(points.size());
  for (std::size_t first = 0; first < settings.size(); first += most)
    run_together(std::span(settings).subspan(first, std::min(most, settings.size() - first)), round, points);
}

struct Trials::OpenRun {
  Trial* trial;
  Point point;
};

void Trials::run_open(const std::vector<OpenRun>& runs, const RunOptions& options) {
  const auto plan = [](const OpenRun& run) {
    return PlannedRun{run.point.digest, [&run] { return run.point; }};
  };
  saved_->run_missing(transformed(runs, plan), options);
  for (const auto& [trial, point] : runs) trial->points[point.index] = saved_->at(point.digest, point);
}

// Those whose lower bounds leave a test open, each with a longer window, if it may have one.
std::vector<Trials::OpenRun> Trials::lengthened(const std::vector<OpenRun>& runs) const {
  constexpr double factor = 4;
  std::vector<OpenRun> longer;
  for (OpenRun run : runs) {
    const Summary& summary = run.trial->points.at(run.point.index);
    const auto is_open = [&](const MetricTest& test) {
      return summary.is_lower_bound(test.metric) && !test.doubt_at(summary).empty();
    };
    if (std::ranges::none_of(tests_, is_open)) continue;
    const Metrics& metrics = summary.metrics;
    Picoseconds& duration = run.point.shared.duration;
    duration = std::llround(metrics.window_s * second);
    duration = lengthened_window(run.point, factor,
                                 (metrics.requests + metrics.ops) * metrics.window_s / metrics.simulated_s);
    if (duration == 0) continue;
    run.point.digest = Digest().add(run.point.digest).add(std::to_string(duration)).hex();
    run.trial->is_lengthened = true;
    longer.push_back(std::move(run));
  }
  return longer;
}

void Trials::run_together(std::span<const Steps> settings, int round, const PointIndices& points) {
  constexpr int most_lengthenings = 2;
  std::vector<OpenRun> runs;
  for (const Steps& setting : settings) {
    Trial& trial = trials_.try_emplace({setting, round}, Trial{setting, round}).first->second;
    PointIndices missing = with_baselines(points);
    std::erase_if(missing, [&](std::size_t index) { return trial.points.contains(index); });
    if (missing.empty() || !trial.refusal.empty()) continue;
    const std::optional<Experiment> experiment = try_load(overrides_of(setting, round), &trial.refusal);
    if (!experiment) continue;
    for (const std::size_t index : missing) runs.push_back({&trial, experiment->point(index)});
  }

  RunOptions options = options_;
  if (options.on_progress)
    options.on_progress = [&](double done) { options_.on_progress(runs_done_ + done); };
  run_open(runs, options);
  runs_done_ += static_cast<double>(runs.size());
  options.on_progress = nullptr;
  for (int attempt = 0; attempt < most_lengthenings; ++attempt) {
    runs = lengthened(runs);
    run_open(runs, options);
  }
  for (const Steps& setting : settings) {
    auto& own = trials_.at({setting, round}).points;
    for (auto& [index, summary] : own) {
      const auto baseline = shape_->baseline_of(index);
      if (baseline && own.contains(*baseline)) compare_with_baseline(summary, own.at(*baseline));
    }
  }
}

std::vector<const Trial*> Trials::run(const std::vector<Steps>& settings, int round,
                                      const PointIndices& points) {
  run_ahead(settings, round, points);
  std::vector<const Trial*> trials;
  for (const Steps& setting : settings) {
    const Trial& trial = *trials.emplace_back(&trials_.at({setting, round}));
    if (!trial.refusal.empty()) {
      refused_.emplace(setting, trial.refusal);
      continue;
    }
    for (const std::size_t point : with_baselines(points)) used_.emplace(setting, round, point);
  }
  return trials;
}

const Trial& Trials::run(const Steps& setting, int round, const PointIndices& points) {
  return *run(std::vector<Steps>{setting}, round, points)[0];
}

Found Trials::minimise(Minimisation problem, const PointIndices& points,
                       const std::function<double(const Trial&)>& loss) {
  for (const VariedKey& varied : request_.keys) {
    problem.sizes.push_back(static_cast<int>(varied.values.size()));
    problem.unordered.push_back(!varied.is_ordered);
  }
  problem.batch = settings_to_fill_jobs(points.size());
  Found found = spinlab::minimise(problem, [&](const std::vector<Steps>& settings) {
    run_ahead(settings, 0, points);
    return transformed(settings, [&](const Steps& setting) {
      const Trial& trial = trials_.at({setting, 0});
      return trial.refusal.empty() ? loss(trial) : no_value;
    });
  });
  for (const auto& seen : found.seen) run(seen.first, 0, points);
  return found;
}

// Why the point lacks a sound figure for some goal or requirement, or nothing if it has them all.
std::string Trials::why_unmeasured(const Trial& trial, std::size_t index) const {
  const Summary& point = trial.points.at(index);
  if (point.status != RunStatus::ok)
    return fmt::format("{}the status is {}: {}", at_point(point), name_of(point.status), point.reason);
  if (std::string doubt = doubt_about(trial, {index}); !doubt.empty()) return doubt;
  for (const MetricTest& test : tests_) {
    if (applies(test, index) && std::isnan(test.value_at(point)))
      return at_point(point) + "there is no " + test.metric;
  }
  return "";
}

Shortfall Trials::shortfall(const Trial& trial, const PointIndices& points) const {
  constexpr double least = 1e-6;  // for a strict inequality that is missed by nothing
  Shortfall total;
  const auto add = [&](double size, const std::string& why) {
    total = {total.size + size, total.size > 0 ? total.why : why};
  };
  for (const std::size_t index : points) {
    if (const std::string why = why_unmeasured(trial, index); !why.empty()) {
      add(shortfall_of_no_figure, why);
      continue;
    }
    const Summary& point = trial.points.at(index);
    for (const MetricTest& test : request_.requirements) {
      if (applies(test, index) && !test.holds_at(point))
        add(std::max(least, std::abs(test.excess_at(point))), test.miss_at(point));
    }
  }
  return total;
}

std::string Trials::doubt_about(const Trial& trial, const PointIndices& points) const {
  for (const std::size_t index : points) {
    const Summary& point = trial.points.at(index);
    for (const MetricTest& test : tests_) {
      const std::string doubt = applies(test, index) ? test.doubt_at(point) : "";
      if (!doubt.empty()) return at_point(point) + doubt;
    }
  }
  return "";
}

std::vector<std::pair<const Trial*, std::size_t>> Trials::used() const {
  return transformed(used_, [&](const auto& run) {
    const auto& [setting, round, point] = run;
    return std::pair(&trials_.at({setting, round}), point);
  });
}

std::size_t Trials::settings_used() const {
  std::set<Steps> settings;
  for (const auto& run : used_) settings.insert(std::get<Steps>(run));
  return settings.size();
}

}  // namespace spinlab
