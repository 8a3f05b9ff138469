#include "store/migration.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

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

void adopt_measurements(OutputFolder& folder) {
  constexpr std::array names{"repeats.csv", "measured.csv", "measured.json"};
  if (!std::ranges::all_of(names,
                           [&](const char* name) { return folder.has(name) && !folder.is_listed(name); }))
    return;
  for (const char* name : names) folder.adopt(name);
}

}  // namespace spinlab
