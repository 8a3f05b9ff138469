#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "experiment/loading/cpu_list.h"
#include "fuzz/harness.h"

namespace spinlab::fuzz {
namespace {

constexpr int cpu_count = 64;

std::vector<int> numbers_in(const Node& list) {
  std::vector<CpuId> compact(cpu_count);
  std::iota(compact.begin(), compact.end(), 0);
  const std::vector<CpuId> allowed = allowed_cpus(list, compact);
  return {allowed.begin(), allowed.end()};
}

void check_cpus(const std::string& text) {
  const std::vector<int> listed = numbers_in(Node(text));
  require(!listed.empty() && listed.front() >= 0 && listed.back() < cpu_count, "the CPUs are the machine's");
  require(std::ranges::adjacent_find(listed, std::greater_equal()) == listed.end(), "the CPUs rise");
  if (listed.size() > 1)
    require(numbers_in(Node(fmt::format("{}", fmt::join(listed, ",")))) == listed,
            "a list of CPUs reads back");
}

std::vector<std::string> cpus_seeds() {
  return {"all", "12", "0-3", "0,1,4-7", "0-14:2,33", "6, 1 - 2", "0x10-0x1f,63"};
}

}  // namespace

const Harness cpus{"cpus", check_cpus, cpus_seeds};

}  // namespace spinlab::fuzz
