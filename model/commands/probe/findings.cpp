#include "commands/probe/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <map>
#include <stdexcept>

#include "commands/measure/csv_table.h"
#include "commands/probe/suite.h"
#include "native/build_and_run.h"
#include "settings/units.h"

namespace spinlab {

std::span<const EmbeddedFile> probe_sources();

namespace probe {
namespace {

// The table that print_facts() wrote.
class Facts {
 public:
  Facts(const std::string& text, const std::string& file) : file_(file) {
    for (const measure::CsvRow& row : measure::read_csv_table(text, file, {"fact", "name", "value"})) {
      const std::string fact = lower_case(row.text("fact"));
      const std::string name = lower_case(row.text("name"));
      if (!values_[fact].emplace(name, static_cast<double>(row.count("value"))).second)
        throw InputError(row.place, "this fact is given twice; keep the output of one run only");
    }
  }

  const std::map<std::string, double>& all(const std::string& fact) { return values_[fact]; }

  double one(const std::string& fact, const std::string& name) {
    const auto found = all(fact).find(name);
    if (found == all(fact).end())
      throw InputError({file_}, fmt::format("the line '{},{},...' is missing", fact, name));
    return found->second;
  }

  int small(const std::string& fact, const std::string& name) {
    return static_cast<int>(std::min<double>(one(fact, name), INT_MAX - 1));
  }

 private:
  std::string file_;
  std::map<std::string, std::map<std::string, double>> values_;
};

// A machine that lacked one of these would be refused later, with no word of the file.
void require_costs(Facts& facts, const Instructions& host) {
  std::vector<std::string> keys{"load", "store", "fence"};
  if (host.arm) keys.insert(keys.end(), {"load_exclusive", "store_exclusive", "isb", "yield"});
  if (!host.arm) keys.emplace_back("pause");
  if (!host.arm || host.has_lse) keys.insert(keys.end(), {"swap", "cas", "add"});
  for (const std::string& key : keys) facts.one("cost", key);
}

}  // namespace

Findings examine_host(const std::function<void(double)>& progress) {
  Findings findings{measure_instructions(), measure_handoffs([&](double done) { progress(done / 4); })};
  const std::vector<SuitePoint> points = suite_points(static_cast<int>(findings.handoffs.cpus.size()));
  if (points.empty()) return findings;
  const std::vector<native::Job> jobs = suite_jobs(points);
  const double lines = 1 + static_cast<double>(jobs.size()) * jobs[0].repeats;
  try {
    // The fence is timed again there, since the host's compiler may not be the one that built spinlab.
    const native::Extras fence{
        .sources = native::pasted(probe_sources(), {"measure.h", "instructions.cpp"}),
        .first_statement =
            R"(  std::printf("fact,name,value\ncost,fence,%.0f\n", 1000 * spinlab::probe::measure_fence());)"
            "\n"};
    const std::string output = native::build_and_run(native::source_file(jobs, fence),
                                                     [&](int done) { progress(0.25 + 0.75 * done / lines); });
    findings.suite = measure::read_repeats(output, "the suite's output");
    for (auto& [key, ns] : findings.instructions.ns) {
      if (key == "fence") ns = Facts(output, "the suite's output").one("cost", key) / 1000;
    }
  } catch (const std::runtime_error& error) {
    findings.warnings.push_back(std::string("contention was not measured, as ") + error.what());
  }
  return findings;
}

std::string probe_program() {
  native::Extras extras{
      .introduction =
          "// Measures this machine's instructions, cache lines and locks, for `spinlab probe --from`.\n",
      .sources = native::pasted(probe_sources(), {"measure.h", "compare_and_swap.h", "instructions.cpp",
                                                  "handoffs.cpp", "print_facts.cpp"}),
      .first_statement = "  spinlab::probe::print_facts();\n"};
  return native::source_file(suite_jobs(suite_points(INT_MAX)), extras);
}

Findings read_findings(const std::string& text, const std::string& file) {
  Facts facts(text, file);
  Findings findings{
      .instructions = {.arm = facts.one("host", "arm") != 0,
                       .has_lse = facts.one("host", "lse") != 0,
                       .gigahertz = facts.one("host", "megahertz") / 1000},
      .handoffs = {.pinned = facts.one("host", "pinned") != 0, .sockets = facts.small("host", "sockets")}};
  require_costs(facts, findings.instructions);
  for (const auto& [key, ps] : facts.all("cost")) findings.instructions.ns.emplace_back(key, ps / 1000);
  for (const auto& [round, ps] : facts.all("round")) findings.handoffs.rounds.push_back(ps / 1000);

  const std::size_t count = facts.all("cpu").size();
  if (count < 2)
    throw InputError({file}, "probe needs two CPUs to measure a hand-off, and this host had fewer");
  if (facts.all("handoff").size() != count * (count - 1) / 2)
    throw InputError({file}, fmt::format("{} CPUs need a handoff line for each of their pairs", count));
  findings.handoffs.ns.resize(count * count);
  for (std::size_t i = 0; i < count; ++i) {
    findings.handoffs.cpus.push_back(facts.small("cpu", std::to_string(i)));
    for (std::size_t j = 0; j < i; ++j) {
      findings.handoffs.ns[i * count + j] = findings.handoffs.ns[j * count + i] =
          facts.one("handoff", fmt::format("{} with {}", i, j)) / 1000;
    }
  }
  findings.suite = measure::read_repeats(text, file);
  return findings;
}

}  // namespace probe
}  // namespace spinlab
