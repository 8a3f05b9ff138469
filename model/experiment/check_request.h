#pragma once

#include <optional>
#include <vector>

#include "checker/check.h"
#include "settings/node.h"

namespace spinlab {

// A check as a command line or a lesson asks for it. Parts are given as for Part::load.
struct CheckSettings {
  std::optional<Node> lock;  // without one, it is the workload that is checked
  std::optional<Node> workload;
  std::vector<Node::Entry> sets;  // lock.KEY, workload.KEY, machine or atomics
  std::optional<int> threads;
  std::optional<int> rounds;
  checker::MemoryModel memory = checker::MemoryModel::c11;
};

// Throws an InputError.
checker::Request check_request(const CheckSettings& settings);

}  // namespace spinlab
