#include "fit/accuracy_tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "commands/validate/grading.h"
#include "numerics/loss.h"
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

// Of all the curves, or of those whose `label` has this value.
std::vector<Row> rows_of(const std::vector<Curve>& curves, std::string Curve::* label = nullptr,
                         const std::string& value = "") {
  std::vector<Row> rows;
  for (const Curve& curve : curves) {
    if (label == nullptr || curve.*label == value)
      rows.insert(rows.end(), curve.rows.begin(), curve.rows.end());
  }
  return rows;
}

ErrorSummary errors_of(const std::vector<Row>& rows, bool of_fairness = false) {
  std::vector<double> errors;
  for (const Row& row : rows) {
    if (row.is_fairness() == of_fairness) errors.push_back(error_of(row));
  }
  return summarise_errors(errors);
}

// A cell of the table of errors, and how many points it rests on.
struct Score {
  int points = 0;
  std::string text;
};

Score score_of(const ErrorSummary& errors) {
  return {errors.points,
          fmt::format("{:.0f}% ({:.0f}%)", 100 * errors.median, 100 * errors.ninetieth_percentile)};
}

Score score_times(const std::vector<Row>& rows) {
  return score_of(errors_of(rows));
}

Score score_fairness(const std::vector<Row>& rows) {
  return score_of(errors_of(rows, true));
}

Score score_order(const std::vector<Row>& rows) {
  const OrderCount count = count_order(rows, apart);
  return {count.pairs, fmt::format("{:.0f}%", 100 * count.share())};
}

// The factor by which one rival's figure over another's is off, less 1.
Score score_ratios(const std::vector<Row>& rows) {
  std::vector<double> errors;
  std::map<std::string, std::vector<double>> earlier;  // by rivals
  for (const Row& row : rows) {
    if (row.is_fairness()) continue;
    if (row.reading.over) {
      errors.push_back(times_off(row.ratio()) - 1);
      continue;
    }
    for (const double other : earlier[row.rivals]) errors.push_back(times_off(row.ratio() / other) - 1);
    earlier[row.rivals].push_back(row.ratio());
  }
  return score_of(summarise_errors(errors));
}

Table::Row error_row(const std::string& name, const CrossValidation& result,
                     Score (*score)(const std::vector<Row>&), std::string Curve::* label = nullptr) {
  const Score fitted = score(rows_of(result.fitted, label, name));
  return {name, std::to_string(fitted.points), score(rows_of(result.lock_left_out, label, name)).text,
          score(rows_of(result.host_left_out, label, name)).text, fitted.text};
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

std::string accuracy_file(const CrossValidation& result, const BandFit& band) {
  std::string text =
      "# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md "
      "explains it.\n";
  for (const auto& [key, curves] : {std::pair{"fitted", &result.fitted},
                                    {"lock_left_out", &result.lock_left_out},
                                    {"host_left_out", &result.host_left_out}}) {
    const ErrorSummary errors = errors_of(rows_of(*curves));
    text += fmt::format("{}: {{points: {}, median: {:.3f}, ninetieth_percentile: {:.3f}}}\n", key,
                        errors.points, errors.median, errors.ninetieth_percentile);
  }
  for (const auto& [key, held] : {std::pair{"rate_band", band.rates}, {"speedup_band", band.speedups}}) {
    text += fmt::format("{}: {{points: {}, inside: {:.3f}, median_reach: {:.2f}}}\n", key, held.points,
                        held.inside, held.median_reach);
  }
  return text;
}

QuickErrors QuickErrors::of(const std::vector<Row>& rows) {
  return {errors_of(rows).median, loss_of(rows)};
}

Table error_table(const CrossValidation& result) {
  Table table = Table().add({""}).add({"Points", "Lock left out", "Host left out", "Fitted"}, Table::right);
  table.rows = {error_row("All times and ratios", result, score_times),
                error_row("One lock over another", result, score_ratios),
                error_row("Pairs in the right order", result, score_order),
                error_row("Fairness", result, score_fairness)};
  for (const auto& [heading, label] :
       {std::pair{"By host", &Curve::host}, {"By kind of lock", &Curve::lock}}) {
    table.rows.push_back({heading});
    for (const std::string& value : values_of(result.fitted, label))
      table.rows.push_back(error_row(value, result, score_times, label));
  }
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
