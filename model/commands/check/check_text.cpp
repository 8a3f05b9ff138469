#include <fmt/format.h>

#include <algorithm>

#include "commands/check/check_report.h"
#include "experiment/input/text_file.h"
#include "output/formats.h"

namespace spinlab {
namespace {

std::string violation_of(const checker::Report& report) {
  return report.violation ? name_of(*report.violation) : "";
}

// Each step is under its line of source, which is shown again only when the thread or the line changes.
std::string trace_text(const checker::Report& report) {
  std::string text = fmt::format("\nAn execution of {}:\n", describe(report.sizes.back().size));
  const checker::Step* last = nullptr;
  int number = 0;
  for (const checker::Step& step : report.trace) {
    const bool starts_loop = step.is_endless && (last == nullptr || !last->is_endless);
    const bool is_new_turn = last == nullptr || last->thread != step.thread || starts_loop;
    if (is_new_turn) text += fmt::format("\nThread {}{}\n", step.thread, step.is_endless ? ", for ever" : "");
    if (is_new_turn || last->line != step.line) {
      const SourceText& source = report.sources[step.line.source];
      const std::string& code = source.lines[step.line.line];
      text += printable(fmt::format("  {}:{}  {}", source.file.substr(source.file.rfind('/') + 1),
                                    source.first_line + step.line.line,
                                    code.substr(std::min(code.find_first_not_of(" \t"), code.size())))) +
              "\n";
    }
    text += printable(fmt::format("{:>7}. {}{}{}", ++number, step.text,
                                  step.order.empty() ? "" : " [" + step.order + "]",
                                  step.repeats > 1 ? fmt::format(", {} times", step.repeats) : "")) +
            "\n";
    last = &step;
  }
  return text;
}

std::string lines_text(const std::vector<checker::ChangedLine>& lines) {
  std::string text;
  for (const checker::ChangedLine& line : lines)
    text += fmt::format("\n{}:{}\n{}\n", printable(line.file), line.line, printable(line.text));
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

std::string check_text(const checker::Report& report) {
  std::string text = wrapped(check_headline(report)) + wrapped(report.explanation) + "\n";
  for (const checker::SizeReport& size : report.sizes)
    text += fmt::format("  {}, on {}: {}, {} states\n", describe(size.size), size.build, name_of(size.verdict), size.states);
  if (!report.trace.empty()) text += trace_text(report);
  if (!report.fixes.empty()) text += "\nIt verifies with these lines.\n" + lines_text(report.lines);
  if (!report.notes.empty()) text += "\n";
  for (const std::string& note : report.notes) text += wrapped(note);
  return text;
}

std::string check_csv(const checker::Report& report) {
  std::string text = "lock,memory,threads,rounds,verdict,violation,states\n";
  for (const auto& [size, verdict, states, build] : report.sizes) {
    text += fmt::format("{},{},{},{},{},{},{}\n", csv_text(report.lock), name_of(report.memory), size.threads,
                        size.rounds, name_of(verdict),
                        verdict == checker::Verdict::broken ? violation_of(report) : "", states);
  }
  return text;
}

std::string relaxation_text(const checker::Relaxation& relaxation) {
  std::string text = check_text(relaxation.report);
  if (relaxation.report.verdict != checker::Verdict::verified)
    return text + "\nOnly a lock that verifies can be relaxed.\n";

  TextTable table;
  for (const char* heading : {"where", "as written", "weakest", "any weaker"})
    table.add_column(heading, TextTable::Align::left);
  std::vector<TextTable::Row> rows;
  for (const checker::RelaxedOrder& order : relaxation.orders) {
    const std::string where =
        fmt::format("{}:{}:{}", order.file.substr(order.file.rfind('/') + 1), order.line, order.column);
    table.measure(rows.emplace_back(TextTable::Row{where, order.before, order.after, reason_for(order)}));
  }
  text += "\n" + table.heading();
  for (const TextTable::Row& row : rows) text += table.format(row);

  if (relaxation.report.lines.empty()) return text + "\nNo order can be weakened.\n";
  text += "\nThese lines pass together. Check them with more threads before you rely on them.\n";
  return text + lines_text(relaxation.report.lines);
}

std::string relaxation_csv(const checker::Relaxation& relaxation) {
  if (relaxation.report.verdict != checker::Verdict::verified) return check_csv(relaxation.report);
  std::string text = "file,line,column,before,after,any_weaker\n";
  for (const checker::RelaxedOrder& order : relaxation.orders) {
    text += fmt::format("{},{},{},{},{},{}\n", csv_text(order.file), order.line, order.column,
                        csv_text(order.before), csv_text(order.after), csv_text(reason_for(order)));
  }
  return text;
}

}  // namespace spinlab
