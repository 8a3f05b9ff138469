#include "commands/sensitivity/sensitivity_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/random.h"
#include "program/opcodes.h"
#include "store/migration.h"

namespace spinlab {
namespace {

constexpr std::size_t most_runs = 1'000'000;

// How far along its range a draw puts a key. That depends on the key's name alone, so a point and its
// baseline get the same. Draws come in mirrored pairs. Three pairs in four put every interval at an end,
// where keys that pull together show most; the fourth looks between the ends.
double drawn_share(const UncertainKey& key, std::size_t draw) {
  constexpr std::size_t pairs_in_a_round = 4;
  const std::size_t pair = draw / 2;
  Random random(pair);
  for (const char letter : key.name) random = random.split(static_cast<unsigned char>(letter));
  const double share = draw % 2 == 0 ? random.fraction() : 1 - random.fraction();
  const bool is_between = pair % pairs_in_a_round == pairs_in_a_round - 1;
  return is_between || !key.range.is_interval ? share : std::round(share);
}

// With no scheduler, nothing but the program's own calls and scripted events reaches the kernel.
bool uses_kernel(const RunSpec& spec) {
  const auto calls_kernel = [](const Instruction& instruction) {
    return kind_of(instruction.op) == OpKind::kernel_call;
  };
  return spec.kernel.scheduler != SchedulerKind::bare || !spec.events.empty() ||
         std::ranges::any_of(spec.program->code, calls_kernel);
}

bool moves(const UncertainKey& key) {
  return std::ranges::any_of(key.extremes(), [&](double share) { return !key.changes_at(share).empty(); });
}

}  // namespace

SensitivityPlan::SensitivityPlan(Experiment experiment, SensitivityRequest request)
    : experiment_(std::move(experiment)), request_(std::move(request)) {
  std::map<std::string, std::size_t> extremes;
  for (std::size_t point = 0; point < experiment_.size(); ++point) {
    add_point(experiment_.point(point));
    std::size_t runs = 1 + request_.draws;
    for (const UncertainKey& key : keys_[point]) {
      if (!extremes.contains(key.name)) check_words(point, all_keys_.emplace_back(key));
      extremes[key.name] = std::max(extremes[key.name], key.extremes().size());
      runs += key.extremes().size();
    }
    if (runs * experiment_.size() > most_runs) {
      throw InputError({}, fmt::format("{} points with {} runs each are over the limit of {} runs; use fewer "
                                       "points, --only or --draws",
                                       experiment_.size(), runs, most_runs));
    }
  }
  for (const auto& [name, count] : extremes) {
    for (std::size_t which = 0; which < count; ++which) variations_.push_back({name, which});
  }
  for (int draw = 0; draw < request_.draws; ++draw)
    variations_.push_back({"", static_cast<std::size_t>(draw)});

  for (const std::string& group : request_.only) {
    if (std::ranges::none_of(all_keys_,
                             [&](const UncertainKey& key) { return is_within(key.name, group); })) {
      throw InputError({"--only " + group},
                       "no key there has a range to move in; --dry-run, without --only, lists those that do");
    }
  }
}

void SensitivityPlan::add_point(const Point& point) {
  nominal_.push_back(request_.is_from_1_0 ? point.digest_in_1_0 : point.digest);
  std::vector<UncertainKey>& keys = keys_.emplace_back();
  for (const PartKind kind : part_kinds) {
    if (kind == PartKind::kernel && !uses_kernel(point.shared)) continue;
    const Part part = experiment_.part(point.index, kind);
    std::vector<UncertainKey> in_doubt = uncertain_keys(part);
    if (request_.is_from_1_0) restore_default_ranges(in_doubt, part);
    for (UncertainKey& key : in_doubt) {
      const auto holds_key = [&](const std::string& group) { return is_within(key.name, group); };
      if (!request_.only.empty() && std::ranges::none_of(request_.only, holds_key)) continue;
      if (moves(key)) {
        keys.push_back(std::move(key));
      } else if (key.has_default_range && std::ranges::count(unmoved_, key.name) == 0) {
        unmoved_.push_back(key.name);
      }
    }
  }
}

// A misspelt word is an error. A figure that is refused, perhaps for the sake of another key, is only left
// out.
void SensitivityPlan::check_words(std::size_t point, const UncertainKey& key) const {
  if (key.has_default_range || key.range.is_interval) return;
  for (const double share : key.extremes()) {
    if (!amount_in(key.value_at(share))) (void)experiment_.point(point, key.changes_at(share));
  }
}

const UncertainKey* SensitivityPlan::key_of(std::size_t point, const std::string& name) const {
  const auto found = std::ranges::find(keys_[point], name, &UncertainKey::name);
  return found != keys_[point].end() ? &*found : nullptr;
}

std::vector<Node::Entry> SensitivityPlan::changes(std::size_t point, const Variation& variation) const {
  std::vector<Node::Entry> all;
  if (variation.key.empty()) {
    for (const UncertainKey& key : keys_[point]) {
      for (Node::Entry& change : key.changes_at(drawn_share(key, variation.which)))
        all.push_back(std::move(change));
    }
  } else if (const UncertainKey* key = key_of(point, variation.key)) {
    const std::vector<double> shares = key->extremes();
    if (variation.which < shares.size()) all = key->changes_at(shares[variation.which]);
  }
  return all;
}

std::string SensitivityPlan::digest(std::size_t point, const Variation& variation) const {
  const std::vector<Node::Entry> all = changes(point, variation);
  if (all.empty()) return nominal_[point];
  Digest digest;
  digest.add(nominal_[point]);
  for (const Node::Entry& change : all) digest.add("\n" + change.key + "=" + change.value.text());
  return digest.hex();
}

Point SensitivityPlan::build(std::size_t point, const Variation& variation) const {
  try {
    return experiment_.point(point, changes(point, variation));
  } catch (const InputError& error) {
    Point refused = experiment_.point(point);
    refused.unsupported = error.what();
    return refused;
  }
}

std::vector<PlannedRun> SensitivityPlan::runs(const Shard& shard) const {
  std::vector<PlannedRun> runs;
  std::set<std::string> listed;
  const auto add = [&](PlannedRun run) {
    if (listed.insert(run.digest).second && (listed.size() - 1) % shard.count == shard.index)
      runs.push_back(std::move(run));
  };
  for (std::size_t point = 0; point < experiment_.size(); ++point)
    add({nominal_[point], [this, point] { return experiment_.point(point); }});
  for (std::size_t point = 0; point < experiment_.size(); ++point) {
    for (const Variation& variation : variations_)
      add({digest(point, variation), [this, point, &variation] { return build(point, variation); }});
  }
  return runs;
}

}  // namespace spinlab
