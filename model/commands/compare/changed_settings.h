#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "settings/node.h"

namespace spinlab {

// A resolved experiment's values, under the keys that `--set` would take: "threads", "workload.hold".
using FlatSettings = std::map<std::string, std::string>;
FlatSettings flat_settings(const Node& resolved);

struct ChangedSetting {
  std::string key;
  std::optional<std::string> before;
  std::optional<std::string> after;
};

// A part that was exchanged for another is one change, whatever else differs between the two.
std::vector<ChangedSetting> changed_settings(const FlatSettings& before, const FlatSettings& after);

}  // namespace spinlab
