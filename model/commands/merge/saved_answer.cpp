#include "commands/merge/saved_answer.h"

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "experiment/input/text_file.h"
#include "output/figures.h"
#include "settings/units.h"
#include "store/shards.h"

namespace spinlab {
namespace {

// The rows of a CSV file that spinlab wrote, whose quoted fields can hold commas, line ends and doubled
// quotes.
std::vector<std::vector<std::string>> fields_in(const std::string& csv) {
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> row(1);
  bool quoted = false;
  for (std::size_t i = 0; i < csv.size(); ++i) {
    if (csv[i] == '"') {
      quoted = !quoted;
      if (quoted && i > 0 && csv[i - 1] == '"') row.back() += '"';
    } else if (quoted || (csv[i] != ',' && csv[i] != '\r' && csv[i] != '\n')) {
      row.back() += csv[i];
    } else if (csv[i] == ',') {
      row.emplace_back();
    }
    if (i + 1 == csv.size() || (csv[i] == '\n' && !quoted)) rows.push_back(std::exchange(row, {""}));
  }
  return rows;
}

Table table_in(const std::string& csv) {
  Table table;
  for (const std::vector<std::string>& fields : fields_in(csv)) {
    Table::Row row;
    for (const std::string& text : fields)
      row.push_back(as_real(text) ? Table::Cell(short_number(*as_real(text)), text) : text);
    if (table.columns.empty()) {
      for (const Table::Cell& heading : row) table.add({heading.text});
    } else {
      row.resize(table.columns.size());
      table.rows.push_back(row);
    }
  }
  return table;
}

}  // namespace

bool has_saved_answer(const std::string& folder) {
  return is_file(folder + "/" + runs_layout.json) && is_file(folder + "/" + runs_layout.csv);
}

Printout carry_answer_over(const std::string& folder, const std::string& out,
                           const ResultFolder::Warn& warn) {
  const std::optional<SavedRuns> runs = runs_in(folder);
  const FolderLayout& layout = runs && runs->heading().points > 0 ? points_layout : runs_layout;
  std::map<std::string, std::string> files;
  for (const char* name : {layout.experiment, layout.json, layout.csv, layout.extra}) {
    if (is_file(folder + "/" + name)) files[name] = read_text(folder + "/" + name, {}, SIZE_MAX);
  }
  ResultFolder copy(out, layout,
                    runs ? runs->heading() : RunsHeading{"validate", question_of(files[layout.json])}, warn);
  if (runs) copy.runs().add_all(*runs);
  copy.finish_runs();
  for (const auto& file : files) copy.write(file.first, [&](const Sink& sink) { sink(file.second); });

  Printout printout{.data = table_in(files[layout.csv]),
                    .json = [text = files[layout.json]](const Sink& sink) { sink(text); }};
  return printout.heading("The results saved in " + folder).table(printout.data);
}

}  // namespace spinlab
