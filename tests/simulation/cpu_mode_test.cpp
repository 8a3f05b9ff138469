#include "simulation/cpu_mode.h"

#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <sstream>
#include <string>

namespace spinlab {
namespace {

TEST(CpuModes, TheManualDrawsTheTable) {
  using Arrows = std::set<std::pair<std::string, std::string>>;
  Arrows drawn;
  std::ifstream manual(SPINLAB_SOURCE_DIR "/docs/model.md");
  for (std::string line; std::getline(manual, line);) {
    std::istringstream words(line.substr(0, line.find(':')));
    std::string from;
    std::string arrow;
    std::string to;
    if (words >> from >> arrow >> to && arrow == "-->") drawn.emplace(from, to);
  }
  Arrows legal;
  for (const CpuModeRule& from : cpu_mode_rules) {
    for (std::size_t to = 0; to < cpu_mode_rules.size(); ++to) {
      if (from.leads_to(static_cast<CpuMode>(to))) legal.emplace(from.name, cpu_mode_rules[to].name);
    }
  }
  EXPECT_EQ(drawn, legal);
}

}  // namespace
}  // namespace spinlab
