#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "commands/check/check_report.h"

namespace spinlab {
namespace {

std::string violation_of(const checker::Report& report) {
  return report.violation ? name_of(*report.violation) : "";
}

std::string base_name(const std::string& file) {
  return file.substr(file.rfind('/') + 1);
}

Table::Cell count_cell(std::int64_t count) {
  return {std::to_string(count), std::to_string(count)};
}

// Each step is under its line of source, which is shown again only when the thread or the line changes.
std::string trace_text(const checker::Report& report) {
  std::string text;
  const checker::Step* last = nullptr;
  int number = 0;
  for (const checker::Step& step : report.trace) {
    const bool starts_loop = step.is_endless && (last == nullptr || !last->is_endless);
    const bool is_new_turn = last == nullptr || last->thread != step.thread || starts_loop;
    if (is_new_turn)
      text += fmt::format("{}Thread {}{}\n", last == nullptr ? "" : "\n", step.thread,
                          step.is_endless ? ", for ever" : "");
    if (is_new_turn || last->line != step.line) {
      const SourceText& source = report.sources[step.line.source];
      const std::string& code = source.lines[step.line.line];
      text += fmt::format("  {}:{}  {}\n", base_name(source.file), source.first_line + step.line.line,
                          code.substr(std::min(code.find_first_not_of(" \t"), code.size())));
    }
    text +=
        fmt::format("{:>7}. {}{}{}\n", ++number, step.text, step.order.empty() ? "" : " [" + step.order + "]",
                    step.repeats > 1 ? fmt::format(", {} times", step.repeats) : "");
    last = &step;
  }
  return text;
}

std::string lines_text(const std::vector<checker::ChangedLine>& lines) {
  std::string text;
  for (const checker::ChangedLine& line : lines)
    text += fmt::format("{}{}:{}\n{}\n", text.empty() ? "" : "\n", line.file, line.line, line.text);
  return text;
}

std::string reason_for(const checker::RelaxedOrder& order) {
  if (!order.was_reached) return "never ran, so left alone";
  if (!order.needed_by.empty()) return "left alone for " + order.needed_by;
  if (!order.is_weakest) return "unfinished";
  return order.prevents ? name_of(*order.prevents) : "";
}

}  // namespace

std::string check_headline(const checker::Report& report) {
  const std::string lock = report.lock.empty() ? "The lock" : report.lock;
  const char* model = name_of(report.memory);
  if (report.violation) return fmt::format("{} is broken under {}: {}", lock, model, violation_of(report));
  return fmt::format("{} is {} under {}", lock, name_of(report.verdict), model);
}

Printout& add_advice(Printout& printout, const checker::Report& report, const RelaxedOrders& orders) {
  if (!report.fixes.empty())
    printout.paragraph("It verifies with these lines.").code(lines_text(report.lines));
  if (!orders) return printout;
  if (report.verdict != checker::Verdict::verified)
    return printout.paragraph("Only a lock that verifies can be relaxed.");

  printout.data = Table().add({"file", "line", "column", "before", "after", "any_weaker"});
  Table table = Table().add({"where", "as written", "weakest", "any weaker"});
  for (const checker::RelaxedOrder& order : *orders) {
    const std::string where = fmt::format("{}:{}:{}", base_name(order.file), order.line, order.column);
    table.rows.push_back({where, order.before, order.after, reason_for(order)});
    printout.data.rows.push_back({order.file, count_cell(order.line), count_cell(order.column), order.before,
                                  order.after, reason_for(order)});
  }
  printout.table(std::move(table));
  if (report.lines.empty()) return printout.paragraph("No order can be weakened.");
  printout.paragraph("These lines pass together. Check them with more threads before you rely on them.");
  return printout.code(lines_text(report.lines));
}

Printout check_printout(const checker::Report& report, const RelaxedOrders& orders) {
  Printout printout;
  printout.data.add({"lock", "memory", "threads", "rounds", "verdict", "violation", "states", "build"});
  Table sizes;
  sizes.add({"threads", "rounds"}, Table::right).add({"build", "verdict"}).add({"states"}, Table::right);
  for (const auto& [size, verdict, states, build] : report.sizes) {
    const Table::Cell threads = count_cell(size.threads);
    const Table::Cell rounds = count_cell(size.rounds);
    // Only a long schedule has no states.
    sizes.rows.push_back(
        {threads, rounds, build, name_of(verdict), states > 0 ? count_cell(states) : "one schedule"});
    printout.data.rows.push_back({report.lock, name_of(report.memory), threads, rounds, name_of(verdict),
                                  verdict == checker::Verdict::broken ? violation_of(report) : "",
                                  count_cell(states), build});
  }
  printout.heading(check_headline(report)).paragraph(report.explanation).table(std::move(sizes));
  if (!report.trace.empty())
    printout.paragraph("An execution of " + describe(report.sizes.back().size) + ":")
        .code(trace_text(report));
  printout.json = [report, orders](const Sink& out) { out(check_json(report, orders)); };
  // The notes qualify a verified lock's verdict, but must not come between a failure and its fix.
  if (report.violation) return add_advice(printout, report, orders).notes(report.notes);
  return add_advice(printout.notes(report.notes), report, orders);
}

std::string check_text(const checker::Report& report) {
  return text_of(check_printout(report));
}

}  // namespace spinlab
