#pragma once

#include <string>
#include <vector>

namespace spinlab::probe {

// A key of a machine file's `coherence` that the suite can show.
struct ContentionKey {
  std::string name;
  int fewest_threads = 2;           // with which it has an effect
  std::vector<std::string> values;  // to choose from; times are in rising order
  bool is_time = true;
};

const std::vector<ContentionKey>& contention_keys();

}  // namespace spinlab::probe
