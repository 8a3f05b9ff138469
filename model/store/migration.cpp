#include "store/migration.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "experiment/input/yaml.h"

namespace spinlab {

void migrate_heading(nlohmann::json& heading) {
  if (heading.contains("spinlab_points_format")) {
    heading = {{"spinlab_runs_format", heading.at("spinlab_points_format")},
               {"command", "run"},
               {"model", heading.at("model")},
               {"question", heading.at("experiment")},
               {"shard", heading.at("shard").at("index")},
               {"shards", heading.at("shard").at("count")},
               {"points", heading.at("points")},
               {"draws", 0},
               {"only", nlohmann::json::array()}};
  }
  heading.emplace("points", 0);
}

void migrate_summary(nlohmann::json& summary) {
  const auto pad = [](nlohmann::json& counts, std::size_t size) {
    while (counts.size() < size) counts.push_back(0);
  };
  pad(summary["profile"]["cpu_s"], activity_count);
  for (nlohmann::json& lock : summary["locks"]) pad(lock["holder_preemptions"], preemption_cause_count);
}

void adopt_measurements(OutputFolder& folder) {
  constexpr std::array names{"repeats.csv", "measured.csv", "measured.json"};
  if (!std::ranges::all_of(names,
                           [&](const char* name) { return folder.has(name) && !folder.is_listed(name); }))
    return;
  for (const char* name : names) folder.adopt(name);
}

bool was_run_by_1_0(const RunsHeading& heading, const Experiment& saved) {
  return heading.model != model_version() && origin_of(saved.resolved()) == Origin::saved_by_1_0;
}

void restore_default_ranges(std::vector<UncertainKey>& keys, const Part& part) {
  static const Node changed = parse_yaml(R"(
machine.coherence.request_delay: 0..10ns
machine.coherence.home_read: 0..10ns
machine.coherence.read_occupancy: 0..20ns
machine.coherence.invalidation_gap: 0..2ns
machine.coherence.tenure: 4ns..24ns
machine.coherence.cluster_stay: 0..400ns
)",
                                         "the default ranges of 1.0");
  std::erase_if(keys, [](const UncertainKey& key) { return key.name == "machine.coherence.tenure_share"; });
  for (UncertainKey& key : keys) {
    const Node* range = changed.find(key.name);
    const PartFigure& figure = key.figures[0];
    if (range != nullptr && figure.is_default && part.ranges().find(figure.key) == nullptr)
      key.range = read_range(*range);
  }
}

}  // namespace spinlab
