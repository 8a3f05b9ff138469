#include "commands/search/search_request.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/transformed.h"
#include "experiment/document.h"
#include "experiment/scale.h"
#include "settings/units.h"

namespace spinlab {
namespace {

using Aim = SearchRequest::Aim;

MetricTest read_metric(const std::string& flag, const std::string& text) {
  return {.metric = trimmed(text), .place = Place::of_flag(flag + " " + text), .text = trimmed(text)};
}

MetricTest read_test(const std::string& flag, const std::string& text) {
  return read_metric_test(text, Place::of_flag(flag + " " + text), flag == "--match");
}

// Optima are flat, so coarse and round steps cost little. A match or an edge needs finer ones.
void add_steps(VariedKey& varied, Aim aim) {
  const bool is_whole = varied.range.low.kind == Amount::Kind::whole;
  const bool is_best = aim == Aim::maximize || aim == Aim::minimize;
  const double spacing = is_best ? 0.05 : aim == Aim::until && is_whole ? 0.0005 : 0.01;
  constexpr int fewest_steps = 32;
  const double span = log_span_of(varied.range);
  const int count = std::max(fewest_steps, static_cast<int>(span / spacing));
  const int digits = (is_best ? 2 : 3) + (span < 0.5 ? 1 : 0) + (span < 0.05 ? 2 : 0);
  double last = varied.range.low.size;
  varied.values = {tidy(varied.range.values[0])};
  varied.shares = {0};
  for (int step = 1; step < count; ++step) {
    const double share = static_cast<double>(step) / count;
    const std::string value = spelt(amount_along(varied.range, share), digits);
    const double size = amount_in(value)->size;
    if (size <= last || size >= varied.range.high.size) continue;
    last = size;
    varied.values.push_back(value);
    varied.shares.push_back(share);
  }
  if (varied.range.high.size == varied.range.low.size) return;
  varied.values.push_back(tidy(varied.range.values[1]));
  varied.shares.push_back(1);
}

void add_listed(VariedKey& varied) {
  varied.values = varied.range.values;
  varied.is_ordered = std::ranges::all_of(
      varied.values, [](const std::string& value) { return amount_in(value).has_value(); });
  if (varied.is_ordered)
    std::ranges::stable_sort(varied.values, {},
                             [](const std::string& value) { return amount_in(value)->size; });
  const auto last = static_cast<double>(std::max<std::size_t>(varied.values.size() - 1, 1));
  for (std::size_t step = 0; step < varied.values.size(); ++step)
    varied.shares.push_back(static_cast<double>(step) / last);
}

VariedKey read_varied(const std::string& text, Aim aim) {
  constexpr std::size_t most_listed = 1'000;
  const Node::Entry flag = read_flag("--vary", text);
  if (!is_point_key(flag.key) || flag.key == "seed" || flag.key == "replica" || flag.key == "replicas") {
    throw InputError(flag.place, in_quotes(flag.key) +
                                     " is not a key that can be varied, as threads, lock "
                                     "and workload.hold can");
  }
  const Node values = split_at_commas(flag.value);
  if (values.items().size() > most_listed)
    throw InputError(flag.place, fmt::format("this list is over the limit of {} values", most_listed));
  VariedKey varied{flag.key, read_range(values.items().size() == 1 ? values.items()[0] : values)};
  if (varied.range.is_relative()) throw InputError(flag.place, "give the ends themselves, and not factors");
  if (varied.range.is_interval) {
    add_steps(varied, aim);
  } else {
    add_listed(varied);
  }
  return varied;
}

void read_goal(SearchRequest& request, const SearchFlags& flags) {
  const std::array given{flags.maximize.has_value(), flags.minimize.has_value(), !flags.match.empty(),
                         flags.until.has_value()};
  if (std::ranges::count(given, true) != 1)
    throw InputError({}, "give exactly one goal: --maximize, --minimize, --match or --until");
  request.aim = static_cast<Aim>(std::ranges::find(given, true) - given.begin());
  if (flags.maximize) request.goals = {read_metric("--maximize", *flags.maximize)};
  if (flags.minimize) request.goals = {read_metric("--minimize", *flags.minimize)};
  if (flags.until) request.goals = {read_test("--until", *flags.until)};
  for (const std::string& text : flags.match) request.goals.push_back(read_test("--match", text));
  if (!flags.tolerance) return;
  const Place place = Place::of_flag("--tolerance " + *flags.tolerance);
  request.tolerance = read_figure(*flags.tolerance, "tolerance", place);
  if (request.aim != Aim::match) throw InputError(place, "this goes only with --match");
  if (request.tolerance <= 0 || request.tolerance >= 1)
    throw InputError(place, "expected a share above 0 and below 100%, such as 5% or 0.05");
}

// Enough for a survey and a descent. A match needs several descents, to find whether it is the only one.
int budget_for(const SearchRequest& request) {
  const bool is_match = request.aim == Aim::match;
  int budget = is_match ? 20 : 6;
  for (const VariedKey& varied : request.keys)
    budget += !varied.is_ordered ? 3 * static_cast<int>(varied.values.size()) : is_match ? 30 : 10;
  return budget;
}

}  // namespace

int VariedKey::step_nearest(double share) const {
  const auto distance = [share](double other) { return std::abs(other - share); };
  return static_cast<int>(std::ranges::min_element(shares, {}, distance) - shares.begin());
}

double SearchRequest::settings() const {
  double count = 1;
  for (const VariedKey& varied : keys) count *= static_cast<double>(varied.values.size());
  return count;
}

Steps SearchRequest::setting_at(double share) const {
  return transformed(keys, [share](const VariedKey& varied) { return varied.step_nearest(share); });
}

SearchRequest read_search_flags(const SearchFlags& flags) {
  SearchRequest request;
  read_goal(request, flags);
  if (flags.vary.empty() || flags.vary.size() > most_varied_keys) {
    throw InputError(
        {}, fmt::format("give from 1 to {} keys to vary, such as --vary threads=1..96", most_varied_keys));
  }
  for (const std::string& text : flags.vary) {
    VariedKey varied = read_varied(text, request.aim);
    if (std::ranges::count(request.keys, varied.key, &VariedKey::key) > 0)
      throw InputError(varied.range.place, in_quotes(varied.key) + " is varied twice");
    request.keys.push_back(std::move(varied));
  }
  if (request.aim == Aim::until && (request.keys.size() > 1 || !request.keys[0].is_ordered))
    throw InputError(request.goals[0].place, "this needs exactly one --vary, over numbers or times");
  for (const std::string& text : flags.require) request.requirements.push_back(read_test("--require", text));
  request.budget = flags.budget > 0 ? flags.budget : budget_for(request);
  return request;
}

}  // namespace spinlab
