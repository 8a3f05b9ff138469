#include "commands/search/trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/random.h"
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
  shape_ = load_some(std::nullopt, 0);
  for (std::size_t axis = 0; axis < request_.keys.size(); ++axis) {
    const VariedKey& varied = request_.keys[axis];
    for (int step = 0; step < std::ssize(varied.values) && !varied.is_ordered; ++step)
      (void)load_some(axis, step);
  }
  if (std::ranges::count(shape_->columns(), "seed") > 0)
    throw InputError({},
                     "a search chooses its own seeds, so it cannot sweep `seed`; raise `replicas` instead");
  const Point first = shape_->point(0);
  seed_ = first.shared.seed;
  replicas_ = first.replicas.size();
  std::erase_if(overrides_.sets,
                [](const std::string& text) { return read_flag("--set", text).key == "seed"; });

  for (const MetricTest& test : tests()) {
    if (test.is_relative() && (!shape_->has_baseline() || shape_->size() == 1)) {
      throw InputError(test.place,
                       "there is no speedup without a `baseline`, and another point to compare with it; "
                       "a key that is varied or set cannot be the baseline's");
    }
    check_metric_name(test.metric, *shape_, test.place);
  }
}

std::vector<MetricTest> Trials::tests() const {
  std::vector<MetricTest> all = request_.goals;
  all.insert(all.end(), request_.requirements.begin(), request_.requirements.end());
  return all;
}

std::optional<Experiment> Trials::try_load(const Overrides& overrides, std::string& refusal) const {
  try {
    return load_(overrides);
  } catch (const InputError& error) {
    refusal = error.what();
    for (const VariedKey& varied : request_.keys) {
      const std::string as_set = "--set " + varied.key + "=";
      if (refusal.starts_with(as_set)) refusal.replace(0, as_set.size(), "--vary " + varied.key + "=");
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
    Steps setting;
    setting.reserve(request_.keys.size());
    for (const VariedKey& varied : request_.keys)
      setting.push_back(
          varied.step_nearest(attempt < first_shares.size() ? first_shares[attempt] : random.fraction()));
    if (axis) setting[*axis] = step;
    std::string refusal;
    if (auto experiment = try_load(overrides_of(setting), refusal)) return *experiment;
    if (attempt == 0) first_refusal = refusal;
  }
  throw InputError({}, first_refusal);
}

void Trials::start(SavedRuns& saved, const RunOptions& options) {
  saved_ = &saved;
  options_ = options;
}

PointIndices Trials::all_points() const {
  return points_of(Shard(), shape_->size());
}

int Trials::settings_to_fill_jobs(std::size_t points) const {
  const std::size_t jobs = options_.jobs > 0 ? options_.jobs : usable_cpus();
  return static_cast<int>(std::max<std::size_t>(1, jobs / (points * replicas_)));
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
    const Steps setting = request_.setting_at(share);
    std::string refusal;
    const Experiment experiment = try_load(overrides_of(setting), refusal).value_or(*shape_);
    for (const std::size_t point : all_points())
      runs.push_back({"", [=] { return experiment.point(point); }});
  }
  return runs;
}

PointIndices Trials::with_baselines(const PointIndices& points) const {
  std::set<std::size_t> all(points.begin(), points.end());
  if (std::ranges::any_of(tests(), &MetricTest::is_relative)) {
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

void Trials::run_together(std::span<const Steps> settings, int round, const PointIndices& points) {
  std::vector<PlannedRun> runs;
  std::vector<Summary*> summaries;
  for (const Steps& setting : settings) {
    Trial& trial = trials_.try_emplace({setting, round}, Trial{setting, round}).first->second;
    PointIndices missing = with_baselines(points);
    std::erase_if(missing, [&](std::size_t index) { return trial.points.contains(index); });
    if (missing.empty() || !trial.refusal.empty()) continue;
    const std::optional<Experiment> experiment = try_load(overrides_of(setting, round), trial.refusal);
    if (!experiment) continue;
    for (const std::size_t index : missing) {
      const Point point = experiment->point(index);
      runs.push_back({point.digest, [point] { return Point(point); }});
      summaries.push_back(&(trial.points[index] = {.index = index, .params = point.params}));
    }
  }

  RunOptions options = options_;
  if (options.on_progress)
    options.on_progress = [&](double done) { options_.on_progress(runs_done_ + done); };
  saved_->run_missing(runs, options);
  runs_done_ += static_cast<double>(runs.size());

  for (std::size_t i = 0; i < runs.size(); ++i) {
    Summary summary = saved_->at(runs[i].digest);
    summary.index = summaries[i]->index;
    summary.params = std::move(summaries[i]->params);
    *summaries[i] = std::move(summary);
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
      refused_.insert(setting);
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
    std::vector<double> losses;
    for (const Steps& setting : settings) {
      const Trial& trial = trials_.at({setting, 0});
      losses.push_back(trial.refusal.empty() ? loss(trial) : no_value);
    }
    return losses;
  });
  for (const auto& seen : found.seen) run(seen.first, 0, points);
  return found;
}

double Trials::shortfall(const Trial& trial, const PointIndices& points) const {
  constexpr double least = 1e-6;  // for a strict inequality that is missed by nothing
  double total = 0;
  for (const std::size_t index : points) {
    const Summary& point = trial.points.at(index);
    const auto lacks_figure = [&](const MetricTest& test) {
      return applies(test, index) && std::isnan(test.value_at(point));
    };
    if (point.status != RunStatus::ok || std::ranges::any_of(tests(), lacks_figure)) {
      total += shortfall_of_no_figure;
      continue;
    }
    for (const MetricTest& test : request_.requirements) {
      if (applies(test, index) && !test.holds_at(point))
        total += std::max(least, std::abs(test.excess_at(point)));
    }
  }
  return total;
}

std::string Trials::why_short(const Trial& trial, const PointIndices& points) const {
  for (const std::size_t index : points) {
    const Summary& point = trial.points.at(index);
    const std::string where = at_point(point);
    if (point.status != RunStatus::ok)
      return fmt::format("{}the status is {}: {}", where, name_of(point.status), point.reason);
    for (const MetricTest& test : tests()) {
      if (applies(test, index) && std::isnan(test.value_at(point)))
        return where + "there is no " + test.metric;
    }
    for (const MetricTest& test : request_.requirements) {
      if (applies(test, index) && !test.holds_at(point)) return test.miss_at(point);
    }
  }
  return "";
}

std::size_t Trials::settings_used() const {
  std::set<Steps> settings;
  for (const auto& run : used_) settings.insert(std::get<Steps>(run));
  return settings.size();
}

}  // namespace spinlab
