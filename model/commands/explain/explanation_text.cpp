#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "commands/explain/causes.h"
#include "commands/explain/explain.h"
#include "commands/explain/shares.h"
#include "commands/explain/side_by_side.h"
#include "commands/explain/survey.h"
#include "output/text_table.h"

namespace spinlab {
namespace {

constexpr std::size_t most_columns = 8;
constexpr std::size_t lines_per_point = 3;
constexpr double least_share_of_busy_time = 0.001;

using Points = std::vector<const Summary*>;
using Cell = std::function<std::string(const Summary&)>;

void add_row(SideBySide& table, const Points& points, const std::string& label, const Cell& cell_of) {
  TextTable::Row row{label};
  for (const Summary* point : points) row.push_back(cell_of(*point));
  table.add_row(row);
}

void add_params(SideBySide& table, const Points& points) {
  const std::vector<PointParam>& params = points.front()->params;
  for (std::size_t i = 0; i < params.size(); ++i) {
    add_row(table, points, params[i].key, [&](const Summary& point) { return point.params[i].text; });
  }
}

void add_throughput(SideBySide& table, const Points& points) {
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

void add_time(SideBySide& table, const Points& points) {
  table.add_heading("CPU time");
  for (int activity = 0; activity < activity_count; ++activity) {
    add_row(table, points, std::string("  ") + time_causes[activity].label, [&](const Summary& point) {
      return fmt::format("{:.1f}%", static_cast<double>(rounded_share(point, activity)) / 10);
    });
  }
  add_row(table, points, "  all, per operation",
          [](const Summary& point) { return short_time(per_operation(point, 1e9 * cpu_seconds(point))); });
}

void add_preemptions(SideBySide& table, const Points& points) {
  const auto has_none = [](const Summary* point) {
    return holder_preemptions(*point) == decltype(holder_preemptions(*point)){};
  };
  if (std::ranges::all_of(points, has_none)) return table.add_heading("Holder preemptions: none");
  table.add_heading("Holder preemptions per million operations");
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

void add_lock(SideBySide& table, const Points& points, const std::string& name) {
  const auto add = [&](const char* label, std::string (*format)(double), double Metrics::* metric,
                       double scale = 1) {
    add_row(table, points, label, [&](const Summary& point) {
      const LockSummary* lock = find_named(point.locks, name);
      if (lock == nullptr) return std::string();
      const MetricInfo& info = *std::ranges::find(metric_table(), metric, &MetricInfo::member);
      return (point.is_lower_bound(name_of_lock_metric(name, info.name)) ? ">" : "") +
             format(lock->metrics.*metric * scale);
    });
  };
  table.add_heading("Lock '" + name + "'");
  add("  acquisitions", short_number, &Metrics::acquisitions);
  add("  hold, mean", short_time, &Metrics::hold_mean_ns);
  add("  wait, median", short_time, &Metrics::wait_p50_ns);
  add("  wait, 99th percentile", short_time, &Metrics::wait_p99_ns);
  add("  wait, longest", short_time, &Metrics::wait_max_ns);
  add("  spinning, of busy CPU time", percentage, &Metrics::spin_share);
  add("  sleeps per operation", short_number, &Metrics::sleeps_per_op);
  add("  holder preemptions per million", short_number, &Metrics::holder_preemptions_per_op, 1e6);
}

void add_hottest_lines(SideBySide& table, const Points& points) {
  const auto lines_of = [](const Summary& point) -> const auto& { return point.profile.hottest_lines; };
  const std::vector<std::string> names = names_among(points, lines_per_point, lines_of);
  if (names.empty()) return table.add_heading("Hottest cache lines: no line is missed");
  table.add_heading("Hottest cache lines, by the words on them");
  for (const std::string& name : names) {
    table.add_note("  " + name);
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

std::string listing_text(const Listing& listing) {
  SideBySide table(listing.points.size());
  table.add_heading(fmt::format("CPU time by line of {} ({})", listing.source.name, listing.source.file));
  add_params(table, listing.points);
  bool takes_time = false;
  for (std::size_t line = 0; line < listing.source.lines.size(); ++line) {
    if (!is_worth_showing(listing, line)) continue;
    TextTable::Row row{fmt::format("  line {}", listing.source.first_line + line)};
    for (const std::vector<double>& shares : listing.shares) row.push_back(percentage(shares[line]));
    std::ranges::replace(row.emplace_back(listing.source.lines[line]), '\t', ' ');
    table.add_row(row);
    takes_time = true;
  }
  return takes_time ? table.text() : "";
}

std::string block_text(const Experiment& experiment, const Points& points) {
  SideBySide table(points.size());
  add_params(table, points);
  add_throughput(table, points);
  add_time(table, points);
  add_preemptions(table, points);
  const auto locks_of = [](const Summary& point) -> const auto& { return point.locks; };
  for (const std::string& name : names_among(points, SIZE_MAX, locks_of)) add_lock(table, points, name);
  add_hottest_lines(table, points);
  std::string text = table.text();
  for (const Listing& listing : listings_of(experiment, points)) text += listing_text(listing);
  return text;
}

}  // namespace

Sentences findings_of(const Experiment& experiment, const std::vector<Summary>& points) {
  Survey survey(experiment);
  for (const Summary& point : points) survey.add(point);
  return survey.findings([&](std::size_t index) { return points[index]; });
}

std::string explanation_text(const Experiment& experiment, const std::vector<Summary>& points) {
  std::string text = experiment.title().empty() ? "" : wrapped(experiment.title());
  text += wrapped(label_of(experiment.constants()));
  std::vector<Points> blocks;
  std::string failures;
  for (const Summary& point : points) {
    if (point.status != RunStatus::ok) {
      const std::string where = point.params.empty() ? "" : label_of(point.params) + ": ";
      failures += wrapped(where + name_of(point.status) + ": " + point.reason);
      continue;
    }
    if (blocks.empty() || blocks.back().size() == most_columns) blocks.emplace_back();
    blocks.back().push_back(&point);
  }
  for (const Points& block : blocks) {
    if (&block != &blocks.front()) text += "\n" + std::string(page_width, '-') + "\n";
    text += "\n" + block_text(experiment, block);
  }
  if (!failures.empty()) text += "\nPoints without a result\n" + failures;
  text += "\nIn short\n";
  for (const std::string& sentence : findings_of(experiment, points)) text += wrapped(sentence);
  return text;
}

}  // namespace spinlab
