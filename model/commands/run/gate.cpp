#include "commands/run/gate.h"

#include <fmt/format.h>

#include "output/figures.h"

namespace spinlab {

void Gate::judge(const MetricTest& test, const std::vector<std::string>& outcomes) {
  constexpr std::size_t most_told = 20;
  std::size_t misses = 0;
  for (const std::string& miss : outcomes) {
    if (!miss.empty() && ++misses <= most_told) missed.push_back("Missed: " + miss + ".");
  }
  if (misses > most_told)
    missed.push_back(fmt::format("Missed: {} at {} more points.", test.text, misses - most_told));
  // A gate that nothing went through must not pass.
  if (outcomes.empty()) {
    missed.push_back("Missed: no point has a figure to hold against " + test.text + ".");
  } else if (misses == 0) {
    met.push_back(fmt::format("Met: {}, at {}.", test.text, counted(outcomes.size(), "point")));
  }
}

std::vector<std::string> Gate::sentences() const {
  std::vector<std::string> all = missed;
  all.insert(all.end(), met.begin(), met.end());
  return all;
}

Gate gate_of(const Results& results, const std::vector<MetricTest>& requirements) {
  Gate gate;
  for (const MetricTest& test : requirements) {
    std::vector<std::string> outcomes;
    results.for_each([&](const Summary& point) {
      if (point.status == RunStatus::unsupported) return;
      const std::optional<std::size_t> baseline = results.experiment.baseline_of(point.index);
      if (test.is_relative() && (!baseline || baseline == point.index || !results.saved.has_point(*baseline)))
        return;
      outcomes.push_back(test.holds_at(point) ? "" : test.miss_at(point));
    });
    if (!outcomes.empty() || results.shard.count == 1) gate.judge(test, outcomes);
  }
  return gate;
}

}  // namespace spinlab
