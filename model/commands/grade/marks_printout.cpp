#include <fmt/format.h>

#include <algorithm>

#include "commands/grade/marks.h"
#include "experiment/input/yaml.h"
#include "output/point_json.h"

namespace spinlab::grade {
namespace {

std::size_t goals_met(const Mark& mark) {
  return std::ranges::count(mark.outcomes, true, &Outcome::met);
}

Table gradebook(const Exercise& exercise, const std::vector<Mark>& marks) {
  Table table = Table().add({"file", "verdict", "goals_met", "goals"});
  for (std::size_t goal = 1; goal <= exercise.goals.size(); ++goal) table.add({fmt::format("goal_{}", goal)});
  table.add({"reason"});
  for (const Mark& mark : marks) {
    Table::Row row{mark.file, name_of(mark.verdict), figure_cell(static_cast<double>(goals_met(mark))),
                   figure_cell(static_cast<double>(exercise.goals.size()))};
    for (const Outcome& outcome : mark.outcomes) row.push_back(boolean_cell(outcome.met));
    row.emplace_back(mark.reason);
    table.rows.push_back(row);
  }
  return table;
}

Json json_of_marks(const Exercise& exercise, const std::vector<Mark>& marks) {
  Json submissions = Json::array();
  for (const Mark& mark : marks) {
    Json goals = Json::array();
    for (std::size_t i = 0; i < exercise.goals.size(); ++i) {
      goals.push_back({{"text", exercise.goals[i].text},
                       {"met", mark.outcomes[i].met},
                       {"finding", mark.outcomes[i].finding}});
    }
    submissions.push_back(
        {{"file", mark.file}, {"verdict", name_of(mark.verdict)}, {"goals", goals}, {"reason", mark.reason}});
  }
  return {{"format", file_format},
          {"version", release_version()},
          {"model", model_version()},
          {"exercise", exercise.title},
          {"submissions", submissions}};
}

}  // namespace

Printout marks_printout(const Exercise& exercise, const std::vector<Mark>& marks) {
  Table table = Table().add({"file", "verdict"}).add({"goals met"}, Table::right);
  std::vector<std::string> reasons;
  for (const Mark& mark : marks) {
    const bool was_judged = mark.verdict != Verdict::error;
    table.rows.push_back({mark.file, name_of(mark.verdict),
                          was_judged ? fmt::format("{} of {}", goals_met(mark), exercise.goals.size()) : ""});
    // An error in a file starts with its place.
    if (!mark.reason.empty())
      reasons.push_back(mark.reason.starts_with(mark.file + ":") ? mark.reason
                                                                 : mark.file + ": " + mark.reason);
  }
  const auto count = [&](Verdict verdict) { return std::ranges::count(marks, verdict, &Mark::verdict); };
  Printout printout{
      .data = gradebook(exercise, marks),
      .json = [text = json_in_lines(json_of_marks(exercise, marks))](const Sink& out) { out(text); }};
  return printout.heading(exercise.title)
      .table(table)
      .notes(reasons)
      .paragraph(fmt::format("Solved: {}. Unsolved: {}. Errors: {}.", count(Verdict::solved),
                             count(Verdict::unsolved), count(Verdict::error)));
}

}  // namespace spinlab::grade
