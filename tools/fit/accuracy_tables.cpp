#include "fit/accuracy_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <sstream>

#include "commands/validate/grading.h"

namespace spinlab {
namespace {

constexpr double apart = 0.25;

using BlockFilter = std::function<bool(const RowBlock&)>;

ErrorSummary errors_where(const std::vector<RowBlock>& blocks, const BlockFilter& counts, bool of_fairness) {
  std::vector<double> errors;
  for (const RowBlock& block : blocks) {
    for (const Row& row : block.rows) {
      if (counts(block) && row.is_fairness() == of_fairness) errors.push_back(error_of(row));
    }
  }
  return summarise_errors(errors);
}

bool every_block(const RowBlock& /*block*/) {
  return true;
}

OrderCount order_of(const std::vector<RowBlock>& blocks) {
  std::vector<Row> rows;
  for (const RowBlock& block : blocks) {
    for (const Row& row : block.rows) rows.emplace_back(row).rivals += " on " + block.host;
  }
  return count_order(rows, apart);
}

std::string error_line(const std::string& name, const CrossValidation& result, const BlockFilter& counts,
                       bool of_fairness = false) {
  std::string line =
      fmt::format("| {} | {} |", name, errors_where(result.fitted, counts, of_fairness).points);
  for (const auto* blocks : {&result.lock_left_out, &result.host_left_out, &result.fitted}) {
    const ErrorSummary errors = errors_where(*blocks, counts, of_fairness);
    line += fmt::format(" {:.0f}% ({:.0f}%) |", 100 * errors.median, 100 * errors.ninetieth_percentile);
  }
  return line + "\n";
}

std::string lines_by(const char* heading, std::string RowBlock::* label, const CrossValidation& result) {
  std::set<std::string> values;
  for (const RowBlock& block : result.fitted) values.insert(block.*label);
  std::string text;
  for (const std::string& value : values) {
    text += error_line(fmt::format("{} `{}`", heading, value), result,
                       [&](const RowBlock& block) { return block.*label == value; });
  }
  return text;
}

std::string cell_for(const Parameter& parameter, std::size_t axis, const FittedFamily& fitted) {
  const std::vector<std::string>& values = parameter.values;
  const int step = fitted.position[axis];
  const bool in_doubt = fitted.low[axis] != fitted.high[axis];
  if (parameter.is_choice) return values[step] + (in_doubt ? " (in doubt)" : "");
  return values[step] +
         (in_doubt ? fmt::format(" ({} to {})", values[fitted.low[axis]], values[fitted.high[axis]]) : "") +
         (step == 0 || step + 1 == values.size() ? ", **at a bound**" : "");
}

}  // namespace

ErrorSummary errors_of(const std::vector<RowBlock>& blocks) {
  return errors_where(blocks, every_block, false);
}

std::string error_tables(const CrossValidation& result) {
  std::string text = "| | Points | Lock left out | Host left out | Fitted |\n|---|--:|--:|--:|--:|\n";
  text += error_line("**All times and ratios**", result, every_block);
  text += fmt::format("| Pairs in the right order | {} |", order_of(result.fitted).pairs);
  for (const auto* blocks : {&result.lock_left_out, &result.host_left_out, &result.fitted})
    text += fmt::format(" {:.0f}% |", 100 * order_of(*blocks).share());
  return text + "\n" + error_line("Fairness", result, every_block, true) +
         lines_by("Host", &RowBlock::host, result) + lines_by("Lock", &RowBlock::lock, result);
}

std::string parameter_table(const FamilyPlan& plan, const std::vector<FittedFamily>& fitted) {
  std::string text = "| Key | Searched |";
  std::string rule = "|---|---|";
  for (const Family& family : plan.families) {
    text += fmt::format(" {} |", family.name);
    rule += "---|";
  }
  text += "\n" + rule + "\n";
  for (std::size_t axis = 0; axis < plan.parameters.size(); ++axis) {
    const Parameter& parameter = plan.parameters[axis];
    text += fmt::format("| `{}` | {} {} {} |", parameter.home.key, parameter.values.front(),
                        parameter.is_choice ? "or" : "to", parameter.values.back());
    for (std::size_t family = 0; family < fitted.size(); ++family) {
      const auto has_it = [&](const std::string& machine) { return plan.applies(parameter, machine); };
      const bool applies = std::ranges::any_of(plan.families[family].machines, has_it);
      text += applies ? " " + cell_for(parameter, axis, fitted[family]) + " |" : " |";
    }
    text += "\n";
  }
  return text;
}

std::string target_table(const std::string& table, const std::vector<Study>& studies) {
  std::map<std::string, std::string> lines;  // by their first cell
  std::istringstream old(table);
  for (std::string line; std::getline(old, line);) {
    if (line.starts_with("| `")) lines[line.substr(0, line.find('|', 1))] += line + "\n";
  }
  for (const Study& study : studies) {
    const std::string cell = fmt::format("| `{}` ", study.name);
    lines[cell].clear();
    for (const Verdict& verdict : verdicts_of({study}))
      lines[cell] += fmt::format("{}| {} | {} | {} |\n", cell, verdict.target, verdict.result,
                                 verdict.met ? "met" : "**miss**");
  }
  std::string text = "| Study | Target | Result | |\n|---|---|---|---|\n";
  for (const auto& [cell, rows] : lines) text += rows;
  return text;
}

}  // namespace spinlab
