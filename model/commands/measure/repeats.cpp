#include "commands/measure/repeats.h"

#include <map>
#include <set>
#include <tuple>

#include "commands/measure/csv_table.h"
#include "settings/node.h"
#include "settings/units.h"

namespace spinlab::measure {
namespace {

RunStatus status_in(const CsvRow& row) {
  static const std::map<std::string, RunStatus> statuses{{"ok", RunStatus::ok},
                                                         {"broken", RunStatus::broken},
                                                         {"error", RunStatus::program_error},
                                                         {"panic", RunStatus::panic},
                                                         {"unsupported", RunStatus::unsupported}};
  const auto found = statuses.find(lower_case(row.text("status")));
  if (found != statuses.end()) return found->second;
  throw InputError(row.place, "the status is " + in_quotes(row.text("status")) +
                                  "; is this line cut short, wrapped, or no part of the program's output?");
}

double count_if_given(const CsvRow& row, const std::string& column) {
  return row.text(column).empty() ? no_value : static_cast<double>(row.count(column));
}

}  // namespace

std::vector<Repeat> read_repeats(const std::string& text, const std::string& file) {
  std::vector<Repeat> repeats;
  std::set<std::tuple<std::string, std::string, std::string, std::int64_t, std::int64_t>> seen;
  for (const CsvRow& row : read_csv_table(text, file,
                                          {"point", "program", "threads", "cpus", "ops", "nanoseconds",
                                           "fairness", "cpu_share", "status"})) {
    const RunStatus status = status_in(row);
    if (!seen.emplace(row.text("point"), row.text("program"), row.text("repeat"), row.count("ops"),
                      row.count("nanoseconds"))
             .second)
      continue;
    repeats.push_back({.place = row.place,
                       .label = row.text("point"),
                       .digest = row.text("program"),
                       .arguments = row.cells.contains("arguments") ? row.cells.at("arguments") : "",
                       .threads = row.small_count("threads"),
                       .cpus = row.small_count("cpus"),
                       .status = status,
                       .reason = row.text("reason"),
                       .ops = static_cast<double>(row.count("ops")),
                       .seconds = static_cast<double>(row.count("nanoseconds")) / 1e9,
                       .fairness = row.share("fairness"),
                       .cpu_share = row.share("cpu_share"),
                       .placed_on = row.list("placed_on"),
                       .preemptions = count_if_given(row, "preemptions"),
                       .holder_preemptions = count_if_given(row, "holder_preemptions"),
                       .sleeps = count_if_given(row, "sleeps")});
    if (status == RunStatus::ok && repeats.back().seconds == 0)
      throw InputError(row.place, "this run took no time");
  }
  return repeats;
}

}  // namespace spinlab::measure
