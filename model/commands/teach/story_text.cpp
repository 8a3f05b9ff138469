#include "commands/teach/story_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <tuple>
#include <utility>

#include "experiment/input/text_file.h"
#include "output/wrapping.h"
#include "settings/units.h"

namespace spinlab::teach {
namespace {

constexpr std::size_t most_steps_told = 8;

using Rows = std::vector<std::vector<std::string>>;

// The first row has the headings, and the first column the labels.
Table table_of(const Rows& rows, Table::Align align) {
  Table table = Table().add({rows[0][0]}).add({rows[0].begin() + 1, rows[0].end()}, align);
  for (std::size_t row = 1; row < rows.size(); ++row)
    table.rows.emplace_back(rows[row].begin(), rows[row].end());
  return table;
}

void append_item(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ", ") + item;
}

std::string list_of(const std::vector<AbsentThread>& threads, const Names& names) {
  std::string list;
  for (const auto& [thread, remark] : threads)
    append_item(list, names.thread(thread) + (remark.empty() ? "" : " (" + remark + ")"));
  return list.empty() ? "nobody" : list;
}

std::string source_of(const Panel& panel, const CpuView& cpu) {
  if (!cpu.line) return "";
  return trimmed(printable(panel.spec.program->sources[cpu.line->source].lines[cpu.line->line]));
}

// A cache line is named after the first word on it.
std::string column_heading(const Panel& panel, const Frame& frame, int column) {
  const auto word = std::ranges::find(panel.words, column, &ShownWord::column);
  if (panel.lines.size() > 2) return word->name;
  return fmt::format("{}={}", word->name, frame.values[word - panel.words.begin()]);
}

std::string cpu_rows(const Panel& panel, const Frame& frame, const Names& names) {
  Rows rows{{""}};
  for (int column = 0; column < std::ssize(panel.lines); ++column)
    rows[0].push_back(column_heading(panel, frame, column));
  rows[0].insert(rows[0].end(), {"", ""});
  for (std::size_t index = 0; index < panel.cpus.size(); ++index) {
    const CpuView& cpu = frame.cpus[index];
    std::vector<std::string>& row = rows.emplace_back(1, "  " + names.cpu(panel.cpus[index]));
    for (const LineState state : cpu.copies)
      row.emplace_back(state_name(state).substr(0, cpu.copies.size() > 2 ? 1 : std::string::npos));
    const bool names_thread = !names.threads_are_cpus() && cpu.thread != none;
    row.push_back((names_thread ? names.thread(cpu.thread) + ": " : "") +
                  roles[static_cast<int>(cpu.role)].caption);
    row.push_back(source_of(panel, cpu));
  }
  return text_of(Printout().table(table_of(rows, Table::left)));
}

std::string traffic(const Panel& panel, const Frame& frame, const Names& names, Picoseconds time) {
  std::string served;
  std::string queued;
  for (const HomeEntry& entry : frame.home) append_item(entry.served ? served : queued, names.cpu(entry.cpu));
  std::string text = "Home: " + (served.empty() ? "free" : "serving " + served) +
                     (queued.empty() ? "" : "; queued " + queued) + ".";
  std::string flying;
  for (const Message& message : panel.messages) {
    // Acknowledgements would crowd out the rest.
    if (message.departs > time || message.arrives <= time || message.kind == Message::Kind::acknowledge)
      continue;
    append_item(flying, message.to == none
                            ? fmt::format("{} from {}", name_of(message.kind), names.core(message.from))
                            : fmt::format("{} to {}", name_of(message.kind), names.core(message.to)));
  }
  return flying.empty() ? text : text + " In flight: " + flying + ".";
}

// The remarks from the start of a chapter's moment to its end. If there are many, the least important go.
std::string steps_text(const SteppedRuns& runs, const Chapter& chapter) {
  std::vector<std::pair<std::size_t, const Remark*>> told;
  for (std::size_t step = chapter.begins; step <= chapter.ends; ++step) {
    for (const Remark& remark : runs.panels[*chapter.panel].frames[step].remarks)
      told.emplace_back(step, &remark);
  }
  keep_best(told, most_steps_told, [&](const auto& entry) {
    return std::tuple(entry.first == chapter.step, entry.second->cpu == chapter.cpu, entry.second->weight);
  });
  const std::size_t margin = runs.clock(chapter.ends).size() + 2;
  std::string text;
  for (const auto& [step, remark] : told) {
    std::string label = runs.clock(step);
    std::istringstream lines(wrapped(remark->text, page_width - margin - 2));
    for (std::string line; std::getline(lines, line);)
      text += fmt::format("{:>{}}  {}\n", std::exchange(label, ""), margin, line);
  }
  return text;
}

void add_chapter(Printout& printout, const SteppedRuns& runs, const Chapter& chapter, std::size_t number) {
  printout.heading(fmt::format("{}. {}", number, chapter.title)).paragraph(chapter.text);
  if (!chapter.found) return;
  if (chapter.panel) printout.code(steps_text(runs, chapter));
  for (std::size_t index = 0; index < runs.panels.size(); ++index) {
    if (chapter.panel.value_or(index) == index)
      printout.code(state_table(runs, runs.panels[index], chapter.step, page_width));
  }
}

// The closing curve is a chapter with no case and no time.
Table chapter_rows(const Lesson& lesson) {
  const Variant& variant = lesson.as_written();
  Table table = Table().add({"chapter", "title", "case", "time_ns", "text"});
  const auto add = [&](const std::string& title, const std::string& run, double time,
                       const std::string& text) {
    table.rows.push_back(
        {figure_cell(static_cast<double>(table.rows.size() + 1)), title, run, figure_cell(time), text});
  };
  for (const Chapter& chapter : variant.chapters) {
    add(chapter.title, chapter.panel ? variant.runs.panels[*chapter.panel].name : "",
        chapter.found ? in_ns(variant.runs.times[chapter.step]) : no_value, chapter.text);
  }
  if (lesson.curve) add(lesson.curve->plan.title, "", no_value, lesson.curve->text);
  return table;
}

void add_curve(Printout& printout, const Curve& curve) {
  Rows rows{{curve.x_label}};
  std::vector<std::string> notes;
  for (const PointParam& x : curve.xs) rows.push_back({x.text});
  for (const Curve::Series& series : curve.series) {
    rows[0].push_back(series.name);
    for (std::size_t x = 0; x < curve.xs.size(); ++x) {
      rows[x + 1].push_back(curve.spell(curve.value(series.points[x])));
      if (const std::string note = note_on(series.points[x]); !note.empty())
        notes.push_back(fmt::format("{} at {}: {}", series.name, curve.xs[x].text, note));
    }
  }
  printout.paragraph(curve.text).paragraph(curve.range);
  const std::string& method = curve.experiment.title();
  printout.paragraph(curve.plan.metric.label + (method.empty() ? "" : ". " + method));
  printout.table(table_of(rows, Table::right)).notes(notes);
  if (const std::string& source = curve.plan.published.source; !source.empty())
    printout.table(table_of(curve.comparison(), Table::right)).paragraph("Published: " + source);
}

}  // namespace

std::string clipped(const std::string& text, std::size_t width) {
  std::string result;
  std::size_t column = 0;
  for (const char byte : text) {
    const bool continues_character = (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
    column = byte == '\n' ? 0 : column + (continues_character ? 0 : 1);
    if (column <= width) result += byte;
  }
  return result;
}

std::string state_table(const SteppedRuns& runs, const Panel& panel, std::size_t step, std::size_t width) {
  const Names names(panel.spec);
  const Frame& frame = panel.frames[step];
  std::string counts;
  for (const CountInfo& count : counts_shown(runs))
    append_item(counts, counted(frame.counts.*count.member, count.noun));
  std::string text = fmt::format("{} at {}: {}\n", printable(panel.name), runs.clock(step), counts) +
                     cpu_rows(panel, frame, names);
  if (runs.detail == Detail::caches)
    text += wrapped("  " + traffic(panel, frame, names, runs.times[step]), width);
  if (!frame.preempted.empty() || runs.detail == Detail::threads)
    text += "  Preempted: " + list_of(frame.preempted, names) + "\n";
  if (!frame.sleeping.empty()) text += "  Asleep: " + list_of(frame.sleeping, names) + "\n";
  return clipped(text, width);
}

std::string curve_text(const Curve& curve, std::size_t width) {
  Printout printout;
  add_curve(printout, curve);
  std::string text;
  write_printout(printout, "table", [&](std::string_view part) { text += part; }, width);
  return text;
}

Printout story_printout(const Lesson& lesson) {
  const Variant& variant = lesson.as_written();
  Printout printout{.data = chapter_rows(lesson)};
  printout.heading(lesson.title).paragraph(lesson.caveat);
  for (const Panel& panel : variant.runs.panels) {
    if (!panel.verdict.reason.empty())
      printout.paragraph(panel.name + " goes wrong: " + panel.verdict.reason);
  }
  std::size_t number = 0;
  for (const Chapter& chapter : variant.chapters) add_chapter(printout, variant.runs, chapter, ++number);
  for (const Printout::Block& block : closing_printout(lesson).blocks) printout.blocks.push_back(block);
  return printout;
}

Printout closing_printout(const Lesson& lesson) {
  Printout printout;
  if (!lesson.curve || lesson.awaits_curve()) return printout;
  const std::size_t number = lesson.as_written().chapters.size() + 1;
  add_curve(printout.heading(fmt::format("{}. {}", number, lesson.curve->plan.title)), *lesson.curve);
  return printout;
}

}  // namespace spinlab::teach
