#include "commands/validate/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/validate/accuracy.h"
#include "commands/validate/grading.h"
#include "experiment/input/yaml.h"
#include "output/figures.h"
#include "output/page/page.h"
#include "output/point_json.h"

namespace spinlab {
namespace {

const char* role_of(bool fitted) {
  return fitted ? "fitted" : "predicted";
}

const char* word_for(std::optional<bool> met) {
  if (!met) return "ungraded";
  return *met ? "met" : "MISS";
}

// A note that many rows share is printed once, under its number.
std::string mark_for(const std::string& note, std::vector<std::string>& notes) {
  if (note.empty()) return "";
  if (std::count(notes.begin(), notes.end(), note) == 0) notes.push_back(note);
  return fmt::format(" [{}]", std::find(notes.begin(), notes.end(), note) - notes.begin() + 1);
}

void add_study(Printout& printout, const Study& study) {
  std::vector<std::string> notes;
  Table table = Table()
                    .add({"case"})
                    .add({"measured", "simulated"}, Table::right)
                    .add({"unit"})
                    .add({"error"}, Table::right)
                    .add({"role", "target"});
  for (const Row& row : study.rows) {
    const double error = row.ratio() - 1;
    table.rows.push_back({row.name, short_number(row.measurement()), short_number(row.simulated.value),
                          row.unit, std::isnan(error) ? "" : fmt::format("{:+.0f}%", 100 * error),
                          role_of(row.fitted),
                          word_for(within_target(study, row)) + mark_for(note_on(study, row), notes)});
  }
  for (std::size_t i = 0; i < notes.size(); ++i) notes[i] = fmt::format("[{}] {}", i + 1, notes[i]);
  printout.heading(study.name + ": " + study.title).paragraph(study.description).table(table).notes(notes);
}

std::string headline_of(const std::vector<Study>& studies) {
  const std::vector<Verdict> verdicts = verdicts_of(studies);
  return fmt::format("Targets met: {} of {}. {} {}", std::ranges::count_if(verdicts, &Verdict::met),
                     verdicts.size(), accuracy_sentence(), band_sentence());
}

Table table_for_programs(const std::vector<Study>& studies) {
  Table table =
      Table().add({"study", "case", "measured", "simulated", "role", "within_target", "unit", "note"});
  for (const Study& study : studies) {
    for (const Row& row : study.rows) {
      table.rows.push_back({study.name, row.name, figure_cell(row.measurement()),
                            figure_cell(row.simulated.value), role_of(row.fitted),
                            boolean_cell(within_target(study, row)), row.unit, note_on(study, row)});
    }
  }
  return table;
}

Json json_of(const std::vector<Study>& studies) {
  Json file{{"format", file_format},
            {"rows", json_of_rows(table_for_programs(studies))},
            {"targets", Json::array()}};
  for (Json& row : file["rows"]) row.emplace("study_name", Json(row["study"]));
  for (const auto& [study, target, result, met] : verdicts_of(studies))
    file["targets"].push_back({{"study", study}, {"target", target}, {"result", result}, {"met", met}});
  for (const char* key : {"lock_left_out", "host_left_out", "rate_band", "speedup_band"})
    file["cross_validated"][key] = recorded_accuracy().at(key);
  return file;
}

}  // namespace

Printout validation_printout(const std::vector<Study>& studies) {
  Printout printout{.data = table_for_programs(studies),
                    .json = [&studies](const Sink& out) { out(json_text(json_of(studies), 2) + "\n"); }};
  for (const Study& study : studies) add_study(printout, study);
  Table targets = Table().add({"study", "target", "result", ""});
  for (const Verdict& verdict : verdicts_of(studies))
    targets.rows.push_back({verdict.study, verdict.target, verdict.result, word_for(verdict.met)});
  return printout.table(targets).paragraph(headline_of(studies));
}

std::string comparison_page(const std::vector<Study>& studies, const std::vector<std::string>& notices) {
  Json data = json_of(studies);
  data["notices"] = notices;
  data["findings"] = Json::array({headline_of(studies)});
  for (const Study& study : studies)
    data["studies"].push_back(
        {{"name", study.name}, {"title", study.title}, {"description", study.description}});
  return render_page({.title = "Measured against simulated",
                      .body = "commands/validate/validation.html",
                      .styles = {"output/page/pages.css"},
                      .scripts = {"commands/validate/validation.js"},
                      .data = json_text(data),
                      .charts = true});
}

}  // namespace spinlab
