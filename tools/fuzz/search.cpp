#include <algorithm>
#include <cmath>
#include <sstream>

#include "commands/search/search_request.h"
#include "fuzz/harness.h"

namespace spinlab::fuzz {
namespace {

// Each line is a flag's name, a space and its value.
SearchFlags flags_from(const std::string& text) {
  SearchFlags flags;
  std::istringstream lines(text);
  for (std::string name, value; std::getline(lines, name, ' ') && std::getline(lines, value);) {
    if (name == "vary") flags.vary.push_back(value);
    if (name == "match") flags.match.push_back(value);
    if (name == "require") flags.require.push_back(value);
    if (name == "maximize") flags.maximize = value;
    if (name == "until") flags.until = value;
    if (name == "tolerance") flags.tolerance = value;
  }
  return flags;
}

void require_a_lattice(const VariedKey& key) {
  require(!key.values.empty() && key.values.size() == key.shares.size(), "each step has a value and a share");
  require(std::ranges::is_sorted(key.shares) && key.shares.front() == 0 && key.shares.back() <= 1,
          "shares rise from 0 to 1");
  if (!key.is_ordered) return;
  std::vector<double> sizes;
  for (const std::string& value : key.values) {
    const std::optional<Amount> amount = amount_in(value);
    require(amount.has_value(), "each step of an ordered key is an amount");
    sizes.push_back(amount->size);
  }
  require(std::ranges::is_sorted(sizes), "steps rise");
  if (key.range.is_interval) {
    require(sizes.front() == key.range.low.size && sizes.back() == key.range.high.size,
            "steps run from one end of the range to the other");
  }
}

void check_search(const std::string& text) {
  const SearchRequest request = read_search_flags(flags_from(text));
  for (const VariedKey& key : request.keys) require_a_lattice(key);
  for (const auto* tests : {&request.goals, &request.requirements}) {
    for (const MetricTest& test : *tests)
      require(std::isfinite(test.figure) && test.figure >= 0, "a goal's figure is finite");
  }
}

std::vector<std::string> search_seeds() {
  return {
      "vary lock.max_pauses=1..4096\nvary lock=tas,ttas,mcs\nmaximize ops_per_s\nrequire fairness>=0.9\n",
      "vary workload.hold=50ns..2us\nmatch ops_per_s=1.2M\nmatch wait_p99_ns=3us\ntolerance 5%\n",
      "vary workload.think=0..40 cycles\nmatch ops_per_s=1.2M\n",
      "vary threads=1..96\nuntil speedup>1.5x\n",
      "vary kernel.cpu_quota=0.5..8\nuntil ops_per_s<33k\n",
      "vary threads=[8, 2, 1_000]\nvary workload.skew=-1e-3..0x40\nmaximize fairness\n",
  };
}

}  // namespace

const Harness search{"search", check_search, search_seeds};

}  // namespace spinlab::fuzz
