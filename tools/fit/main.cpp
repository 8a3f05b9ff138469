// Fits the bundled machines and workloads to the rows that the studies mark `fitted`.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "cli/output_file.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "report/validation/comparison.h"
#include "settings/value_types.h"
#include "validation/fitting/config_text.h"
#include "validation/fitting/fit.h"

namespace spinlab {
namespace {

constexpr const char* plan_path = "tools/fit/plan.yaml";
constexpr const char* usage =
    "usage: tools/fit/run [--dry-run] [STAGE...]\n"
    "         Fits these stages of tools/fit/plan.yaml, or all, and rewrites configs/.\n"
    "       tools/fit/run --show STUDY [ROW] [KEY=VALUE...]\n"
    "         Compares the rows whose names hold ROW, on the files as they stand.\n";

ProjectFiles files_on_disk() {
  ProjectFiles files;
  for (const EmbeddedFile& file : bundled_files()) {
    const std::string path(file.path);
    if (path.ends_with(".yaml")) files.replace(path, read_text(path));
  }
  return files;
}

void show(const std::vector<std::string>& arguments) {
  const ProjectFiles files = files_on_disk();
  std::vector<Study> studies = load_studies({arguments[0]}, files);
  ReadingOptions options;
  for (auto word = arguments.begin() + 1; word != arguments.end(); ++word) {
    if (word != arguments.begin() + 1 || (word->find('=') < word->find(' '))) {
      options.sets.push_back(*word);
    } else {
      std::erase_if(studies[0].rows,
                    [&](const Row& row) { return row.name.find(*word) == std::string::npos; });
    }
  }
  simulate_rows(studies, files, options);
  fmt::print("{}", comparison_table(studies));
}

void print_result(const FitStage& stage, const ProjectFiles& before, const StageResult& result) {
  fmt::print("{}: loss {:.4f} after {} evaluations\n", stage.name, result.loss, result.evaluations);
  for (std::size_t i = 0; i < stage.parameters.size(); ++i) {
    const ConfigKey& home = stage.parameters[i].home;
    fmt::print("  {} {}: {} (was {})\n", home.file, home.key, result.values[i],
               value_in(before.text(home.path()), home.path(), home.key));
  }
  for (const Row& row : result.study.rows)
    fmt::print("    {}: measured {:.4g}, simulated {:.4g}\n", row.name, row.measurement(),
               row.simulated.value);
  std::fflush(stdout);
}

void write_changes(const ProjectFiles& before, const ProjectFiles& after) {
  for (const EmbeddedFile& file : bundled_files()) {
    const std::string path(file.path);
    if (after.text(path) != before.text(path)) OutputFile(plan_path, path).write(after.text(path));
  }
}

void fit(const std::vector<std::string>& names, bool dry_run) {
  const std::vector<FitStage> stages = read_plan(parse_yaml(read_text(plan_path), plan_path));
  std::vector<std::string> known;
  known.reserve(stages.size());
  for (const FitStage& stage : stages) known.push_back(stage.name);
  std::vector<bool> wanted(stages.size(), names.empty());
  for (const std::string& name : names) wanted[read_choice(Node(name), known)] = true;

  ProjectFiles files = files_on_disk();
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (!wanted[i]) continue;
    const StageResult result = fit_stage(stages[i], files);
    print_result(stages[i], files, result);
    if (!dry_run) write_changes(files, result.files);
    files = result.files;
  }
}

int run(std::vector<std::string> arguments) {
  const bool dry_run = std::erase(arguments, "--dry-run") > 0;
  const bool only_show = std::erase(arguments, "--show") > 0;
  const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
  if (std::any_of(arguments.begin(), arguments.end(), is_flag) || (only_show && arguments.empty())) {
    std::fputs(usage, stderr);
    return 2;
  }
  only_show ? show(arguments) : fit(arguments, dry_run);
  return 0;
}

}  // namespace
}  // namespace spinlab

int main(int argc, char** argv) {
  try {
    return spinlab::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
