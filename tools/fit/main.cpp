// Fits the bundled machines and workloads to the rows that the studies mark `fitted`.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "commands/validate/comparison.h"
#include "engine/transformed.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "fit/machines.h"
#include "fit/stages/config_text.h"
#include "fit/stages/stage.h"
#include "fit/tree.h"
#include "settings/value_types.h"

namespace spinlab::fit {
namespace {

constexpr const char* plan_path = "tools/fit/plan.yaml";
constexpr const char* usage =
    "usage: tools/fit/run [--dry-run] [STAGE...]\n"
    "         Fits these stages, or all, and rewrites configs/. The stage `machines` comes first, and is\n"
    "         tools/fit/families.yaml with its cross-validation. The others are in tools/fit/plan.yaml.\n"
    "       tools/fit/run --check\n"
    "         Fails if the quick rows are less accurate than configs/accuracy.yaml records.\n"
    "       tools/fit/run [--dry-run] --targets [STUDY...]\n"
    "         Runs these studies, or all, and rewrites their targets in docs/validation.md.\n"
    "       tools/fit/run --show STUDY [ROW] [KEY=VALUE...]\n"
    "         Compares the rows whose names hold ROW, on the files as they stand.\n"
    "       With any of them, --one-job leaves the other CPUs free.\n";

void show(const std::vector<std::string>& arguments, int jobs) {
  const ProjectFiles files = files_on_disk();
  std::vector<Study> studies = load_studies({arguments[0]}, files);
  ReadingOptions options{.jobs = jobs};
  for (auto word = arguments.begin() + 1; word != arguments.end(); ++word) {
    if (word != arguments.begin() + 1 || (word->find('=') < word->find(' '))) {
      options.sets.push_back(*word);
    } else {
      std::erase_if(studies[0].rows,
                    [&](const Row& row) { return row.name.find(*word) == std::string::npos; });
    }
  }
  simulate_rows(studies, files, options);
  fmt::print("{}", text_of(validation_printout(studies)));
}

Printout stage_printout(const FitStage& stage, const ProjectFiles& before, const StageResult& result) {
  Table rows = Table().add({"row"}).add({"measured", "simulated"}, Table::right);
  for (const Row& row : result.rows)
    rows.rows.push_back({row.name, figure_cell(row.measurement()), figure_cell(row.simulated.value)});
  const Found& found = result.found;
  Table values = Table().add({"file", "key", "fitted", "was"});
  for (std::size_t i = 0; i < stage.parameters.size(); ++i) {
    const auto& [path, key, choices, first_guess] = stage.parameters[i];
    values.rows.push_back({path, key, choices[found.position[i]], node_at(before.parse(path), key).text()});
  }
  return Printout()
      .heading(fmt::format("{}: loss {:.4f} after {} evaluations", stage.name, found.loss, found.evaluations))
      .table(values)
      .table(rows);
}

void fit_stages(const std::vector<std::string>& names, bool dry_run, int jobs) {
  const std::vector<FitStage> stages = read_plan(parse_yaml(read_text(plan_path), plan_path));
  std::vector<std::string> known = transformed(stages, &FitStage::name);
  known.emplace_back("machines");
  std::vector<bool> wanted(known.size(), names.empty());
  for (const std::string& name : names) wanted[read_choice(Node(name), known)] = true;

  if (wanted.back()) fit_machines(dry_run, jobs);
  ProjectFiles files = files_on_disk();
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (!wanted[i]) continue;
    const StageResult result = fit_stage(stages[i], files, jobs);
    fmt::print("{}\n", text_of(stage_printout(stages[i], files, result)));
    std::fflush(stdout);
    if (!dry_run) write_changes(files, result.files);
    files = result.files;
  }
}

int run(std::vector<std::string> arguments) {
  const bool dry_run = std::erase(arguments, "--dry-run") > 0;
  const bool only_show = std::erase(arguments, "--show") > 0;
  const bool only_check = std::erase(arguments, "--check") > 0;
  const bool only_targets = std::erase(arguments, "--targets") > 0;
  const int jobs = std::erase(arguments, "--one-job") > 0 ? 1 : 0;
  const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
  if (std::any_of(arguments.begin(), arguments.end(), is_flag) || (only_show && arguments.empty())) {
    std::fputs(usage, stderr);
    return 2;
  }
  if (only_check) return check_accuracy(jobs) ? 0 : 1;
  if (only_show) {
    show(arguments, jobs);
  } else if (only_targets) {
    record_targets(arguments, dry_run, jobs);
  } else {
    fit_stages(arguments, dry_run, jobs);
  }
  return 0;
}

}  // namespace
}  // namespace spinlab::fit

int main(int argc, char** argv) {
  try {
    return spinlab::fit::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
