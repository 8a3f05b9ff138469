#include "experiment/loading/cpu_list.h"

#include <fmt/format.h>

#include <cstdint>
#include <set>
#include <string>

#include "experiment/document.h"
#include "settings/units.h"
#include "settings/value_types.h"

namespace spinlab {
namespace {

// "4", "4-7" or "0-14:2".
void add_range(std::set<CpuId>& listed, const Node& range, std::int64_t count) {
  const std::string& text = range.text();
  const auto refuse = [&](const std::string& cause) { throw InputError(range.place(), cause); };
  const auto number = [&](std::size_t from, std::size_t to, const Integer& limits) {
    const std::string digits = trimmed(text.substr(from, to - from));
    if (!as_integer(digits)) refuse("expected CPUs such as 0,1,4-7, but found " + in_quotes(text));
    return limits.read(Node(digits, range.place()));
  };
  const std::size_t dash = text.find('-', 1);
  const std::size_t colon = text.find(':', dash);
  const std::int64_t first = number(0, dash, {0, count - 1});
  const std::int64_t last = dash == std::string::npos ? first : number(dash + 1, colon, {0, count - 1});
  const std::int64_t stride = colon == std::string::npos ? 1 : number(colon + 1, text.size(), {1, count});
  if (last < first) refuse("the range " + in_quotes(text) + " runs backwards");
  for (std::int64_t cpu = first; cpu <= last; cpu += stride) {
    if (!listed.insert(static_cast<CpuId>(cpu)).second) refuse(fmt::format("CPU {} is listed twice", cpu));
  }
}

// "1,024" is more likely a count than CPUs 1 and 24.
bool has_thousands(const std::string& text) {
  return text.size() == 5 && text[0] != '0' && text.substr(1, 2) == ",0" && as_integer(text.substr(2));
}

}  // namespace

bool names_cpus(const Node& cpus) {
  if (cpus.is_list()) return true;
  const std::string& text = cpus.text();
  return !as_integer(text) && !has_thousands(text) && text.find_first_of(",-", 1) != std::string::npos;
}

std::vector<CpuId> allowed_cpus(const Node& cpus, const std::vector<CpuId>& compact) {
  const std::int64_t count = std::ssize(compact);
  std::set<CpuId> listed;
  if (names_cpus(cpus)) {
    const Node ranges = split_at_commas(cpus);
    for (const Node& range : ranges.items()) add_range(listed, range, count);
    if (listed.empty()) throw InputError(cpus.place(), "this list has no CPUs");
  } else if (lower_case(cpus.text()) == "all") {
    listed.insert(compact.begin(), compact.end());
  } else if (as_real(cpus.text()) || has_thousands(cpus.text())) {
    listed.insert(compact.begin(), compact.begin() + Integer{1, count}.read(cpus));
  } else {
    throw InputError(cpus.place(),
                     "expected all, a count, or CPUs such as 0,1,4-7, but found " + in_quotes(cpus.text()));
  }
  return {listed.begin(), listed.end()};
}

}  // namespace spinlab
