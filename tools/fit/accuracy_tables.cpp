#include "fit/accuracy_tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <set>
#include <sstream>

#include "commands/validate/grading.h"
#include "numerics/portable_math.h"

namespace spinlab {
namespace {

constexpr double apart = 0.25;
constexpr std::size_t heading_lines = 2;  // of a table in Markdown

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

using CurveFilter = std::function<bool(const Curve&)>;

ErrorSummary errors_where(const std::vector<Curve>& curves, const CurveFilter& counts, bool of_fairness) {
  std::vector<double> errors;
  for (const Curve& curve : curves) {
    for (const Row& row : curve.rows) {
      if (counts(curve) && row.is_fairness() == of_fairness) errors.push_back(error_of(row));
    }
  }
  return summarise_errors(errors);
}

bool every_curve(const Curve& /*curve*/) {
  return true;
}

OrderCount order_of(const std::vector<Curve>& curves) {
  std::vector<Row> rows;
  for (const Curve& curve : curves) {
    for (const Row& row : curve.rows)
      rows.emplace_back(row).rivals += " of " + curve.study + " on " + curve.host;
  }
  return count_order(rows, apart);
}

// The factor by which one rival's figure over another's is off, less 1.
ErrorSummary ratio_errors(const std::vector<Curve>& curves) {
  std::vector<double> errors;
  const auto add = [&](double off) {
    errors.push_back(off > 0 ? std::max(off, 1 / off) - 1 : std::numeric_limits<double>::infinity());
  };
  std::map<std::string, std::vector<double>> rivals;
  for (const Curve& curve : curves) {
    for (const Row& row : curve.rows) {
      if (row.is_fairness()) continue;
      const double off = row.simulated.value / row.measurement();
      if (row.reading.over) {
        add(off);
        continue;
      }
      std::vector<double>& earlier = rivals[curve.study + curve.host + row.rivals];
      for (const double other : earlier) add(off / other);
      earlier.push_back(off);
    }
  }
  return summarise_errors(errors);
}

std::string cell_of(const ErrorSummary& errors) {
  return fmt::format("{:.0f}% ({:.0f}%)", 100 * errors.median, 100 * errors.ninetieth_percentile);
}

template <class Cell>
Table::Row error_row(const std::string& name, int points, const CrossValidation& result, const Cell& cell) {
  return {name, std::to_string(points), cell(result.lock_left_out), cell(result.host_left_out),
          cell(result.fitted)};
}

Table::Row error_row(const std::string& name, const CrossValidation& result, const CurveFilter& counts,
                     bool of_fairness = false) {
  return error_row(
      name, errors_where(result.fitted, counts, of_fairness).points, result,
      [&](const std::vector<Curve>& curves) { return cell_of(errors_where(curves, counts, of_fairness)); });
}

void add_rows_by(Table& table, const char* heading, std::string Curve::* label,
                 const CrossValidation& result) {
  std::set<std::string> values;
  for (const Curve& curve : result.fitted) values.insert(curve.*label);
  table.rows.push_back({heading});
  for (const std::string& value : values)
    table.rows.push_back(error_row(value, result, [&](const Curve& curve) { return curve.*label == value; }));
}

std::string cell_for(const FittedKey& key, std::size_t axis, const Family& family,
                     const FittedFamily& fitted) {
  const int step = fitted.position[axis];
  const bool in_doubt = fitted.low[axis] != fitted.high[axis];
  if (!key.is_ordered) return key.values[step] + (in_doubt ? " (in doubt)" : "");
  const auto number = [&](int at) {
    return key.values[at].substr(0, key.values[at].find_first_not_of("0123456789."));
  };
  return number(step) +
         (in_doubt ? fmt::format(" ({} to {})", number(fitted.low[axis]), number(fitted.high[axis])) : "") +
         (step == 0 || step == family.last_steps[axis] ? ", at a bound" : "");
}

}  // namespace

ErrorSummary errors_of(const std::vector<Curve>& curves) {
  return errors_where(curves, every_curve, false);
}

Table error_table(const CrossValidation& result) {
  using Curves = std::vector<Curve>;
  Table table = Table().add({""}).add({"Points", "Lock left out", "Host left out", "Fitted"}, Table::right);
  table.rows = {
      error_row("All times and ratios", result, every_curve),
      error_row("One lock over another", ratio_errors(result.fitted).points, result,
                [](const Curves& curves) { return cell_of(ratio_errors(curves)); }),
      error_row("Pairs in the right order", order_of(result.fitted).pairs, result,
                [](const Curves& curves) { return fmt::format("{:.0f}%", 100 * order_of(curves).share()); }),
      error_row("Fairness", result, every_curve, true)};
  add_rows_by(table, "By host", &Curve::host, result);
  add_rows_by(table, "By kind of lock", &Curve::lock, result);
  return table;
}

Printout parameter_tables(const FamilyPlan& plan, const std::vector<FittedFamily>& fitted,
                          const ProjectFiles& files) {
  Table machines = Table().add({"A machine's key", "Searched"});
  Table kernel = Table().add({"The kernel's key", "Searched", "Fitted"});
  machines.rows.push_back({"Hosts measured", ""});
  for (std::size_t family = 0; family < fitted.size(); ++family) {
    machines.add({plan.families[family].name});
    machines.rows[0].emplace_back(std::to_string(fitted[family].hosts.size()));
  }
  for (std::size_t axis = 0; axis < plan.keys.size(); ++axis) {
    const FittedKey& key = plan.keys[axis];
    Table::Row& row = (key.of_kernel ? kernel : machines).rows.emplace_back();
    row = {key.name, key.values.front() + (key.is_ordered ? " to " : " or ") + key.values.back()};
    if (key.of_kernel) row.emplace_back(key.values[fitted.front().position[axis]]);
    for (std::size_t index = 0; index < fitted.size() && !key.of_kernel; ++index) {
      const Family& family = plan.families[index];
      const bool has_it = plan.chooses(axis, index, files.parse(machine_path(family.machines.front())));
      row.emplace_back(has_it ? cell_for(key, axis, family, fitted[index]) : "");
    }
  }
  return Printout().table(machines).table(kernel);
}

Table band_reaches(const BandTable& band) {
  std::set<int> counts;
  for (const auto& [family, hosts] : band.hosts) counts.insert(hosts);
  Table table = Table().add({"The rate rests wholly on"});
  for (const int hosts : counts) table.add({fmt::format("Family of {} hosts", hosts)}, Table::right);
  for (std::size_t cause = 0; cause < rate_causes.size(); ++cause) {
    RateShares shares{};
    shares.at(cause) = 1;
    Table::Row& row = table.rows.emplace_back(Table::Row{rate_causes.at(cause)});
    for (const int hosts : counts)
      row.emplace_back(fmt::format("{:.2f}x", exponential(band.reach(shares, hosts))));
  }
  return table;
}

std::string target_table(const std::string& old_table, const std::vector<Study>& studies) {
  Table table = Table().add({"Study", "Target", "Result", ""});
  for (const Verdict& verdict : verdicts_of(studies))
    table.rows.push_back({verdict.study, verdict.target, verdict.result, verdict.met ? "met" : "MISS"});
  if (table.rows.empty()) return old_table;
  std::vector<std::string> lines = lines_of(text_of(Printout().table(table), "markdown"));
  const auto study_of = [](const std::string& line) { return line.substr(2, line.find(' ', 2) - 2); };
  const std::vector<std::string> old_lines = lines_of(old_table);
  for (std::size_t i = heading_lines; i < old_lines.size(); ++i) {
    if (std::ranges::count(studies, study_of(old_lines[i]), &Study::name) == 0) lines.push_back(old_lines[i]);
  }
  std::ranges::stable_sort(lines.begin() + heading_lines, lines.end(), {}, study_of);
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace spinlab
