#include "store/results.h"

#include "experiment/input/yaml.h"
#include "store/shards.h"

namespace spinlab {

RunsHeading heading_for(const Experiment& experiment, const Shard& shard) {
  return {"run", question_of(to_yaml(experiment.resolved())), shard, experiment.size()};
}

Summary Results::at(std::size_t index) const {
  Summary summary = saved.point(index);
  const auto baseline = experiment.baseline_of(index);
  if (baseline && saved.has_point(*baseline)) compare_with_baseline(summary, saved.point(*baseline));
  return summary;
}

void Results::for_each(const std::function<void(const Summary&)>& visit) const {
  for (const std::size_t index : points_of(shard, experiment.size())) visit(at(index));
}

}  // namespace spinlab
