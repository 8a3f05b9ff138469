#include "fit/families/cross_validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/random.h"
#include "fit/families/family_fitter.h"

namespace spinlab {
namespace {

constexpr int resamplings = 20;
constexpr int resamplings_in_a_tail = 2;
constexpr int confirming_seed = 7;

double every_row(const RowBlock& /*block*/, const Row& /*row*/) {
  return 1;
}

// Draws as many of the family's curves as there are, with replacement. A curve's points err together.
RowWeight resampled(const std::vector<RowBlock>& blocks, const std::vector<std::string>& hosts,
                    Random& random) {
  std::map<std::string, double> counts;
  for (const RowBlock& block : blocks) {
    if (std::ranges::count(hosts, block.host) == 0) continue;
    for (const Row& row : block.rows) counts[block.host + row.curve] = 0;
  }
  for (std::size_t draw = 0; draw < counts.size(); ++draw)
    ++std::next(counts.begin(), static_cast<std::ptrdiff_t>(random.below(counts.size())))->second;
  return [counts](const RowBlock& block, const Row& row) { return counts.at(block.host + row.curve); };
}

void widen(FittedFamily& family, const Steps& position) {
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    family.low[axis] = std::min(family.low[axis], position[axis]);
    family.high[axis] = std::max(family.high[axis], position[axis]);
  }
}

class CrossValidator {
 public:
  CrossValidator(const FamilyPlan& plan, const std::vector<Study>& studies, const ProjectFiles& files,
                 ResultCache& cache, const CrossValidationOptions& options)
      : plan_(plan), options_(options), blocks_(row_blocks(studies)) {
    for (const RowBlock& block : blocks_) {
      const auto shorter = plan.shorter.find(block.study);
      const std::vector<std::string> as_published;
      brief_.emplace_back(block, plan, files, shorter == plan.shorter.end() ? as_published : shorter->second,
                          cache, options.jobs);
      whole_.emplace_back(block, plan, files, as_published, cache, options.jobs);
    }
  }

  CrossValidation run() {
    std::size_t told = blocks_.size();
    const FamilyFitter fitter(plan_, blocks_, [&](std::size_t block, const Steps& position, int seed) {
      if (std::exchange(told, block) != block)
        tell(fmt::format("sampling {} on {}", blocks_[block].lock, blocks_[block].host));
      return brief_[block].simulate(position, seed);
    });
    CrossValidation result{.fitted = blocks_};
    tell("fitting every row");
    const Steps pooled = fitter.fit_pooled(every_row);
    for (std::size_t family = 0; family < plan_.families.size(); ++family)
      result.families.push_back(fit_whole(fitter, family, pooled));
    for (std::size_t block = 0; block < blocks_.size(); ++block)
      confirm(block, result.families[plan_.family_of(blocks_[block].host)].position, result.fitted);

    result.lock_left_out =
        leave_out(fitter, &RowBlock::lock, [](std::size_t /*family*/, const Steps& /*position*/) {});
    result.host_left_out = leave_out(fitter, &RowBlock::host, [&](std::size_t family, const Steps& position) {
      widen(result.families[family], position);
    });
    // A family that nothing was measured on could be like any other.
    for (FittedFamily& unmeasured : result.families) {
      if (!unmeasured.hosts.empty()) continue;
      for (const FittedFamily& other : result.families) widen(unmeasured, other.position);
    }
    return result;
  }

 private:
  void tell(const std::string& step) const {
    if (options_.on_step) options_.on_step(step);
  }

  [[nodiscard]] FittedFamily fit_whole(const FamilyFitter& fitter, std::size_t family,
                                       const Steps& pooled) const {
    const Steps position = fitter.fit_family(family, every_row, pooled);
    FittedFamily fitted{position, position, position};
    for (const RowBlock& block : blocks_) {
      if (plan_.family_of(block.host) != family) continue;
      fitted.points += static_cast<int>(block.rows.size());
      if (std::ranges::count(fitted.hosts, block.host) == 0) fitted.hosts.push_back(block.host);
    }
    if (fitted.hosts.empty()) return fitted;
    Random random(family);
    std::vector<Steps> others(resamplings);
    for (Steps& other : others)
      other = fitter.fit_family(family, resampled(blocks_, fitted.hosts, random), pooled);
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      std::ranges::sort(others, {}, [&](const Steps& other) { return other[axis]; });
      fitted.low[axis] = std::min(position[axis], others[resamplings_in_a_tail][axis]);
      fitted.high[axis] = std::max(position[axis], others[resamplings - 1 - resamplings_in_a_tail][axis]);
    }
    return fitted;
  }

  void confirm(std::size_t block, const Steps& position, std::vector<RowBlock>& results) const {
    const std::vector<double> values = whole_[block].simulate(position, confirming_seed);
    for (std::size_t row = 0; row < values.size(); ++row)
      results[block].rows[row].simulated.value = values[row];
  }

  // One fold for each value that `label` takes. The pooled fit is made again too, or it would leak.
  [[nodiscard]] std::vector<RowBlock> leave_out(
      const FamilyFitter& fitter, std::string RowBlock::* label,
      const std::function<void(std::size_t, const Steps&)>& on_fit) const {
    std::vector<RowBlock> results = blocks_;
    std::set<std::string> values;
    for (const RowBlock& block : blocks_) values.insert(block.*label);
    for (const std::string& value : values) {
      tell("leaving out " + value);
      const RowWeight others = [&](const RowBlock& block, const Row& /*row*/) {
        return block.*label == value ? 0 : 1;
      };
      const Steps pooled = fitter.fit_pooled(others);
      std::map<std::size_t, Steps> positions;
      for (std::size_t block = 0; block < blocks_.size(); ++block) {
        if (blocks_[block].*label != value) continue;
        const std::size_t family = plan_.family_of(blocks_[block].host);
        if (!positions.contains(family))
          on_fit(family, positions[family] = fitter.fit_family(family, others, pooled));
        confirm(block, positions[family], results);
      }
    }
    return results;
  }

  const FamilyPlan& plan_;
  const CrossValidationOptions& options_;
  std::vector<RowBlock> blocks_;
  std::vector<HostBench> brief_;  // for each block, with shortened runs
  std::vector<HostBench> whole_;
};

}  // namespace

CrossValidation cross_validate(const FamilyPlan& plan, const std::vector<Study>& studies,
                               const ProjectFiles& files, ResultCache& cache,
                               const CrossValidationOptions& options) {
  return CrossValidator(plan, studies, files, cache, options).run();
}

}  // namespace spinlab
