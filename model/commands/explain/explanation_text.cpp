#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "commands/explain/causes.h"
#include "commands/explain/explain.h"
#include "commands/explain/shares.h"
#include "commands/explain/survey.h"
#include "experiment/metric_names.h"
#include "output/figures.h"

namespace spinlab {
namespace {

constexpr std::size_t most_columns = 8;
constexpr std::size_t lines_per_point = 3;
constexpr double least_share_of_busy_time = 0.001;

using Points = std::vector<const Summary*>;
using CellOf = std::function<std::string(const Summary&)>;

void add_row(Table& table, const Points& points, const std::string& label, const CellOf& cell_of) {
  Table::Row row{label};
  for (const Summary* point : points) row.emplace_back(cell_of(*point));
  table.rows.push_back(row);
}

// A label on each row, a column for each point, and perhaps a remark, such as a line of code.
Table side_by_side(const Points& points) {
  Table table = Table().add({""}).add(std::vector<std::string>(points.size()), Table::right).add({""});
  const std::vector<PointParam>& params = points.front()->params;
  for (std::size_t i = 0; i < params.size(); ++i) {
    add_row(table, points, params[i].key, [&](const Summary& point) { return point.params[i].text; });
  }
  if (table.rows.empty()) return table;
  for (std::size_t i = 0; i <= points.size(); ++i) table.columns[i].heading = table.rows[0][i].text;
  table.rows.erase(table.rows.begin());
  return table;
}

void add_throughput(Table& table, const Points& points) {
  const auto any = [&](Regime regime) {
    return std::ranges::any_of(points, [&](auto* point) { return point->regime == regime; });
  };
  add_row(table, points, "operations/s",
          [](const Summary& point) { return short_number(point.metrics.ops_per_s); });
  if (any(Regime::bistable) || any(Regime::unsettled)) {
    add_row(table, points, "regime", [](const Summary& point) { return name_of(point.regime); });
  }
  if (!any(Regime::bistable)) return;
  const auto add_start = [&](const char* label, double Metrics::* rate) {
    add_row(table, points, label, [&](const Summary& point) {
      return point.regime == Regime::bistable ? short_number(point.metrics.*rate) : "";
    });
  };
  add_start("operations/s after a calm start", &Metrics::ops_per_s_calm);
  add_start("operations/s after a stampede", &Metrics::ops_per_s_stampede);
}

// In tenths of a per cent. Rounding the running total, and not each share, makes them add up to 1000.
long rounded_share(const Summary& point, int activity) {
  const auto up_to = [&](int end) {
    const double seconds =
        std::accumulate(point.profile.cpu_s.begin(), point.profile.cpu_s.begin() + end, 0.0);
    return seconds > 0 ? std::lround(1000 * share_of_cpu(point, seconds)) : 0;
  };
  return up_to(activity + 1) - up_to(activity);
}

void add_time(Table& table, const Points& points) {
  table.rows.push_back({"CPU time"});
  for (int activity = 0; activity < activity_count; ++activity) {
    add_row(table, points, std::string("  ") + time_causes[activity].label, [&](const Summary& point) {
      return fmt::format("{:.1f}%", static_cast<double>(rounded_share(point, activity)) / 10);
    });
  }
  add_row(table, points, "  all, per operation",
          [](const Summary& point) { return short_time(per_operation(point, 1e9 * cpu_seconds(point))); });
}

void add_preemptions(Table& table, const Points& points) {
  const auto has_none = [](const Summary* point) {
    return holder_preemptions(*point) == decltype(holder_preemptions(*point)){};
  };
  if (std::ranges::all_of(points, has_none)) return table.rows.push_back({"Holder preemptions: none"});
  table.rows.push_back({"Holder preemptions per million operations"});
  for (int cause = 0; cause < preemption_cause_count; ++cause) {
    add_row(table, points, std::string("  ") + preemption_causes[cause].label, [&](const Summary& point) {
      return short_number(per_operation(point, 1e6 * static_cast<double>(holder_preemptions(point)[cause])));
    });
  }
}

template <class Named>
const Named* find_named(const std::vector<Named>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  return found == items.end() ? nullptr : &*found;
}

// The names among the first `most` of each point's items, in order of first appearance.
template <class Items>
std::vector<std::string> names_among(const Points& points, std::size_t most, const Items& items_of) {
  std::vector<std::string> names;
  for (const Summary* point : points) {
    const auto& items = items_of(*point);
    for (std::size_t i = 0; i < std::min(most, items.size()); ++i) {
      if (std::ranges::count(names, items[i].name) == 0) names.push_back(items[i].name);
    }
  }
  return names;
}

void add_lock(Table& table, const Points& points, const std::string& name) {
  table.rows.push_back({"Lock '" + name + "'"});
  for (const MetricInfo& info : metric_table()) {
    if (!info.of_lock) continue;
    const std::string metric = name_of_lock_metric(name, info.name);
    add_row(table, points, std::string("  ") + info.label, [&](const Summary& point) {
      return (point.is_lower_bound(metric) ? ">" : "") + metric_text(metric, metric_named(point, metric));
    });
  }
}

void add_hottest_lines(Table& table, const Points& points) {
  const auto lines_of = [](const Summary& point) -> const auto& { return point.profile.hottest_lines; };
  const std::vector<std::string> names = names_among(points, lines_per_point, lines_of);
  if (names.empty()) return table.rows.push_back({"Hottest cache lines: no line is missed"});
  table.rows.push_back({"Hottest cache lines, by the words on them"});
  for (const std::string& name : names) {
    table.rows.push_back({"  " + name});
    add_row(table, points, "    misses, of CPU time", [&](const Summary& point) {
      const HotLine* line = find_named(lines_of(point), name);
      return line != nullptr ? percentage(share_of_cpu(point, line->wait_s)) : "";
    });
    add_row(table, points, "    requests per operation", [&](const Summary& point) {
      const HotLine* line = find_named(lines_of(point), name);
      return line != nullptr ? short_number(per_operation(point, static_cast<double>(line->requests))) : "";
    });
  }
}

// One lock's or workload's code, with the points that run it.
struct Listing {
  SourceText source;
  Points points;
  std::vector<std::vector<double>> shares;  // [point][line]
};

std::vector<Listing> listings_of(const Experiment& experiment, const Points& points) {
  std::vector<Listing> listings;
  for (const Summary* point : points) {
    const std::shared_ptr<const Program> program = experiment.point(point->index).shared.program;
    for (int index = 0; index < std::ssize(program->sources); ++index) {
      const SourceText& source = program->sources[index];
      auto listing = std::ranges::find_if(listings, [&](const Listing& other) {
        return other.source.name == source.name && other.source.lines == source.lines &&
               other.points.back() != point;
      });
      if (listing == listings.end()) listing = listings.insert(listing, {source});
      listing->points.push_back(point);
      listing->shares.push_back(line_shares(*point, *program, index));
    }
  }
  return listings;
}

bool is_worth_showing(const Listing& listing, std::size_t line) {
  for (std::size_t i = 0; i < listing.points.size(); ++i) {
    const Summary& point = *listing.points[i];
    const double busy = share_of_cpu(point, busy_seconds(point));
    if (listing.shares[i][line] >= least_share_of_busy_time * busy) return true;
  }
  return false;
}

void add_listing(Printout& printout, const Listing& listing) {
  Table table = side_by_side(listing.points);
  const std::size_t rows_of_params = table.rows.size();
  for (std::size_t line = 0; line < listing.source.lines.size(); ++line) {
    if (!is_worth_showing(listing, line)) continue;
    Table::Row row{fmt::format("  line {}", listing.source.first_line + line)};
    for (const std::vector<double>& shares : listing.shares) row.emplace_back(percentage(shares[line]));
    row.emplace_back(listing.source.lines[line]);
    table.rows.push_back(row);
  }
  if (table.rows.size() > rows_of_params)
    printout.heading(fmt::format("CPU time by line of {} ({})", listing.source.name, listing.source.file))
        .table(table);
}

void add_block(Printout& printout, const Experiment& experiment, const Points& points) {
  Table table = side_by_side(points);
  add_throughput(table, points);
  add_time(table, points);
  add_preemptions(table, points);
  const auto locks_of = [](const Summary& point) -> const auto& { return point.locks; };
  for (const std::string& name : names_among(points, SIZE_MAX, locks_of)) add_lock(table, points, name);
  add_hottest_lines(table, points);
  printout.table(table);
  for (const Listing& listing : listings_of(experiment, points)) add_listing(printout, listing);
}

Table shares_by_cause(const Experiment& experiment, const std::vector<Summary>& points) {
  Table table = Table().add(experiment.columns()).add({"status", "ops_per_s"});
  for (const Cause& cause : time_causes) table.add({cause.key});
  for (const Summary& point : points) {
    Table::Row& row = table.rows.emplace_back(param_cells(point.params));
    row.insert(row.end(), {name_of(point.status), figure_cell(point.metrics.ops_per_s)});
    for (const double seconds : point.profile.cpu_s)
      row.push_back(figure_cell(point.status == RunStatus::ok ? share_of_cpu(point, seconds) : no_value));
  }
  return table;
}

}  // namespace

Sentences findings_of(const Experiment& experiment, const std::vector<Summary>& points) {
  Survey survey(experiment);
  for (const Summary& point : points) survey.add(point);
  return survey.findings([&](std::size_t index) { return points[index]; });
}

Printout explanation(const Experiment& experiment, const std::vector<Summary>& points) {
  Printout printout{.data = shares_by_cause(experiment, points),
                    .json = [&](const Sink& out) { out(explanation_json(experiment, points)); }};
  printout.introduce(experiment);
  std::vector<Points> blocks;
  std::vector<std::string> failures;
  for (const Summary& point : points) {
    if (point.status != RunStatus::ok) {
      const std::string where = point.params.empty() ? "" : label_of(point.params) + ": ";
      failures.push_back(where + name_of(point.status) + ": " + point.reason);
      continue;
    }
    if (blocks.empty() || blocks.back().size() == most_columns) blocks.emplace_back();
    blocks.back().push_back(&point);
  }
  for (const Points& block : blocks) add_block(printout, experiment, block);
  if (!failures.empty()) printout.heading("Points without a result").notes(failures);
  return printout.heading("In short").notes(findings_of(experiment, points));
}

}  // namespace spinlab
