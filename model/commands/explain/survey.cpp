#include "commands/explain/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "output/text_table.h"

namespace spinlab {
namespace {

// "The run is", "1 of the 8 points is" or "3 of the 8 points are".
std::string how_many(std::size_t count, std::size_t total, const char* singular, const char* plural) {
  const std::string subject = total == 1 ? "The run" : fmt::format("{} of the {} points", count, total);
  return subject + " " + (count == 1 ? singular : plural);
}

std::string at(const Summary& point) {
  return point.params.empty() ? "" : " at " + label_of(point.params);
}

bool differ(const Summary& slow, const Summary& fast) {
  if (slow.metrics.ops == 0) return fast.metrics.ops > 0;
  return exceeds_intervals(fast.metrics.ops_per_s - slow.metrics.ops_per_s, slow.metrics.ops_per_s_ci95,
                           fast.metrics.ops_per_s_ci95);
}

}  // namespace

bool is_number(const PointParam& param) {
  return !param.literal.empty() && param.literal.find_first_of("-0123456789") == 0;
}

void Survey::Range::add(std::size_t index, double value, double noise) {
  if (std::isnan(value)) return;
  if (count == 0 || value < low) std::tie(low, lowest, low_noise) = std::tuple(value, index, noise);
  if (count == 0 || value >= high) std::tie(high, highest, high_noise) = std::tuple(value, index, noise);
  ++count;
}

void Survey::add(const Summary& point) {
  std::string numbers;
  std::string words;
  for (const PointParam& param : point.params) (is_number(param) ? numbers : words) += param.text + "\n";
  const auto id_of = [&](const std::string& text) { return ids_.emplace(text, ids_.size()).first->second; };
  if (point.status != RunStatus::ok) {
    const bool is_broken = point.status == RunStatus::broken;
    if (failed_++ == 0 || (is_broken && broken_families_.empty())) first_failed_ = point.index;
    if (is_broken) broken_families_.insert(id_of(words));
    return;
  }
  const Metrics& metrics = point.metrics;
  // An unknown rate ranks below every known one.
  rates_.push_back({point.index, id_of(numbers), id_of(words), std::fmax(metrics.ops_per_s, 0),
                    metrics.ops_per_s_ci95, metrics.speedup, metrics.speedup_ci95});
  if (point.regime == Regime::bistable)
    bistable_.add(point.index,
                  std::max(metrics.ops_per_s_calm, metrics.ops_per_s_stampede) / metrics.ops_per_s);
  if (point.is_drifting()) ++unsettled_;
  notes_.add(point);
}

// A lock that breaks must not be praised for the points at which it happened to hold, unless no other ran.
std::vector<Survey::Rate> Survey::sound_rates() const {
  std::vector<Rate> sound = rates_;
  std::erase_if(sound, [&](const Rate& rate) { return broken_families_.contains(rate.family); });
  return sound.empty() ? rates_ : sound;
}

Survey::Ranges Survey::ranges() const {
  const std::vector<Rate> sound = sound_rates();
  Ranges all;
  for (const Rate& point : sound) {
    all.rates.add(point.index, point.rate);
    all.rates_by_numbers[point.numbers].add(point.index, point.rate, point.rate_ci95);
    const std::size_t baseline = experiment_.baseline_of(point.index).value_or(point.index);
    if (baseline == point.index || !std::ranges::binary_search(sound, baseline, {}, &Rate::index)) continue;
    all.speedups.add(point.index, point.speedup);
    if (std::abs(point.speedup - 1) > point.speedup_ci95) all.clear_speedups.add(point.index, point.speedup);
  }
  return all;
}

std::optional<Survey::Gap> Survey::widest_gap() const {
  const Ranges all = ranges();
  if (all.speedups.count > 0) {
    const Range& speedups = all.clear_speedups.count > 0 ? all.clear_speedups : all.speedups;
    const bool gain = speedups.high * speedups.low > 1;
    const std::size_t point = gain ? speedups.highest : speedups.lowest;
    const std::size_t baseline = *experiment_.baseline_of(point);
    return gain ? Gap{baseline, point} : Gap{point, baseline};
  }
  const Range* widest = nullptr;
  for (const auto& [numbers, range] : all.rates_by_numbers) {
    if (range.count < 2 || range.high == 0) continue;
    if (widest == nullptr || std::pair(range.exceeds_noise(), range.high * widest->low) >
                                 std::pair(widest->exceeds_noise(), widest->high * range.low)) {
      widest = &range;
    }
  }
  if (widest == nullptr) widest = &all.rates;
  if (widest->count < 2 || widest->high == 0) return std::nullopt;
  return Gap{widest->lowest, widest->highest};
}

Sentences Survey::main_findings(const SummaryAt& summary_at) const {
  if (rates_.empty()) return {};
  const std::optional<Gap> gap = widest_gap();
  const Summary slow = summary_at(gap ? gap->slow : ranges().rates.lowest);
  const std::shared_ptr<const Program> program = experiment_.point(slow.index).shared.program;
  if (!gap) return describe_point(slow, *program);

  const Summary fast = summary_at(gap->fast);
  if (differ(slow, fast))
    return describe_gap({slow, *program}, {fast, *experiment_.point(fast.index).shared.program});
  Sentences sentences = describe_point(slow, *program);
  sentences.insert(
      sentences.begin(),
      fmt::format("The widest gap, between {} and {} ({} and {} operations/s), is within the noise. What "
                  "follows is true of the first.",
                  label_of(slow.params), label_of(fast.params), short_number(slow.metrics.ops_per_s),
                  short_number(fast.metrics.ops_per_s)));
  return sentences;
}

void Survey::add_caveats(Sentences& sentences, const SummaryAt& summary_at) const {
  const std::size_t total = rates_.size() + failed_;
  if (bistable_.count > 0) {
    const Summary point = summary_at(bistable_.highest);
    sentences.push_back(fmt::format(
        "{} bistable{}: {} operations/s after a calm start, but {} after a stampede. The other figures of a "
        "bistable point are the slower start's.",
        how_many(bistable_.count, total, "is", "are"),
        bistable_.count > 1 ? ", most of all" + at(point) : at(point),
        short_number(point.metrics.ops_per_s_calm), short_number(point.metrics.ops_per_s_stampede)));
  }
  if (unsettled_ > 0) {
    sentences.push_back(how_many(unsettled_, total, "is", "are") +
                        " still drifting; lengthen `warmup` or `duration`.");
  }
  for (const std::string& note : notes_.sentences()) sentences.push_back("Note, " + note);
}

std::string Survey::failure(const SummaryAt& summary_at) const {
  const Summary point = summary_at(first_failed_);
  return fmt::format("{} no result{}{} ({}: {}).", how_many(failed_, rates_.size() + failed_, "has", "have"),
                     failed_ > 1 ? ", such as the one" : "", at(point), name_of(point.status), point.reason);
}

Sentences Survey::findings(const SummaryAt& summary_at) const {
  Sentences sentences = main_findings(summary_at);
  if (const Range speedups = ranges().speedups; speedups.count > 1) {
    sentences.push_back(fmt::format("Speedups over the baseline run from {}x{} to {}x{}.",
                                    short_number(speedups.low), at(summary_at(speedups.lowest)),
                                    short_number(speedups.high), at(summary_at(speedups.highest))));
  }
  add_caveats(sentences, summary_at);
  if (failed_ > 0)
    sentences.insert(broken_families_.empty() ? sentences.end() : sentences.begin(), failure(summary_at));
  return sentences;
}

}  // namespace spinlab
